import type { Page } from '@playwright/test';
import { button, cursorFrame, enter, expect, field, panel, press, runState } from './fixtures';
import { difference, settledPicture } from './pictures';

/** The whole loop on the real demo: game, agent, hub, viewer and back. It is the same in a window and in a browser. */
export async function driveTheDemo(page: Page) {
  const game = page.frameLocator('iframe');
  const hud = async (name: string) => Number(await game.getByTestId(name).innerText());
  const state = runState(page);
  const inspected = (name: string) => panel(page, 'Inspector').getByTestId(`value ${name}`);
  const view = page.getByTestId('debug-canvas');
  /** The game counts the frames that it has run, and the viewer numbers them from 0. */
  const pause = async () => {
    await button(page, 'Pause').click();
    await expect(state).toHaveText('paused');
    await expect.poll(async () => (await hud('frame')) - (await cursorFrame(page))).toBe(1);
    return hud('frame');
  };
  const step = async (frames: number) => {
    const before = await hud('frame');
    await page.getByRole('spinbutton', { name: 'Frames to advance' }).fill(String(frames));
    await button(page, 'Step').click();
    await expect.poll(() => cursorFrame(page)).toBe(before + frames - 1);
    await expect.poll(() => hud('frame')).toBe(before + frames);
  };

  await expect(state).toHaveText('live');
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(2);
  const pausedAt = await pause();
  // However long the start took, the player now stands in open ground: T restarts the tour, and any other key ends it.
  await game.locator('canvas').click();
  await page.keyboard.press('t');
  await page.keyboard.press('x');
  await step(1);
  await step(3);
  const earlier = { position: await inspected('position').innerText(), picture: await settledPicture(view) };
  expect(await hud('frame')).toBe(pausedAt + 4);
  expect(await hud('distance')).toBeGreaterThan(5);

  // The game answers while paused, and says what it really applied.
  await enter(page, 'follow/distance', '0.2');
  await expect(field(page, 'follow/distance')).toHaveValue('1');
  await enter(page, 'follow/distance', '2');
  await expect(panel(page, 'Timeline').getByRole('listitem', { name: 'Edits' })).toBeVisible();
  expect(await hud('frame')).toBe(pausedAt + 4);
  await button(page, 'Resume').click();
  await expect.poll(() => hud('distance')).toBeLessThan(4);

  await page.getByRole('combobox', { name: 'Game speed' }).selectOption('0.25');
  await expect(inspected('time scale')).toHaveText('0.250');
  await pause();
  expect(Number(await inspected('distance to target').innerText())).toBeLessThan(4.5);
  const later = await settledPicture(view);
  const changed = difference(earlier.picture, later, 24);
  expect(changed).toBeGreaterThan(0.002 * later.width * later.height);

  // Scrub back while the game runs on: to the start by pointer, then frame by frame.
  await button(page, 'Resume').click();
  await expect(state).toHaveText('live');
  await page.getByRole('slider', { name: 'Cursor' }).click({ position: { x: 1, y: 8 } });
  await expect(state).toHaveText('looking back');
  await page.keyboard.press('Home');
  await expect.poll(() => cursorFrame(page)).toBe(0);
  const ranTo = await hud('frame');
  await expect.poll(() => hud('frame')).toBeGreaterThan(ranTo);
  await button(page, 'Pause').click();
  await press(page, 'ArrowRight', pausedAt + 3);
  await expect(inspected('position')).toHaveText(earlier.position);
  const again = await settledPicture(view);
  expect(difference(earlier.picture, again, 24)).toBeLessThan(changed / 4);

  await page.keyboard.press('l');
  await expect.poll(async () => (await hud('frame')) - (await cursorFrame(page))).toBe(1);
  await page.keyboard.press('Space');
  await expect(state).toHaveText('live');
}
