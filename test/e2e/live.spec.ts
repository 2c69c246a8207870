import { test } from './fixtures';
import { driveTheDemo } from './live-loop';

test('the demo can be paused, stepped, slowed, tuned and scrubbed in a browser', async ({ page, serve }) => {
  await serve('--demo');
  await driveTheDemo(page);
});
