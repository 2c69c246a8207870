import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { activeCamera, type Frame } from '../../protocol/frame';
import { camscope } from '../support/command';
import { button, choose, cursorFrame, expect, panel, problems, seek, test } from './fixtures';
import { COLORS, columnsWith, difference, settledPicture } from './pictures';
import { recordTour } from './runs';

/** The panels, against the demo's tour with one fault switched on. What they should show is read from the recording. */

let scratch = '';
let tour = '';
let frames: Frame[] = [];

test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'camscope-tour-'));
  ({ path: tour, frames } = await recordTour(scratch, '--fault', 'pop'));
});
test.afterAll(() => rmSync(scratch, { recursive: true }));

async function openTour(page, serve, folder: string) {
  // This rule reads the real clock, and the machine may be busy.
  const config = join(folder, 'checks.json');
  writeFileSync(config, '{ "rules": { "over-budget": { "severity": "off" } } }');
  await serve(tour, '--config', config);
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute(
    'aria-valuemax',
    String(frames.at(-1).time),
  );
  return config;
}

const winner = (frame: Frame) => frame.hints?.find(({ active }) => active);

test('the inspector and the lanes say who won, what is blending, and how long the target was hidden', async ({
  page,
  serve,
  folder,
}) => {
  await openTour(page, serve, folder);
  expect(new Set(frames.map((frame) => activeCamera(frame).name)).size).toBeGreaterThanOrEqual(8);
  expect(new Set(frames.map((frame) => winner(frame)?.name)).size).toBeGreaterThanOrEqual(6);

  const frame = frames.find((frame) => activeCamera(frame).blendWeight > 0.4 && frame.hints.length > 1);
  const camera = activeCamera(frame);
  await seek(page, frame.frame);
  const inspector = panel(page, 'Inspector');
  await expect(inspector.getByTestId('value position')).toHaveText(
    camera.position.map((part) => (Number(part.toFixed(2)) + 0).toFixed(2)).join(', '),
  );
  await expect(inspector.getByTestId('blend')).toHaveText(
    `blend${camera.blendFrom} → ${camera.blendTo}${Math.round(camera.blendWeight * 100)}%`,
  );
  const hints = inspector.getByRole('listbox', { name: 'Candidate hints' });
  await expect(hints.getByRole('option')).toHaveCount(frame.hints.length);
  await expect(hints.getByRole('option').first()).toHaveText(`${winner(frame).name}wins${winner(frame).priority}`);
  await expect(hints).toContainText('sets camera');
  await expect(panel(page, 'Timings').getByRole('switch')).toHaveCount(frame.zones.length);

  const lane = (name: string | RegExp) =>
    page.getByRole('list', { name: 'Lanes' }).getByRole('listitem', { name, exact: true });
  await expect(lane(`Camera: ${camera.name}`)).toBeAttached();
  await expect(lane(`Hint: ${winner(frame).name}`)).toBeAttached();
  await expect(lane(`door/state: ${frame.values['door/state']}`)).toBeAttached();

  const blocked = frames.find((frame) =>
    frame.rays?.some(({ name, hit }) => /head|body|feet|sight/.test(name) && hit !== undefined),
  );
  await seek(page, blocked.frame);
  await expect(lane(/^Target: .*hidden \d+\.\d\d s$/)).toBeAttached();
  await expect(inspector).toContainText(`${blocked.rays.find(({ material }) => material).material} at`);
});

test('a finding leads to its frame, its stage and its evidence, and its rule can be adjusted and muted', async ({
  page,
  serve,
  folder,
}) => {
  const config = await openTour(page, serve, folder);
  const [finding] = JSON.parse((await camscope('check', tour, '--json', '--config', config)).stdout).findings;
  expect(finding.rule).toBe('pop');
  await button(page, '1 problem').click();
  const findings = panel(page, 'Findings');
  await problems(page).click();
  await findings.getByRole('option', { name: finding.message.replaceAll('`', '') }).click();
  await expect(findings).toContainText(finding.cause.text.replaceAll('`', ''));
  await expect.poll(() => cursorFrame(page)).toBe(frames.find(({ time }) => time > finding.start).frame);

  // The spike is at the cursor, in the middle of the plot of the evidence.
  const evidence = panel(page, 'Plots').getByRole('figure').first();
  await expect(evidence).toHaveAccessibleName('speed');
  const columns = columnsWith(await settledPicture(evidence.getByRole('img').last()), COLORS.firstCamera);
  expect(Math.abs(columns.indexOf(Math.max(...columns)) - (columns.length + 32) / 2)).toBeLessThan(5);

  await page.getByRole('tab', { name: 'Inspector' }).click();
  await expect(panel(page, 'Why did it move?').getByRole('listitem').first()).toContainText('collide');
  await button(page, 'Plot the stages over time').click();
  await expect(page.getByRole('figure', { name: 'Moved by each stage' })).toContainText(/collide [1-9]\.\d+ m/);

  await page.getByRole('tab', { name: 'Findings' }).click();
  await button(page, 'Adjust the rule').click();
  await page.getByLabel('Severity').selectOption('error');
  await button(page, 'Apply').click();
  await expect(findings.getByLabel('error')).toBeVisible();
  await button(page, 'Mute the rule').click();
  await expect(findings).toContainText('Muted, and so not checked: pop, over-budget.');
  expect(JSON.parse(readFileSync(config, 'utf8')).rules).toEqual({
    'over-budget': { severity: 'off' },
    pop: { severity: 'off' },
  });
  expect((await camscope('check', tour, '--config', config)).code).toBe(0);
});

test('a one-frame spike shows over the whole run, and any series plots against time or another', async ({
  page,
  serve,
  folder,
}) => {
  await openTour(page, serve, folder);
  const plots = panel(page, 'Plots');
  const speed = await settledPicture(plots.getByRole('img', { name: 'speed', exact: true }));
  expect(Math.max(...columnsWith(speed, COLORS.firstCamera))).toBeGreaterThan(speed.height / 2);

  await seek(page, 300);
  await panel(page, 'Inspector')
    .getByRole('switch', { name: /player\/speed/ })
    .click();
  await expect(plots.getByRole('figure', { name: 'player/speed' })).toContainText(
    `${frames[300].values['player/speed'].toFixed(3)} m/s`,
  );

  await choose(page, 'Window', 'Add a plot…');
  await page.getByRole('checkbox', { name: 'player: z', exact: true }).check();
  await button(page, 'Against').click();
  await page.getByRole('checkbox', { name: 'player: x', exact: true }).last().click();
  await button(page, 'Plot').click();
  const map = plots.getByRole('figure', { name: 'z against x' });
  await expect(map.locator('.recharts-xAxis-tick-labels')).toContainText(' m');
  const drawn = columnsWith(await settledPicture(map.getByRole('img').last()), COLORS.firstTarget).filter(Boolean);
  expect(drawn.length).toBeGreaterThan(60);
});

test("a plot's cursor shows where it lies on a line of the grid", async ({ page, serve, folder }) => {
  await openTour(page, serve, folder);
  await seek(
    page,
    frames.findIndex(({ time }) => time > 40 - 1e-6),
  );
  const speed = await settledPicture(panel(page, 'Plots').getByRole('img', { name: 'speed', exact: true }));
  expect(Math.max(...columnsWith(speed, '#ffffff'))).toBeGreaterThan(speed.height / 2);
});

test('the profiler leads to the slowest frame, and its figures are those of the recording', async ({
  page,
  serve,
  folder,
}) => {
  await openTour(page, serve, folder);
  await page.getByRole('tab', { name: 'Profiler' }).click();
  await expect(page.getByTestId('profiled')).toContainText(`${frames.length.toLocaleString('en-US')} frames`);
  const slowest = (duration) => frames.reduce((worst, frame) => (duration(frame) > duration(worst) ? frame : worst));
  await button(page, 'Slowest frame').click();
  await expect.poll(() => cursorFrame(page)).toBe(slowest(({ duration }) => duration).frame);

  const flame = page.getByRole('img', { name: 'Flame chart' });
  await page.getByLabel('Mean frame').check();
  const { width } = await flame.boundingBox();
  await flame.dblclick({ position: { x: width / 2, y: 26 } });
  await expect.poll(async () => Number(await flame.getAttribute('data-zoom'))).toBeGreaterThan(1);

  await button(page, 'Zones').click();
  const cameras = (frame: Frame) => frame.zones.find(({ name }) => name === 'cameras').duration;
  const row = page.getByRole('row').filter({ has: button(page, 'cameras') });
  const worst = slowest(cameras);
  await expect(row.getByRole('cell').first()).toHaveText(frames.length.toLocaleString('en-US'));
  await button(row, cameras(worst).toFixed(3)).click();
  await expect.poll(() => cursorFrame(page)).toBe(worst.frame);
  await expect(
    page
      .getByRole('figure', { name: /^Histogram of/ })
      .locator('.recharts-bar-rectangle path')
      .first(),
  ).toBeVisible();

  await button(page, 'Keep as baseline').click();
  await seek(page, 99);
  await page.keyboard.press('o');
  const early = Math.max(...frames.slice(0, 100).map(cameras));
  await expect(row.getByRole('cell').last()).toHaveText(`${cameras(worst).toFixed(3)} → ${early.toFixed(3)}`);

  await button(page, 'Camera cost').click();
  const rays = frames.slice(0, 100).reduce((sum, frame) => sum + frame.rays.length, 0) / 100;
  await expect(
    page
      .getByRole('row', { name: /^follow 100 / })
      .getByRole('cell')
      .last(),
  ).toHaveText(rays.toFixed(1));
  const bySpeed = await settledPicture(page.getByTestId('debug-canvas'));
  await page.getByLabel('Colour the trail by it').check();
  await expect
    .poll(async () => difference(bySpeed, await settledPicture(page.getByTestId('debug-canvas')), 24))
    .toBeGreaterThan(0);
  await button(page, 'Clock and agent').click();
  await expect(page.getByTestId('value frames dropped')).toHaveText('0');
  await expect(page.getByTestId('value resolution')).toHaveText('finer than 5 µs');
});
