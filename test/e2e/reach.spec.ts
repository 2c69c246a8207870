import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { camscope } from '../support/command';
import { startSite } from './engines/site';
import { button, enter, expect, field, panel, test } from './fixtures';
import { framesOf, replay, saveFlight } from './replay/tools';
import { eventually, view } from './three/hub';

let site: Awaited<ReturnType<typeof startSite>>;

test.beforeAll(async () => {
  site = await startSite({ reach: 'test/e2e/reach/main.ts', wall: 'test/e2e/reach/close-wall.ts' });
});
test.afterAll(() => site.stop());

async function play(context, { viewerUrl }, name) {
  const game = await context.newPage();
  const complaints = [];
  game.on('pageerror', (error) => complaints.push(error.stack));
  game.on(
    'console',
    (message) => /camscope|Warning|Cannot update/.test(message.text()) && complaints.push(message.text()),
  );
  await game.setViewportSize({ width: 300, height: 500 });
  await game.goto(
    site.page(name, `<script src="${new URL(viewerUrl).origin}/auto.js" data-pictures="off"></script>`, name),
  );
  return { game, complaints, run: await view(viewerUrl, name) };
}

test("React props and the game's own panels are tuned both ways, saved, replayed and shipped", async ({
  page,
  context,
  serve,
  folder,
}) => {
  const file = join(folder, 'tuning.json');
  const { game, run, complaints } = await play(context, await serve('--tuning', file), 'reach');
  const offered = () => run.model.tunables.values().filter(({ path }) => !path.startsWith('camera/'));
  await eventually(() =>
    Object.fromEntries(offered().map(({ path, min, max, step, choices }) => [path, choices ?? [min, max, step]])),
  ).toEqual({
    'rig/distance': [2, 20, undefined],
    'rig/offset': [undefined, undefined, undefined],
    'gui/Camera/lift': [0, 5, 0.5],
    'gui/Camera/side': ['left', 'right'],
    'gui/push': [0, 4, undefined],
    'gui/gear': [1, 2, 3],
    'gui/slide': [-3, 3, 0.25],
    'gui/More/at': [undefined, undefined, undefined],
  });

  const fields = game.locator('input[type=text], input[type=number]');
  const [lil, dat, pane] = ['.lil-gui', '.dg', '.tp-rotv'].map((root) =>
    game.locator(root).first().locator(fields).first(),
  );
  const edits = {
    'rig/distance': '5',
    'rig/offset x': '0.5',
    'gui/Camera/lift': '2',
    'gui/push': '3',
    'gui/slide': '-2',
    'gui/More/at y': '4',
  };
  for (const [path, text] of Object.entries(edits)) await enter(page, path, text);
  await expect(game.getByRole('status')).toHaveText('text 5');
  await eventually(() => run.camera().position).toEqual([-1.5, 4, 8.08]);
  expect(await game.evaluate('[heard, settings.pane.at]')).toEqual([['lil 2', 'dat 3', 'pane -2'], { x: 0, y: 4 }]);
  expect(await Promise.all([lil, dat, pane].map(async (each) => Number(await each.inputValue())))).toEqual([2, 3, -2]);

  for (const [input, path, text] of [
    [lil, 'gui/Camera/lift', '4'],
    [dat, 'gui/push', '2'],
    [pane, 'gui/slide', '1.5'],
  ]) {
    await input.fill(text);
    await input.press('Enter');
    await expect(field(page, path)).toHaveValue(text);
  }
  await game.locator('.dg select').selectOption('3');
  await expect(panel(page, 'Tuning')).toContainText('7 unsaved');
  await button(page, 'Save tuning').click();
  await expect(panel(page, 'Tuning')).toContainText('Nothing unsaved');
  const saved = readFileSync(file, 'utf8');
  expect(JSON.parse(saved).values).toMatchObject({
    'rig/distance': 5,
    'gui/Camera/lift': 4,
    'gui/push': 2,
    'gui/gear': 3,
    'gui/slide': 1.5,
  });

  await eventually(() => run.camera().position).toEqual([2, 6, 7.08]);
  const [flight, out] = [await saveFlight(game, join(folder, 'play.camscope')), join(folder, 'again.mcap')];
  run.close();
  await game.close();
  expect((await replay(flight, '--no-trace')).report.replay.peakMeters).toBe(0);
  await replay(flight, '--no-trace', '--set', 'rig/distance=10', '--set', 'gui/Camera/lift=0', '--out', out);
  expect((await framesOf(out)).at(-1).cameras[0].position).toEqual([2, 2, 12.1]);
  expect(complaints).toEqual([]);

  const release = await context.newPage();
  await release.goto(site.page('release', `<script>window.saved = ${saved}</script>`, 'reach'));
  await eventually(() => release.evaluate('window.rig && [rig, settings.lil.lift]')).toEqual([
    { distance: 5, first: 5, offset: [0.5, 0, 0] },
    4,
  ]);
});

test('tune finds a near plane that ends the clipping, and says when no value helps', async ({
  context,
  serve,
  folder,
}) => {
  const { game, run } = await play(context, await serve(), 'wall');
  await eventually(() => run.camera()?.position[2]).toBe(13);
  const [flight, out] = [await saveFlight(game, join(folder, 'wall.camscope')), join(folder, 'tuning.json')];
  run.close();
  await game.close();
  writeFileSync(out, '{ "version": 1, "values": { "kept/value": 3 } }');
  const tune = (...args) => camscope('tune', flight, '--out', out, '--problem', 'clipping', '--vary', ...args);

  const cured = await tune('camera/near=0.05:1', '--replays', '6');
  expect([cured.code, cured.stdout]).toEqual([0, expect.stringContaining('Smallest change: camera/near = ')]);
  expect(cured.stderr).toContain('Replay 2 of at most 6');
  const { 'camera/near': near, ...others } = JSON.parse(readFileSync(out, 'utf8')).values;
  // The pillar is 0.3 m to the side, and the near plane's edge is 0.35 of its distance from its middle.
  expect([near > 0.4, near < 0.89, others]).toEqual([true, true, { 'kept/value': 3 }]);

  const useless = await tune('camera/far=100:300', '--replays', '5', '--json');
  expect([useless.code, JSON.parse(useless.stdout)]).toMatchObject([1, { passed: false, values: {}, offers: [] }]);
  const unknown = await tune('camera/nose=1:2');
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringMatching(/no number "camera.nose".*camera.near/)]);
});
