import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCameraPath } from '../../core/curves';
import { button, choose, cursorFrame, expect, field, panel, runState, test } from './fixtures';
import { endGames, startGame } from './gliding-game';
import { poppingLog } from './runs';

/** A key does what the menu says it does, wherever the focus is, unless the control there has a use for it. */

test.afterEach(endGames);

test('shortcuts work from a dropdown and from the step field, and change neither', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  startGame(agentUrl, 'first');
  await expect(page).toHaveTitle('first – Camscope');
  const picker = page.getByRole('combobox', { name: 'Game or file' });
  startGame(agentUrl, 'previous');
  await expect(picker.getByRole('option')).toHaveCount(3);
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(5);

  for (const control of [
    picker,
    page.getByRole('combobox', { name: 'Game speed' }),
    field(page, 'Frames to advance'),
  ]) {
    const value = await control.inputValue();
    await control.press('p');
    await expect(runState(page)).toHaveText('paused');
    await expect(picker.getByRole('option', { name: /^first/ })).toHaveText(/paused/);
    await control.press('p');
    await expect(runState(page)).toHaveText('live');
    for (const key of ['b', 'F9']) {
      await control.press(key);
      await expect(page.getByRole('dialog')).toBeVisible();
      await page.keyboard.press('Escape');
    }
    await expect(control).toHaveValue(value);
  }
  await picker.press('ArrowLeft');
  await expect(runState(page)).toHaveText('looking back');
  await picker.press('l');
  await expect(runState(page)).toHaveText('live');
  await expect(page).toHaveTitle('first – Camscope');
});

test('the step field shows the number of frames that a step runs', async ({ page, serve }) => {
  const game = startGame((await serve()).agentUrl, 'game');
  await button(page, 'Pause').click();
  await expect(runState(page)).toHaveText('paused');
  const steps = field(page, 'Frames to advance');
  for (const [typed, runs] of Object.entries({ '-5': 1, '2.5': 3, '7': 7 })) {
    await steps.fill(typed);
    await expect(steps).toHaveValue(String(runs));
    const until = game.frames + runs;
    await button(page, 'Step').click();
    await expect.poll(() => game.frames).toBe(until);
  }
});

test('Ctrl+S saves the value that is being typed', async ({ page, serve, folder }) => {
  const file = join(folder, 'tuning.json');
  startGame((await serve('--tuning', file)).agentUrl, 'game').scope.tune('follow', { distance: 6 });
  await field(page, 'follow/distance').fill('8.5');
  await page.keyboard.press('Control+s');
  await expect(() =>
    expect(JSON.parse(readFileSync(file, 'utf8')).values).toEqual({ 'follow/distance': 8.5 }),
  ).toPass();
});

test("the path's keys are safe while it is out of sight, and from Delete on a tab", async ({ page, serve }) => {
  const keys = [-5, 0, 5].map((x) => ({ position: [x, 1, -20], rotation: [0, 0, 0, 1], fov: 50 }));
  const paths = { intro: { version: 1, duration: 2, keys } };
  const settings = { distance: 6 };
  const { scope } = startGame((await serve()).agentUrl, 'game');
  scope.tune('follow', settings);
  scope.tune('paths', paths, { intro: { cameraPath: createCameraPath } });
  /** Edits arrive in order, so by the time that this one has, any other would have. */
  const expectKeys = async (count: number) => {
    const next = settings.distance + 1;
    await field(page, 'follow/distance').fill(String(next));
    await page.keyboard.press('Enter');
    await expect.poll(() => settings.distance).toBe(next);
    expect(paths.intro.keys).toHaveLength(count);
  };
  await button(page, 'Edit paths/intro').click();
  const editor = panel(page, 'Path editor');
  await button(editor, 'Key 2').click();
  await page.keyboard.press('k');
  await expectKeys(4);

  await page.getByRole('tab', { name: 'Bookmarks' }).press('Delete');
  await expectKeys(4);

  await page.getByRole('tab', { name: 'Path editor' }).getByRole('button').click();
  await expect(editor).toBeHidden();
  await page.getByTestId('debug-canvas').focus();
  for (const key of ['k', 'k', 'Delete']) await page.keyboard.press(key);
  await expectKeys(4);
});

test('letters work on a Russian layout', async ({ page, serve, folder }) => {
  await serve(poppingLog(folder));
  await expect(button(page, '1 problem')).toBeVisible();
  const type = (key: string, code: string, shiftKey = false) =>
    page.locator('body').dispatchEvent('keydown', { key, code, shiftKey });
  await type('т', 'KeyN');
  await type('т', 'KeyN');
  await expect.poll(() => cursorFrame(page)).toBe(180);
  await type('Т', 'KeyN', true);
  await expect.poll(() => cursorFrame(page)).toBe(60);
  await type('ъ', 'BracketRight');
  await expect.poll(() => cursorFrame(page)).toBe(179);
});

test('the layers are one Tab stop, and a tab of the dock lets shortcuts through', async ({ page, serve, folder }) => {
  await serve(poppingLog(folder));
  await expect(button(page, '1 problem')).toBeVisible();
  const layers = panel(page, 'Scene').getByRole('region', { name: 'Layers' });
  const boxes = layers.getByRole('checkbox');
  expect(await boxes.count()).toBeGreaterThan(15);
  await boxes.first().focus();
  await page.keyboard.press('ArrowDown');
  await expect(boxes.nth(1)).toBeFocused();
  await page.keyboard.press('Space');
  await expect(boxes.nth(1)).not.toBeChecked();
  await page.keyboard.press('Tab');
  await expect(layers.locator('input:focus')).toHaveCount(0);

  await choose(page, 'Playback', 'Move the cursor', 'Last frame');
  const tab = page.getByRole('tab', { name: 'Inspector' });
  await tab.click();
  await tab.press('Shift+ArrowLeft');
  await expect.poll(() => cursorFrame(page)).toBe(339);
  await tab.press('Shift+Space');
  await expect(panel(page, 'Timeline')).toBeHidden();
  await tab.press('Shift+Space');
  await expect(page.getByRole('slider', { name: 'Cursor' })).toBeVisible();
});
