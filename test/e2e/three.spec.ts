import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { Camscope, ROOT } from '../support/command';
import { expect, test } from './fixtures';
import { eventually, view } from './three/hub';

const LOOPS = ['animation-frame', 'animation-loop', 'react-three-fiber', 'release-build'];
const EXAMPLES = [...LOOPS, 'render-on-change', 'orbit-controls', 'camera-controls'];
const scratch = mkdtempSync(join(tmpdir(), 'camscope-three-'));
let hub: Camscope;
let server: Awaited<ReturnType<typeof preview>>;
let viewer: Awaited<ReturnType<typeof view>> | undefined;
let errors: Error[];

/** With no alias, `camscope/agent/three` is the built package, as it is in a game. */
const bundle = (outDir: string, pages: string[], define = {}) =>
  build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    define,
    build: { outDir, minify: false, rollupOptions: { input: pages.map((page) => `${ROOT}${page}/index.html`) } },
  });

test.use({ viewport: { width: 96, height: 64 } });

test.beforeAll(async () => {
  // As `vite build` has it. A dev server of an earlier test leaves `development` in this process.
  process.env.NODE_ENV = 'production';
  hub = new Camscope(['--browser', '--no-open', '--port', '0', '--data-dir', join(scratch, 'data')]);
  const outDir = join(scratch, 'site');
  await bundle(outDir, ['test/e2e/three', ...EXAMPLES.map((name) => `examples/${name}`)], {
    'import.meta.env.DEV': 'true',
  });
  server = await preview({ configFile: false, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
});

test.afterEach(() => {
  viewer?.close();
  expect(viewer?.warnings() ?? []).toEqual([]);
  expect(errors ?? []).toEqual([]);
});

test.afterAll(async () => {
  await Promise.all([hub.stop(), server.close()]);
  rmSync(scratch, { recursive: true, force: true });
});

async function play(page, name: string, path = `examples/${name}/?`) {
  errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(`${server.resolvedUrls.local[0]}${path}&agent=${await hub.printed('Listening')}`);
  viewer = await view(await hub.printed('Viewer'), name);
  await eventually(() => viewer.meshes().floor ?? viewer.meshes().ground).toBeDefined();
  return viewer;
}

async function pause(game) {
  await game.ask('control', { paused: true });
  await eventually(game.paused).toBe(true);
}

async function drag(page) {
  await page.mouse.move(30, 30);
  await page.mouse.down();
  await page.mouse.move(36, 30, { steps: 3 });
  await page.mouse.up();
}

for (const name of LOOPS) {
  test(`the ${name} example is recorded, tuned and stepped`, async ({ page }) => {
    const game = await play(page, name);
    await eventually(() => game.frames().at(-1)?.transforms?.[0].name).toBe('hero');
    expect(game.camera()).toMatchObject({ position: [expect.any(Number), 4, 8], fov: 60, aspect: 1.5 });
    expect(game.frames().at(-1).zones.at(-1).name).toBe('render');
    if (name === 'animation-frame') {
      expect(game.frames().at(-1).rays).toMatchObject([{ hit: expect.closeTo(0.4), material: 'floor' }]);
    }
    await pause(game);
    expect(await game.edit('camera/fov', 40)).toMatchObject({ value: 40 });
    await game.ask('step', { count: 2 });
    const edited = () => game.frames().filter(({ cameras }) => cameras?.[0].fov === 40);
    await eventually(() => edited().map(({ held }) => held)).toEqual([true, true]);
  });
}

test('a game that renders on change is seen at rest, and records only what it draws', async ({ page }) => {
  const game = await play(page, 'render-on-change');
  await eventually(() => game.frames().length).toBe(1);
  await drag(page);
  await eventually(() => game.camera().position[0]).toBeLessThan(-1);
  expect(game.frames().at(-1).zones).toMatchObject([{ name: 'render' }]);
  await game.edit('camera/fov', 40);
  await eventually(() => game.camera().fov).toBe(40);
  expect(game.frames().length).toBeLessThanOrEqual(5);
});

for (const [name, setting, value] of [
  ['orbit-controls', 'dampingFactor', 0.5],
  ['camera-controls', 'draggingSmoothTime', 0.05],
]) {
  test(`${name} gives a goal that the camera then reaches, a look-at point and settings`, async ({ page }) => {
    const game = await play(page, name);
    await pause(game);
    await drag(page);
    await game.ask('step', { count: 1 });
    await eventually(() => game.frames().at(-1)?.held).toBe(true);
    const { desiredPosition, lookAt } = game.camera();
    expect(lookAt).toEqual([0, 0.9, 0]);
    expect(desiredPosition[0]).toBeLessThan(-1);
    expect(await game.edit(`camera/controls/${setting}`, value)).toMatchObject({ value });
    await game.ask('control', { paused: false });
    await eventually(() => game.camera().position).toEqual(desiredPosition.map((part) => expect.closeTo(part, 2)));
  });
}

test('a game with effects, mirrors and a HUD shows only its own cameras, and no fault', async ({ page }) => {
  const game = await play(page, 'forest', 'test/e2e/three/?clock=clock');
  await eventually(() => game.frames().length).toBeGreaterThan(20);
  await page.evaluate('swap()');
  await eventually(() => game.frames().at(-5).cameras[0].name).toBe('tower');
  const cameras = game.frames().flatMap((frame) => frame.cameras);
  expect(cameras).toHaveLength(game.frames().length);
  expect(cameras.filter(({ cut }) => cut)).toMatchObject([{ name: 'tower', position: [18, 14, 4] }]);
  const { cameras: chase, targets } = game.frames()[20];
  expect(chase[0].position).toEqual([expect.closeTo(targets[0].position[0]), 3, 7]);
  await eventually(() => Object.keys(game.meshes()).sort()).toEqual(['body', 'ground', 'mirror', 'sky', 'trees']);
  expect(game.meshes().body.blocksCamera).toBe(false);
  expect(game.findings()).toEqual([]);

  await pause(game);
  const updates = await page.evaluate('updates.length');
  expect(await page.evaluate('detach()')).not.toContain(false);
  await eventually(() => page.evaluate('updates.length')).toBeGreaterThan(updates + 1);
});

test('a release build holds none of the agent', async () => {
  const code = async (name: string, define: object) => {
    await bundle(join(scratch, name), ['examples/release-build'], define);
    const assets = join(scratch, name, 'assets');
    return readdirSync(assets).map((file) => readFileSync(join(assets, file), 'utf8'));
  };
  const holdsAgent = (texts: string[]) => texts.some((text) => /camscope:|WebSocket|agent-three|dist\/lib/.test(text));
  expect(holdsAgent(await code('debug', { 'import.meta.env.DEV': 'true' }))).toBe(true);
  expect(holdsAgent(await code('release', {}))).toBe(false);
});
