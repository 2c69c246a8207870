import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { camscope, ROOT } from '../support/command';
import { button, choose, expect, field, panel, test } from './fixtures';
import { CLAMP, LOOK, lookPastTheZenith, showFinding, startProject } from './replay/project';
import { framesOf, replay, saveFlight } from './replay/tools';
import { eventually, view } from './three/hub';

test('a fault is found, mended in the source, proved fixed in the app, and held in CI', async ({
  page,
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  const project = await startProject(folder, app.agentUrl);
  try {
    const game = await context.newPage();
    await game.setViewportSize({ width: 240, height: 160 });
    await game.goto(project.address);
    const run = await view(app.viewerUrl, 'yard');
    await eventually(() => run.camera()).toBeDefined();
    await lookPastTheZenith(game, run);
    const bug = await saveFlight(game, join(folder, 'bug.camscope'));
    run.close();
    await showFinding(page, 'roll');

    // Saving reloads the game, and the window stays with the play that has the fault.
    await project.save(CLAMP);
    await expect(page.getByLabel('Game or file').locator('option')).toHaveCount(3);
    await game.close();
    await button(page, 'Replay').click();
    const compare = panel(page, 'Compare');
    await expect(compare.getByRole('status')).toHaveText('1 problem is fixed. Nothing is new.');
    await expect(compare.getByRole('button', { name: /^Fixed .*: (once|\d+ times) roll/ })).toBeVisible();
    await expect(compare).toContainText('The camera left its recorded path at');
    await expect(page.getByTestId('second-lens-canvas')).toBeVisible();
    const fixed = await camscope('replay', bug, '--must-prove');
    expect([fixed.code, fixed.stdout]).toEqual([0, expect.stringContaining('1 problem is fixed. Nothing is new.')]);

    await compare.getByLabel('Replay on save').check();
    await expect(compare).toContainText('Watching');
    await project.save(LOOK);
    await expect(compare.getByRole('status')).toHaveText('1 problem remains. Nothing is new.');
    const place = `first-person/main.ts:${project.lineOf(LOOK)}`;
    await showFinding(page, 'roll');
    await expect(panel(page, 'Findings')).toContainText(`Written by look, ${place}`);
    const { code, report } = await replay(bug);
    expect([code, report.replay.problems.map(({ rule, status }) => [rule, status])]).toEqual([
      1,
      [['roll', 'remains']],
    ]);
    const { source } = report.findings.find(({ rule }) => rule === 'roll').cause;
    expect([source.function, `${source.file}:${source.line}`]).toEqual(['look', place]);

    await choose(page, 'Window', 'Compare');
    await compare.getByLabel('Replay on save').uncheck();
    await project.save(`  camera.position.x = 9;\n${CLAMP}`);
    const elsewhere = await camscope('replay', bug, '--must-prove', '--no-trace');
    expect([elsewhere.code, elsewhere.stdout]).toEqual([1, expect.stringContaining('it proves nothing')]);
  } finally {
    await project.stop();
  }
});

test('a file is traced, tried with other values, swept and played at other rates, and that can be cancelled', async ({
  page,
  context,
  serve,
  folder,
}) => {
  const first = await serve();
  const project = await startProject(folder, first.agentUrl);
  try {
    const game = await context.newPage();
    await game.setViewportSize({ width: 240, height: 160 });
    await game.goto(project.address);
    const run = await view(first.viewerUrl, 'yard');
    await eventually(() => run.camera()).toBeDefined();
    await game.keyboard.down('w');
    await eventually(() => run.findings()?.map(({ rule }) => rule)).toContain('pop');
    const file = await saveFlight(game, join(folder, 'stray.camscope'));
    run.close();
    await game.close();
    await first.command.stop();

    await replay(file, '--rate', '144', '--out', join(folder, 'fast.mcap'));
    const fast = await framesOf(join(folder, 'fast.mcap'));
    expect(fast.filter(({ dt }) => dt === 1 / 144).length).toBeGreaterThan(0.9 * fast.length);

    await serve(file);
    const compare = panel(page, 'Compare');
    const release = project.hold();
    await button(page, 'Replay').click();
    await button(page.locator('.jobs'), 'Cancel').click();
    await expect(page.locator('.jobs').getByRole('progressbar')).toHaveCount(0);
    release();
    await button(page, 'Replay').click();
    await expect(compare).toContainText('The camera kept to its recorded path');
    await showFinding(page, 'pop');
    await choose(page, 'Window', 'Inspector');
    const functions = page.getByRole('list', { name: 'Functions that moved the camera' });
    await expect(functions.locator('code')).toHaveText(['walk', 'bringBackStray']);

    await choose(page, 'Game', 'Sweep a tunable…');
    await page.getByRole('dialog').getByRole('combobox').selectOption('camera/fov');
    await field(page, 'Values').fill('2');
    await button(page, 'Sweep').click();
    await expect(compare.getByRole('button', { name: /^Apply/ })).toHaveCount(2);
    await choose(page, 'Game', 'Test frame rates');
    await expect(compare.getByRole('row', { name: /144 Hz/ })).toBeVisible({ timeout: 120_000 });
  } finally {
    await project.stop();
  }
});

test('the demo, which connects by itself, replays from its tape through pauses and edits', async ({
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  const game = await context.newPage();
  await game.setViewportSize({ width: 240, height: 160 });
  await game.addInitScript(readFileSync(`${ROOT}dist/lib/auto.js`, 'utf8'));
  await game.goto(new URL('/demo/?still', app.viewerUrl).href);
  const run = await view(app.viewerUrl, 'demo');
  const play = async () => {
    const { length } = run.frames();
    await eventually(() => run.frames().length).toBeGreaterThan(length + 5);
  };
  await game.keyboard.down('w');
  await play();
  await run.ask('control', { paused: true });
  await run.edit('follow/distance', 3);
  await run.ask('step', { count: 8 });
  await play();
  await run.ask('control', { paused: false, scale: 0.5 });
  await game.keyboard.down('ArrowLeft');
  await play();
  const [file, out] = [await saveFlight(game, join(folder, 'demo.camscope')), join(folder, 'again.mcap')];
  run.close();
  await game.close();
  await replay(file, '--out', out);
  const cameras = async (path: string) =>
    (await framesOf(path)).map(({ time, cameras }) => [time, cameras[0].position]);
  expect(await cameras(out)).toEqual(await cameras(file));
});
