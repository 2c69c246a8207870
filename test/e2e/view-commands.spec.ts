import type { CursorPose, Vector3 } from '../../agent/api';
import { connect } from '../../agent/node';
import { button, choose, cursorFrame, expect, panel, press, seek, test } from './fixtures';
import { debugCanvas, debugPosition } from './view-support';

/** A Z-up game in centimetres, whose camera moves a centimetre a frame over a floor at a height of 50. */
async function play(url: string) {
  const space = { up: 'z', handedness: 'left', forward: 'x', unitsPerMeter: 100 } as const;
  const scope = connect({ name: 'commands', url, space, simulated: true });
  const got = { points: [] as Vector3[], poses: [] as (CursorPose | null)[], others: [] as string[] };
  scope.mesh('floor', { positions: [-9000, -9000, 50, 9000, -9000, 50, 0, 9000, 50] });
  scope.command('Place player here', (point) => got.points.push(point), { takes: 'point' });
  scope.command('Show the cursor', (pose) => got.poses.push(pose), { takes: 'pose' });
  scope.command('Force camera', (choice) => got.others.push(choice), { choices: ['near', 'far'] });
  scope.command('Respawn', () => got.others.push('respawn'));
  scope.command('Break', () => {
    throw new Error('not now');
  });
  const camera = scope.camera('main');
  for (let i = 0; i < 60; i++)
    scope.frame(1 / 60, () => camera.pose({ x: i, y: 0, z: 200 }, { x: 0, y: 0, z: 0, w: 1 }));
  await expect.poll(() => scope.connected).toBe(true);
  await scope.flush();
  return { scope, got };
}

test('a live game gets each kind of command, in its own numbers', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const { scope, got } = await play(agentUrl);
  const scene = panel(page, 'Scene');
  try {
    await expect.poll(() => cursorFrame(page)).toBe(59);
    await button(scene, 'Respawn').click();
    await scene.getByRole('combobox', { name: 'Force camera' }).selectOption('far');
    await choose(page, 'View', 'Commands of the game', 'Force camera', 'near');
    await expect.poll(() => got.others).toEqual(['respawn', 'far', 'near']);

    await press(page, '4');
    await button(scene, 'Place player here').click();
    await expect(page.getByText('Place player here: click a place')).toBeVisible();
    await debugCanvas(page).click();
    await choose(page, 'View', 'Commands of the game', 'Place player here (at the debug camera)');
    await expect.poll(() => got.points.length).toBe(2);
    const [clicked, standing] = got.points;
    expect(Math.hypot(clicked.x - 29.5, clicked.y)).toBeLessThan(10);
    expect(clicked.z).toBeCloseTo(50, 2);
    expect((await debugPosition(page))[2]).toBe(Math.round(standing.z));

    await button(scene, 'Show the cursor').click();
    await seek(page, 20);
    await expect.poll(() => got.poses.at(-1)?.position).toEqual({ x: 20, y: 0, z: 200 });
    await button(scene, 'Show the cursor').click();
    await expect.poll(() => got.poses.at(-1)).toBeNull();

    await button(scene, 'Break').click();
    await expect(page.getByText('The game refused “Break”: not now')).toBeVisible();
  } finally {
    await scope.close();
  }
  await expect(button(scene, 'Respawn')).toBeDisabled();

  // The debug camera is kept when the game starts again.
  const before = await debugPosition(page);
  const again = await play(agentUrl);
  try {
    await expect(button(scene, 'Respawn')).toBeEnabled();
    expect(await debugPosition(page)).toEqual(before);
  } finally {
    await again.scope.close();
  }
});
