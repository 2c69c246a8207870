import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { binOf, installAndBuild, root, run, runBin } from './run.mjs';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const env = { ...process.env };

function onPath(name) {
  return (env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

function succeeds(program, args) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0;
}

/** Only as root on Debian and its kin, as in a container. Nothing here asks for a password. */
function aptInstall(...packages) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return false;
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  return (
    succeeds('apt-get', ['update', '-qq']) &&
    succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages])
  );
}

/** The machine's own Chromium, or else Playwright's, or else the system's package. */
function findBrowser() {
  const installed = () => env.CHROMIUM_PATH ?? BROWSERS.map(onPath).find(Boolean);
  if (installed()) return installed();
  const own = createRequire(import.meta.url)('@playwright/test').chromium.executablePath();
  if (existsSync(own) || succeeds(process.execPath, [binOf('@playwright/test', 'playwright'), 'install', 'chromium']))
    return own;
  if (aptInstall('chromium')) return installed();
  console.error('No Chromium was found, and none could be installed. Install one, or set CHROMIUM_PATH.');
  process.exit(1);
}

installAndBuild();
// Not imported above, since a fresh clone has only now installed it.
const { tsImport } = await import('tsx/esm/api');
const { findElectron, hasDisplay } = await tsImport('../main/cli/find-electron.ts', import.meta.url);
env.CHROMIUM_PATH = findBrowser();

const electron = await findElectron(root);
const needsDisplay = !hasDisplay();
const virtualDisplay = electron && needsDisplay && (onPath('xvfb-run') || aptInstall('xvfb', 'xauth'));
const lacking = !electron
  ? 'Electron could not be downloaded'
  : needsDisplay && !virtualDisplay
    ? 'there is no display and no xvfb-run'
    : undefined;
if (!lacking) env.ELECTRON_PATH = electron;
else if (env.REQUIRE_DESKTOP) {
  console.error(`The desktop tests cannot run: ${lacking}.`);
  process.exit(1);
}

const godot = env.GODOT_PATH ?? onPath('godot3-server');
if (godot) env.GODOT_PATH = godot;
else if (env.REQUIRE_GODOT) {
  console.error('The Godot test cannot run: godot3-server is not installed.');
  process.exit(1);
}

runBin('vitest', 'vitest', ['run'], { env });
const playwright = [process.execPath, binOf('@playwright/test', 'playwright'), 'test'];
const [program, ...args] = virtualDisplay
  ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24', ...playwright]
  : playwright;
run(program, args, { env });

const shout = (text) => console.warn(`\n${'!'.repeat(80)}\n${text}\n${'!'.repeat(80)}`);
if (lacking) shout(`THE DESKTOP TESTS WERE SKIPPED: ${lacking}.`);
if (!godot) shout('THE GODOT TEST WAS SKIPPED: install godot3-server, or set GODOT_PATH to a Godot 3 with no window.');
