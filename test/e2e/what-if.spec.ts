import { demoGame } from '../support/demo-game';
import { button, choose, cursorFrame, expect, panel, test } from './fixtures';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { debugCanvas } from './view-support';

async function start(page, serve, options = {}) {
  const app = await serve();
  const demo = demoGame(app.agentUrl, options);
  await demo.play(6);
  await expect.poll(() => cursorFrame(page)).toBeGreaterThanOrEqual(359);
  await page.getByRole('tab', { name: 'What-if' }).click();
  return { ...app, demo, whatIf: panel(page, 'What-if'), compare: panel(page, 'Compare') };
}

/** How much of the debug view has the second take's colour. */
const ghostPixels = async (page) => pixelsOf(await pictureOf(debugCanvas(page)), COLORS.second, 7).length;

const cells = (table, name) => table.getByRole('row', { name }).getByRole('cell');
const figure = async (cell) => Number.parseFloat(await cell.innerText());

test('a what-if shows another value as a second take, and leaves the game alone', async ({ page, serve }) => {
  const { demo, whatIf, compare } = await start(page, serve);
  const before = demo.game.save();
  expect(await ghostPixels(page)).toBeLessThan(5);

  await button(whatIf, 'Replay').click();
  await expect(compare).toContainText('The cameras take the same path.');
  await expect(whatIf).toContainText('Deterministic');

  await whatIf.getByLabel('Try another value of').selectOption('follow/lag');
  await whatIf.getByRole('slider', { name: 'What if follow lag' }).fill('0.8');
  await expect(compare).toContainText('follow/lag 0.8');
  const lag = cells(compare, 'Mean lag');
  expect(await figure(lag.nth(1))).toBeGreaterThan(1.5 * (await figure(lag.nth(0))));
  await expect(panel(page, 'Plots').getByTitle('follow/lag 0.8').first()).toBeVisible();
  await expect(page.getByTestId('second-lens-canvas')).toBeVisible();
  await expect.poll(() => ghostPixels(page)).toBeGreaterThan(20);
  expect(demo.settings.follow.lag).toBe(0.22);
  expect(demo.game.save()).toEqual(before);

  await button(whatIf, 'Sweep…').click();
  await page.getByLabel('From (s)').fill('0.1');
  await page.getByLabel('To (s)').fill('0.7');
  await page.getByLabel('Values', { exact: true }).fill('4');
  await button(page, 'Sweep').click();
  await expect(button(compare, 'Apply 0.7')).toBeVisible();
  await compare.getByRole('figure').getByText('0.5', { exact: true }).click();
  await expect.poll(() => demo.settings.follow.lag).toBe(0.5);
  await expect(compare).toContainText('follow/lag 0.5');
  await page.keyboard.press('Control+z');
  await expect.poll(() => demo.settings.follow.lag).toBe(0.22);
  await demo.scope.close();
});

test('the frame-rate test passes the right camera, and exposes smoothing by the frame', async ({ page, serve }) => {
  const { demo, whatIf, compare } = await start(page, serve);
  await button(whatIf, 'Frame rates').click();
  await expect(compare).toContainText('Passed');

  await whatIf.getByLabel('Try another value of').selectOption('demo/fault');
  await whatIf.getByLabel('What if demo fault').selectOption('frame-rate-dependent');
  await expect(compare).not.toContainText('Passed');
  await button(whatIf, 'Frame rates').click();
  await expect(compare).toContainText('Failed: the camera depends on the frame rate');
  await button(compare, 'Show 30 Hz').click();
  await expect(compare).toContainText('frame-rate-dependent, 30 Hz');
  await demo.scope.close();
});

test('a run compares with the one before it, and a range with another range', async ({ page, serve }) => {
  const { demo, agentUrl, compare } = await start(page, serve);
  await demo.scope.close();
  const shaky = demoGame(agentUrl, { fault: 'jitter' });
  await shaky.play(4);
  await expect.poll(() => cursorFrame(page)).toBeLessThan(300);
  await choose(page, 'Window', 'Compare');
  await compare.getByLabel('Second take', { exact: true }).selectOption({ index: 1 });
  await expect(cells(compare, /^jitter/)).toHaveText([/^[1-9]/, '0', 'better']);
  await expect(cells(compare, 'Duration')).toHaveText(['4 s', '6 s', '+50%']);

  await compare.getByText('Duration').click();
  for (const key of ['Home', 'i', 'Shift+ArrowRight', 'o']) await page.keyboard.press(key);
  await button(compare, 'Keep the range as the second take').click();
  await expect(compare).toContainText('The cameras take the same path.');
  for (const key of ['x', 'Shift+ArrowRight', 'i']) await page.keyboard.press(key);
  await expect(cells(compare, 'Duration')).toHaveText(['2 s', '1 s', /^-/]);
  await expect(compare).toContainText('apart on average');
  await shaky.scope.close();
});
