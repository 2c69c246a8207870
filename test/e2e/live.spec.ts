import { expect, test } from './fixtures';
import { driveTheDemo } from './live-loop';

test('the demo can be paused, stepped, slowed, tuned and scrubbed in a browser', async ({ page, serve }) => {
  await serve('--demo');
  await driveTheDemo(page);

  await page.frameLocator('iframe').locator('canvas').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('r')]);
  expect(download.suggestedFilename()).toBe('demo.camscope');
});
