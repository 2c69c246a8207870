import { once } from 'node:events';
import WebSocket from 'ws';
import { demoGame } from '../support/demo-game';
import { button, cursorFrame, expect, panel, press, seek, test } from './fixtures';
import { drag, near, UNREAL } from './handles';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { debugCanvas, expectDrawn, pixelsOfLayer, textsOf, toEnd, watchCanvases } from './view-support';

test("a JSON game's aids show what acts at the cursor, and its flow is dragged by the tip", async ({ page, serve }) => {
  await watchCanvases(page);
  const socket = new WebSocket((await serve()).agentUrl);
  await once(socket, 'open');
  const send = (message: object) => socket.send(JSON.stringify(message));
  const edits = [];
  socket.on('message', (data) => {
    const { type, id, path, value } = JSON.parse(String(data));
    if (type !== 'edit') return;
    edits.push({ path, value });
    send({ type: 'tuned', id, path, value });
  });
  const wind = { position: { x: 0, y: 0, z: 100 }, vector: [0, 200, 0] };
  const hall = [-100, 100].map((y) => ({ position: [300, y, 0], radius: 150, camera: [0, 2 * y, 200] }));
  send({ type: 'hello', name: 'aids', space: UNREAL });
  send({ type: 'aid', name: 'wind', kind: 'flow-field', points: [wind], unit: 'N' });
  send({ type: 'aid', name: 'hall', kind: 'influence-map', points: hall, steers: 'main' });
  send({ type: 'tunable', path: 'wind/0/at', value: [0, 0, 100], gizmo: { kind: 'arrow', vector: 'flow' } });
  send({ type: 'tunable', path: 'wind/0/flow', value: wind.vector });
  for (let frame = 0; frame <= 10; frame++) {
    const position = [0, frame, 200];
    const weights = [1 - frame / 10, frame / 10].map((weight, point) => ({ name: 'hall', point, weight }));
    const aids = frame > 0 ? [{ name: 'wind', position, force: [0, 3 * frame, 4 * frame] }, ...weights] : [];
    const targets = [{ name: 'hero', position: [300, 0, 0] }];
    send({ type: 'frame', frame, time: frame / 60, cameras: [{ name: 'main', position }], targets, aids });
  }
  const canvas = debugCanvas(page);
  try {
    await toEnd(page, 10);
    await seek(page, 3);
    for (const text of ['wind: 15.00 N', 'hall 0: weight 0.70', 'hall 1: weight 0.30'])
      await expectDrawn(canvas).toContain(text);
    await expect(page.getByTestId('value flow field wind')).toHaveText('15.00');
    await expect(page.getByTestId('value weight of hall 1')).toHaveText('0.30');
    const acting = await pixelsOfLayer(page, 'Navigation aids');
    await seek(page, 0);
    await expectDrawn(canvas).not.toMatch(/wind|hall/);
    const idle = await pixelsOfLayer(page, 'Navigation aids');
    expect(idle).toBeGreaterThan(50);
    expect(acting).toBeGreaterThan(idle + 200);

    await button(page, 'Drag wind/0/at in the view').click();
    await press(page, '4');
    // From above, the arrow points to the right, and the last of its colour is at its tip.
    const picture = await pictureOf(canvas);
    const tip = Math.max(...pixelsOf(picture, COLORS.edit).map(({ x }) => x)) + 3 - picture.width / 2;
    await drag(canvas, [tip, 0], [0, -tip]);
    await expect.poll(() => edits.at(-1)).toEqual({ path: 'wind/0/flow', value: near(12, 200, 0, 0) });
  } finally {
    socket.close();
  }
});

test("a gizmo moves the demo's repulsor, which then pushes the camera", async ({ page, serve }) => {
  await watchCanvases(page);
  const { scope, game, settings, play } = demoGame((await serve()).agentUrl);
  const [point] = settings.aids.obelisk.points;
  const canvas = debugCanvas(page);
  try {
    Object.assign(point.position, { x: 9, y: 3.4, z: 18 });
    await play(0.1);
    await expect.poll(() => cursorFrame(page)).toBe(5);
    await button(panel(page, 'Scene').getByRole('region', { name: 'Navigation aids' }), 'draught').dblclick();
    await expectDrawn(canvas).toMatch(/aids\/draught\/\d\/position/);
    await button(page, 'Drag aids/obelisk/position in the view').click();
    await press(page, '4');
    expect(await pictureOf(canvas).then(() => textsOf(canvas))).not.toContain('m/s²');
    await drag(canvas, [0, 0], [-140, 0]);
    await expect.poll(() => point.position.x).toBeLessThan(5);
    await play(0.3);
    await expect(page.getByTestId('value repulsor obelisk')).not.toHaveText('0.00');
    await expectDrawn(canvas).toMatch(/^obelisk: [\d.]+ m\/s²$/m);
    expect(game.state.cameras.rigs.follow.position.x).toBeLessThan(-0.1);
  } finally {
    await scope.close(0);
  }
});
