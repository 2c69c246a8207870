import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import camscopePlugin from 'camscope/vite';
import { createServer } from 'vite';
import { ROOT } from '../../support/command';
import { choose, panel, problems } from '../fixtures';
import { eventually } from '../three/hub';

export const LOOK = '  camera.rotation.x -= movementY / 200;';
export const CLAMP = `${LOOK}\n  camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x, -1.55, 1.55);`;

/** A copy of the examples that a test may change, under a dev server. */
export async function startProject(folder: string, url: string) {
  const root = join(folder, 'project');
  for (const name of ['first-person', 'keys.ts', 'yard.ts'])
    cpSync(`${ROOT}examples/${name}`, join(root, name), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, join(root, 'node_modules'), 'junction');
  let held = Promise.resolve();
  const holder = {
    name: 'hold',
    configureServer: ({ middlewares }) => void middlewares.use((_, __, next) => held.then(() => next())),
  };
  const server = await createServer({
    ...{ root, configFile: false, logLevel: 'error', cacheDir: join(folder, 'node_modules/.vite') },
    plugins: [camscopePlugin({ url, name: 'yard', pictures: false }), holder],
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  const path = join(root, 'first-person/main.ts');
  const code = readFileSync(path, 'utf8');
  const address = `${server.resolvedUrls.local[0]}first-person/`;
  return {
    address,
    lineOf: (text: string) => code.slice(0, code.indexOf(text)).split('\n').length,
    async save(look: string) {
      writeFileSync(path, code.replace(LOOK, look));
      await eventually(async () => (await (await fetch(`${address}main.ts`)).text()).includes('MathUtils.clamp(')).toBe(
        look.includes(CLAMP),
      );
    },
    /** It answers nothing until the function that this returns is called. */
    hold() {
      let release: () => void;
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
    stop: () => server.close(),
  };
}

export async function showFinding(page, rule: string) {
  await choose(page, 'Window', 'Findings');
  const problem = problems(page)
    .filter({ hasText: `${rule} ·` })
    .first();
  if ((await problem.getAttribute('aria-expanded')) === 'false') await problem.click();
  await panel(page, 'Findings').getByRole('option').first().click();
}

export async function lookPastTheZenith(game, run) {
  await game.mouse.click(120, 150);
  await game.waitForFunction('document.pointerLockElement');
  for (let y = 150; !run.findings()?.some(({ rule }) => rule === 'roll'); y -= 10) {
    // At 120°, it stays there.
    if (y > -270) await game.mouse.move(120, y);
    const { length } = run.frames();
    await eventually(() => run.frames().length).toBeGreaterThan(length);
  }
}
