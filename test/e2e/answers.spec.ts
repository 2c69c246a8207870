import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, choose, cursorFrame, enter, expect, panel, press, problems, runState, seek, test } from './fixtures';
import { endGames, startGame } from './gliding-game';
import { poppingLog, writeLog } from './runs';
import { expectDrawn, toEnd, watchCanvases } from './view-support';

/** What the panels say of runs that are unlike the demo's. */

test.afterEach(endGames);

function framesOf(count: number, more: (frame: number) => object) {
  return Array.from({ length: count }, (_, frame) => ({
    type: 'frame',
    time: frame / 60,
    cameras: [{ name: 'main', position: [frame / 60, 2, 0] }],
    ...more(frame),
  }));
}

test("a fault breakpoint catches a restarted game's first frames, and cuts a step short", async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const first = startGame(agentUrl, 'game');
  await expect(runState(page)).toHaveText('live');
  await choose(page, 'Game', 'Add a breakpoint…');
  await button(page, 'Add').click();
  await expect(panel(page, 'Breakpoints')).toContainText('When any fault is found');
  await first.scope.close();

  let popAt = 8;
  const game = startGame(agentUrl, 'game', (_, position, frame) => {
    if (frame === popAt) position.x += 3;
  });
  await expect(runState(page)).toHaveText('paused');
  await expect.poll(() => cursorFrame(page)).toBe(8);

  popAt = game.frames + 100;
  await enter(page, 'Frames to advance', '100000');
  await button(page, 'Step').click();
  await expect(
    page.getByText(`Breakpoint: any fault is found, at ${((popAt + 1) * 0.02).toFixed(2)} s.`),
  ).toBeVisible();
  await expect.poll(() => cursorFrame(page)).toBe(popAt);
  const framesInTenTicks = async () => {
    const [before, until] = [game.frames, game.ticks + 10];
    await expect.poll(() => game.ticks).toBeGreaterThan(until);
    return game.frames - before;
  };
  await expect.poll(framesInTenTicks).toBe(0);

  await choose(page, 'Help', 'Earlier messages…');
  await expect(page.getByRole('dialog').getByText(/^Breakpoint: /)).toHaveCount(2);
});

test('hints that alternate show as busy, and one by one when zoomed in', async ({ page, serve, folder }) => {
  await watchCanvases(page);
  const flickering = (frame: number) => ({ hints: [{ name: frame % 2 ? 'door' : 'yard', active: true }] });
  await serve(writeLog(folder, 'hints', framesOf(1200, flickering)));
  await toEnd(page, 1199);
  await expectDrawn(page.getByTestId('lanes')).toMatch(/[\d,]+ changes: yard, door/);
  for (const frame of [900, 901]) {
    await seek(page, frame);
    await expect(page.getByRole('listitem', { name: `Hint: ${frame % 2 ? 'door' : 'yard'}` })).toBeAttached();
  }
  await press(page, '=', 6);
  await expectDrawn(page.getByTestId('lanes')).toMatch(/yard\ndoor\nyard/);
});

test("the inspector gives a Unity game's yaw as Unity does, and finds derived lines", async ({
  page,
  serve,
  folder,
}) => {
  const rotation = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
  const turned = (frame: number) => ({ cameras: [{ name: 'main', position: [frame / 30, 2, 0], rotation }] });
  await serve(
    writeLog(folder, 'unity', [
      { type: 'hello', name: 'unity', space: { up: 'y', handedness: 'left', forward: 'z' } },
      ...framesOf(30, turned),
    ]),
  );
  await toEnd(page, 29);
  const inspector = panel(page, 'Inspector');
  await expect(page.getByTestId('value yaw, pitch, roll')).toHaveText('45.0, 0.0, 0.0');
  await expect(inspector).toContainText(/yaw.*right/i);
  await inspector.getByRole('searchbox').fill('speed');
  await expect(page.getByTestId('value speed')).toHaveText('2.00');
  await expect(page.getByTestId('value position')).toBeHidden();
});

test('with no zones, the profiler finds the slowest frame of the whole run, whatever the zoom', async ({
  page,
  serve,
  folder,
}) => {
  const hitching = (frame: number) => ({ time: frame / 50 + (frame >= 500 ? 0.08 : 0) });
  await serve(writeLog(folder, 'hitch', framesOf(600, hitching)));
  await toEnd(page, 599);
  await page.getByRole('tab', { name: 'Profiler' }).click();
  await expect(page.getByTestId('percentiles Frame time')).toHaveText(
    'Frame time p50 20.00 p95 20.00 p99 20.00 max 100.00 ms',
  );
  await press(page, 'Home');
  await press(page, '=', 4);
  await button(page, 'Slowest frame').click();
  await expect.poll(() => cursorFrame(page)).toBe(500);
  await expect(page.getByText(/slowest frame of the whole run.* 100\.00 ms/)).toBeVisible();
});

test('a muted rule is said to be muted, and comes back with its severity', async ({ page, serve, folder }) => {
  const config = join(folder, 'checks.json');
  writeFileSync(config, '{ "rules": { "pop": { "severity": "error" } } }');
  await serve(poppingLog(folder), '--config', config);
  await button(page, '1 problem').click();
  const findings = panel(page, 'Findings');
  await problems(page).click();
  await button(page, 'Mute the rule').click();
  await expect(findings).toContainText('Muted, and so not checked: pop.');
  await expect(findings).not.toContainText('No problems');
  await page.reload();
  await button(page, '0 problems, 1 muted').click();
  await button(page, 'Unmute').click();
  await expect(findings.getByLabel('error')).toHaveCount(1);
  expect(JSON.parse(readFileSync(config, 'utf8')).rules).toEqual({ pop: { severity: 'error' } });
});

test('any of many series can be plotted, and a plot that a run lacks says so', async ({ page, serve, folder }) => {
  const values = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`agent ${i}`, i]));
  const { agentUrl } = await serve(
    writeLog(
      folder,
      'many',
      framesOf(10, () => ({ values })),
    ),
  );
  await toEnd(page, 9);
  await choose(page, 'Window', 'Add a plot…');
  await page.getByRole('searchbox', { name: 'Search the series' }).fill('599 agent');
  await page.getByRole('checkbox', { name: 'Values: agent 599' }).check();
  await button(page, 'Plot').click();
  const plots = panel(page, 'Plots');
  await expect(plots.getByRole('figure', { name: 'agent 599' })).toContainText('599.00');

  await choose(page, 'File', 'Close this run');
  startGame(agentUrl, 'game');
  await expect(plots).toContainText(/Not plotted, as this run has no.*agent 599/);
  await expect(plots.getByRole('figure', { name: 'agent 599' })).toBeHidden();
});
