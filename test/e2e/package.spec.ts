import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Camscope, ROOT } from '../support/command';
import { expect, test } from './fixtures';

const GAME = `
import { connect, type Scope } from 'camscope/agent';
import { attach as babylon } from 'camscope/agent/babylon';
import { attach as phaser } from 'camscope/agent/phaser';
import { attach as playcanvas } from 'camscope/agent/playcanvas';
import { createCurve } from 'camscope/curves';
import { watchGui } from 'camscope/agent/gui';
import { applyTuning } from 'camscope/tuning';
import plugin from 'camscope/vite';

const scope: Scope = connect({ name: typeof createCurve, url: (globalThis as any).process.argv[2] });
const camera = scope.camera('main');
for (let x = 0; x < 100; x++) scope.frame(0.01, () => camera.pose({ x, y: 0, z: 0 }));
// @ts-expect-error: with no types, this would pass
export const wrong = () => camera.pose('here');
export const ways: (Scope | object)[] = [babylon, phaser, playcanvas, watchGui, applyTuning, plugin({ storage: ['level'] })];
await scope.close();
`;

/** What Vite 5 does with the plugin, in a package that is no module. */
const OLD_VITE_CONFIG = `
const response = { setHeader() {}, end: (script) => script.includes('WebSocket') && console.log('served') };
require('camscope/vite')().configureServer({
  watcher: { on() {} },
  middlewares: { use: (middleware) => middleware({ url: '/@camscope/auto.js' }, response) },
});
`;

/** The links of the README and the manual that lead to no file. */
function brokenLinks(installed: string) {
  const pages = [
    'README.md',
    'licenses/README.md',
    ...readdirSync(join(installed, 'docs')).map((name) => `docs/${name}`),
  ];
  const links = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const targets = readFileSync(join(installed, page), 'utf8').matchAll(/\]\((?!https?:)([^#)]+)/g);
      return [...targets].map(([, target]) => join(dirname(page), target));
    });
  expect(links).toContain(join('docs', 'agent.md'));
  return links.filter((link) => !existsSync(join(installed, link)));
}

/** Each bundled package has its notice beside its bundle, or else in `licenses`. */
function expectLicenses(installed: string) {
  const others = readFileSync(join(installed, 'licenses/README.md'), 'utf8');
  for (const [bundle, sample] of [
    ['main', 'commander'],
    ['renderer', '@fontsource-variable/inter'],
    ['demo', 'three'],
  ]) {
    const notices = readFileSync(join(installed, 'dist', bundle, 'THIRD-PARTY-LICENSES.md'), 'utf8');
    expect(notices).toContain(`## ${sample} - `);
    for (const [, name] of notices.matchAll(/^## (\S+) - .*\n(?=\n## \S+ - |(?![\s\S]))/gm))
      expect(others).toContain(`\`${name}\``);
  }
}

test('the packed package works outside the checkout: the command, the viewer and the agent, with types', async ({
  page,
  folder,
}) => {
  const npm = (...args: string[]) =>
    execFileSync('npm', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', shell: process.platform === 'win32' });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const [{ filename }] = JSON.parse(npm('pack', ROOT, '--json', '--ignore-scripts'));
  npm('install', '--prefer-offline', `./${filename}`);
  const installed = join(folder, 'node_modules', 'camscope');
  expect(readdirSync(installed).sort()).toEqual(
    'LICENSE README.md dist docs examples licenses package.json'.split(' '),
  );
  expect(brokenLinks(installed)).toEqual([]);
  expectLicenses(installed);
  expect(npm('exec', '--no', '--', 'camscope', '--version')).toMatch(/^\d+\.\d+\.\d+/);

  writeFileSync(join(folder, 'game.ts'), GAME);
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  node(
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    'game.ts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
  );
  expect(node('--input-type=commonjs', '-p', "typeof require('camscope/agent').connect")).toBe('function\n');

  expect(node('--input-type=commonjs', '-p', "require.resolve('camscope/auto.js')")).toMatch(/auto\.js\n$/);

  expect(node('--no-experimental-require-module', '--input-type=commonjs', '-e', OLD_VITE_CONFIG)).toBe('served\n');

  // With no display, the command says so in a line and serves the viewer.
  const { DISPLAY, WAYLAND_DISPLAY, ...env } = process.env;
  const mode = process.platform === 'linux' ? [] : ['--browser'];
  const command = new Camscope(
    [...mode, '--no-open', '--port', '0', '--data-dir', 'data'],
    { cwd: folder, env },
    join(installed, 'dist/main/cli.cjs'),
  );
  try {
    await page.goto(await command.printed('Viewer'));
    node('game.js', await command.printed('Listening'));
    await expect(page).toHaveTitle('function – Camscope');
    await expect(page.getByRole('slider', { name: 'Cursor' })).toBeVisible();
    await page.keyboard.press('End');
    await expect(page.getByTestId('value position')).toHaveText('99.00, 0.00, 0.00');
    if (mode.length === 0)
      expect(command.stderr).toBe('camscope: there is no display, so the viewer opens in a browser\n');
  } finally {
    await command.stop();
  }
});
