import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer as createNetServer } from 'node:net';
import { join } from 'node:path';
import camscopePlugin from 'camscope/vite';
import { build, createServer } from 'vite';
import { World } from '../../core/model/world';
import { camscope, ROOT } from '../support/command';
import { startSite } from './engines/site';
import { button, choose, expect, test } from './fixtures';
import { framesOf, replay, saveFlight } from './replay/tools';
import { eventually, view } from './three/hub';

let site: Awaited<ReturnType<typeof startSite>>;

test.beforeAll(async () => {
  const names = ['webgpu', 'own-calls', 'three', 'old-three', 'phaser'];
  site = await startSite(Object.fromEntries(names.map((name) => [name, `test/e2e/engines/${name}.ts`])));
});

test.afterAll(() => site.stop());

const tagOf = ({ viewerUrl }) => `<script src="${new URL(viewerUrl).origin}/auto.js"></script>`;

async function openGame(context, url: string) {
  const game = await context.newPage();
  const logged = [];
  game.on(
    'console',
    (message) =>
      ['error', 'warning'].includes(message.type()) && !/GPU stall/.test(message.text()) && logged.push(message.text()),
  );
  await game.setViewportSize({ width: 240, height: 160 });
  await game.goto(url);
  return Object.assign(game, { logged });
}

test('the app shows the guess and the picture, keeps a pick for the next play, and can leave pictures out', async ({
  page,
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  await expect(page.getByRole('figure').first()).toContainText(tagOf(app));
  const game = await openGame(context, site.page('yard', tagOf(app), 'three'));
  await game.keyboard.down('d');
  const picker = page.getByRole('combobox', { name: 'Target' });
  const shown = picker.locator('option:checked');
  await expect(shown).toHaveText('hero, a guess');
  await game.keyboard.up('d');
  await expect(page.getByRole('img', { name: 'What the player saw, over time' })).toBeVisible();
  await expect(page.getByRole('img', { name: 'What the player saw', exact: true })).toBeVisible();
  await expect(page.getByTitle('rig, stage 1')).toBeVisible();

  for (const [pictures, expectation] of [
    ['yes', true],
    ['no', false],
  ]) {
    await choose(page, 'File', 'Export…');
    await expect(page.getByLabel('Format')).toHaveValue('mcap');
    await page.getByLabel("The game's pictures").selectOption(pictures);
    const download = page.waitForEvent('download');
    await button(page, 'Export').click();
    const file = join(folder, `${pictures}.mcap`);
    await (await download).saveAs(file);
    expect(JSON.parse((await camscope('info', file, '--json')).stdout).pictures > 0).toBe(expectation);
  }

  await picker.selectOption({ label: 'floor' });
  await expect(shown).toHaveText('floor');
  const before = await view(app.viewerUrl, 'yard');
  await game.reload();
  await eventually(before.runCount).toBe(2);
  await eventually(() => before.status()?.target).toMatchObject({ name: 'floor', by: 'person' });
  before.close();
});

test('a flat game is measured in pixels', async ({ page, context, serve }) => {
  const game = await openGame(context, site.page('flat', tagOf(await serve()), 'phaser'));
  await expect(page.getByRole('combobox', { name: 'Target' })).toContainText('hero');
  await expect(page.getByTestId('value distance to target')).toHaveText('0.00');
  await expect(page.getByText('px/s', { exact: true })).toBeVisible();
  expect(game.logged).toEqual([]);
});

test("three's WebGPURenderer is recorded through post-processing, and its insets are where they are drawn", async ({
  context,
  serve,
}) => {
  const app = await serve();
  for (const [name, cameras] of [
    ['effects', [{ name: 'chase', position: [0, 0, 5] }]],
    ['inset', [{ name: 'chase' }, { name: 'map', viewport: [0, 0, 0.25, 0.25] }]],
  ]) {
    const game = await openGame(context, `${site.page(name, tagOf(app), 'webgpu')}?${name}`);
    const run = await view(app.viewerUrl, name);
    await eventually(() => run.frames().at(-1)?.cameras).toMatchObject(cameras);
    await eventually(() => Object.keys(run.meshes())).toEqual(['wall']);
    run.close();
    await game.close();
  }
});

test('a three.js from before it announced itself is found, with its quads and without its probe', async ({
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  const game = await openGame(context, site.page('old', tagOf(app), 'old-three'));
  const run = await view(app.viewerUrl, 'old');
  await eventually(() => run.frames().at(-1)?.cameras).toMatchObject([{ name: 'camera' }]);
  await eventually(() => Object.keys(run.meshes()).sort()).toEqual(['ball', 'wall']);
  const world = new World();
  for (const mesh of Object.values(run.meshes())) world.add(mesh);
  const solids = [0.9, 2, 5].map((x) => world.level.solidAround([x, 0.1, 0.1], () => true)?.name);
  expect([solids, run.warnings(), game.logged]).toEqual([['wall', undefined, 'ball'], [], []]);
  run.close();

  const [file, again] = [await saveFlight(game, join(folder, 'old.camscope')), join(folder, 'again.mcap')];
  await game.close();
  await replay(file, '--out', again);
  expect((await framesOf(again)).at(-1).writes).toMatchObject([
    { name: 'follow' },
    { name: 'sway', file: 'src/sway.ts', line: 11 },
  ]);
});

test('a page with no game says what was looked for, in its console and in the app', async ({
  page,
  context,
  serve,
}) => {
  const game = await openGame(context, site.page('empty', tagOf(await serve())));
  await expect(page.getByText(/It looked for a three.js renderer/).first()).toBeVisible();
  expect(game.logged).toEqual([expect.stringContaining('a Babylon.js scene')]);
});

test('a game that connects by itself is not attached a second time', async ({ context, serve }) => {
  const app = await serve();
  await openGame(context, site.page('tagged', tagOf(app), 'own-calls'));
  const run = await view(app.viewerUrl, 'own calls');
  await eventually(() => run.frames().length).toBeGreaterThan(10);
  expect([run.camera().name, run.runCount()]).toEqual(['own', 1]);
  run.close();
});

test('the Vite plugin attaches in the dev server, waits quietly for the app, and leaves a build alone', async ({
  context,
  serve,
  folder,
}) => {
  const probe = createNetServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  const config = {
    root: `${ROOT}examples/three`,
    configFile: false,
    logLevel: 'error',
    cacheDir: join(folder, 'cache'),
    plugins: [camscopePlugin({ url: `ws://127.0.0.1:${port}/agent` })],
  };
  const server = await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  await server.listen();
  try {
    const game = await openGame(context, server.resolvedUrls.local[0]);
    await game.waitForFunction('camscope.flightRecording().length > 40_000');
    const app = await serve('--port', String(port));
    const run = await view(app.viewerUrl, 'A yard in three.js');
    await eventually(() => run.frames()[0]?.frame).toBe(0);
    expect(game.logged).toEqual([expect.stringContaining('WebSocket connection')]);
    run.close();
    await game.close();
  } finally {
    await server.close();
  }
  await build({ ...config, build: { outDir: join(folder, 'site') } });
  const files = readdirSync(join(folder, 'site'), { recursive: true }).filter((name) => name.includes('.'));
  expect(files.filter((name) => /camscope/i.test(readFileSync(join(folder, 'site', name), 'utf8')))).toEqual([]);
  expect(files).toHaveLength(2);
});
