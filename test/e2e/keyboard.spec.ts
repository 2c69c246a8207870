import { connect, type Scope } from '../../agent/node';
import { button, choose, cursorFrame, expect, field, panel, problems, runState, test } from './fixtures';
import { POPS, poppingLog } from './runs';

/** Where the focus goes, for a person with no mouse. */

test('F6 goes round the panels, arrows go through the findings, and a dialog gives the focus back', async ({
  page,
  serve,
  folder,
}) => {
  await serve(poppingLog(folder));
  await expect(button(page, '1 problem')).toBeVisible();
  const visited = [];
  for (const key of [...Array(7).fill('F6'), 'Shift+F6']) {
    await page.keyboard.press(key);
    visited.push(await page.evaluate(() => document.activeElement.closest('[data-panel]').ariaLabel));
  }
  expect(visited.slice(0, 6).sort()).toEqual(['Debug view', 'Inspector', 'Plots', 'Scene', 'Timeline', 'Tuning']);
  expect(visited.slice(6)).toEqual([visited[0], visited[5]]);

  await choose(page, 'Window', 'Findings');
  const options = panel(page, 'Findings').getByRole('option');
  await expect(problems(page)).toBeFocused();
  await page.keyboard.press('Enter');
  for (const [key, at] of [
    ['ArrowDown', 0],
    ['ArrowDown', 1],
    ['ArrowDown', 2],
    ['ArrowUp', 1],
  ] as const) {
    await page.keyboard.press(key);
    await expect(options.nth(at)).toHaveAttribute('aria-selected', 'true');
    await expect.poll(() => cursorFrame(page)).toBe(POPS[at]);
  }
  await expect(options.nth(1).locator('header')).toContainText('3.00 s');

  for (const key of ['Shift+Tab', 'Shift+Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Adjust the rule')).toBeFocused();

  // The button goes once it is pressed, and its problem takes the focus.
  for (const key of ['Shift+Tab', 'Enter']) await page.keyboard.press(key);
  await expect(button(page, '0 problems')).toBeVisible();
  await expect(problems(page)).toBeFocused();
});

test('keys turn the debug camera and measure', async ({ page, serve, folder }) => {
  await serve(poppingLog(folder));
  await expect(button(page, '1 problem')).toBeVisible();
  await choose(page, 'Window', 'Debug view');
  await expect(page.getByTestId('debug-canvas')).toBeFocused();
  const place = page.getByTestId('debug-position');
  const before = await place.innerText();
  await page.keyboard.press('Alt+ArrowLeft');
  await expect(place).not.toHaveText(before);
  await page.keyboard.press('Alt+ArrowRight');
  await expect(place).toHaveText(before);

  for (const key of ['2', 'm', 'Enter', 'Alt+ArrowLeft', 'Alt+ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByTestId('tool-reading')).toContainText(/Distance(?!0\.00)\d/);
});

test('P pauses a live game, and a field keeps the focus when the game reloads', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  let scope: Scope;
  const load = (distance: number) => {
    scope = connect({ url: agentUrl, name: 'game', simulated: true });
    scope.tune('main', { fov: 60 }, { fov: {} });
    scope.tune('follow', { distance }, { distance: {} });
  };
  load(5);
  const timer = setInterval(() => scope.frame(0.02, () => scope.camera('main')), 20);
  try {
    await expect(button(page, 'Pause')).toBeEnabled();
    await page.keyboard.press('p');
    await expect(runState(page)).toHaveText('paused');
    // A group that is only a lens comes after the game's own.
    await expect(panel(page, 'Tuning').locator('.fold')).toHaveText(['follow', 'main']);

    await field(page, 'follow/distance').focus();
    await scope.close();
    load(7);
    await expect(field(page, 'follow/distance')).toHaveValue('7');
    await expect(field(page, 'follow/distance')).toBeFocused();
  } finally {
    clearInterval(timer);
    await scope.close(0);
  }
});
