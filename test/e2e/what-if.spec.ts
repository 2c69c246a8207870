import { demoGame } from '../support/demo-game';
import { button, choose, cursorFrame, enter, expect, field, panel, test } from './fixtures';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { showFinding } from './replay/project';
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

test('what-if values and a sweep outlast the game, and a row is applied with all that it was measured with', async ({
  page,
  serve,
}) => {
  const { demo, agentUrl, whatIf, compare } = await start(page, serve);
  await whatIf.getByLabel('Try another value of').selectOption('follow/fov');
  await enter(whatIf, 'What if follow fov', '70');
  await expect(compare).toContainText('follow/fov 70');
  await button(whatIf, 'Sweep…').click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('follow/distance');
  await page.getByLabel('Values', { exact: true }).fill('32');
  // The game leaves in the midst of its third value.
  let distance = demo.settings.follow.distance;
  const tried = new Set();
  Object.defineProperty(demo.settings.follow, 'distance', {
    get: () => distance,
    set(value) {
      distance = value;
      if (tried.add(value).size === 4) void demo.scope.close(0);
    },
  });
  await button(page, 'Sweep').click();
  await expect(compare).toContainText(/It stopped after \d of 32 values: the game left/);

  const again = demoGame(agentUrl);
  await again.play(1);
  await expect(whatIf).toContainText("kept from the game's last run");
  await expect(field(whatIf, 'What if follow fov')).toHaveValue('70');
  await button(compare, 'Apply 1').click();
  await expect.poll(() => again.settings.follow).toMatchObject({ distance: 1, fov: 70 });
  await again.scope.close();
});

test('Find values ends a ringing spring, and each offer can be previewed and applied', async ({ page, serve }) => {
  const { demo, compare } = await start(page, serve, { fault: 'oscillation' });
  await demo.play(6);
  await showFinding(page, 'oscillation');
  await button(page, 'Find values').click();
  await expect(page.getByRole('dialog').getByRole('checkbox', { checked: true })).toHaveAccessibleName(
    'follow/damping',
  );
  await button(page, 'Search').click();
  await expect(compare.getByRole('status')).toContainText('These values clear it, and add no other problem');
  expect(demo.settings.follow.damping).toBe(1);
  expect(await compare.getByRole('button', { name: /^Preview/ }).count()).toBeGreaterThanOrEqual(3);
  const smallest = compare.getByRole('article', { name: 'Smallest change' });
  await smallest.getByRole('button', { name: /^Preview/ }).click();
  await expect(cells(compare, /^oscillation/)).toHaveText([/^[1-9]/, '0', 'better']);
  await expect(page.getByTestId('second-lens-canvas')).toBeVisible();
  await smallest.getByRole('button', { name: /^Apply/ }).click();
  await expect.poll(() => demo.settings.follow.damping).toBeGreaterThan(1.1);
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
