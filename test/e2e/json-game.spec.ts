import { once } from 'node:events';
import WebSocket from 'ws';
import { alerts, expect, panel, runState, test } from './fixtures';

test('a game of another engine stays live through a bad frame and a new level, and both show', async ({
  page,
  serve,
}) => {
  const { agentUrl } = await serve();
  const mistaken = new WebSocket(agentUrl.replace('ws:', 'wss:')).on('error', () => {});
  await expect(alerts(page)).toContainText('use ws://');
  mistaken.terminate();

  const socket = new WebSocket(agentUrl);
  await once(socket, 'open');
  const send = (message: object) => socket.send(Buffer.from(JSON.stringify(message)));
  send({ type: 'hello', name: 'levels', run: null });
  for (const [level, frames] of [240, 180, 120].entries()) {
    for (let i = 1; i <= frames; i++) {
      const position = level === 1 && i === 90 ? 'Vector3' : { x: 20 * level + i / 30, y: 2, z: 6 };
      send({ type: 'frame', time: i / 60, cameras: [{ name: 'follow', position }] });
    }
  }
  await expect(alerts(page).last()).toContainText(
    'a frame was skipped (cameras[0].position must be a list of 3 numbers)',
  );
  await expect(page.getByText('1 frame missing')).toBeVisible();
  await expect(panel(page, 'Timeline')).toContainText('Stretch');
  await expect(runState(page)).toHaveText('live');
  socket.close();
});
