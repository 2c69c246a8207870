import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { connect } from '../../agent/node';
import { createCameraPath } from '../../core/curves';
import { demoGame } from '../support/demo-game';
import { craneShot } from '../support/gltf';
import { button, cursorFrame, enter, expect, panel, press, test } from './fixtures';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { debugCanvas } from './view-support';

/** Between two places, in pixels right of and below the middle of an element. */
async function drag(element, from: number[], to: number[]) {
  const { mouse } = element.page();
  const { x, y, width, height } = await element.boundingBox();
  await mouse.move(x + width / 2 + from[0], y + height / 2 + from[1]);
  await mouse.down();
  await mouse.move(x + width / 2 + to[0], y + height / 2 + to[1], { steps: 2 });
  await mouse.up();
}

test('a gizmo moves a hint volume, and an edited path changes the cutscene', async ({ page, serve, folder }) => {
  const file = join(folder, 'tuning.json');
  const { agentUrl } = await serve('--tuning', file);
  const { scope, game, settings, play } = demoGame(agentUrl);
  try {
    await play(0.5);
    const before = structuredClone(settings);
    await button(page, 'Drag hints/arena/center in the view').click();
    await drag(debugCanvas(page), [0, 0], [50, 0]);
    await expect.poll(() => settings.volumes.arena.center).not.toEqual(before.volumes.arena.center);
    await button(page, 'Undo').click();
    await expect.poll(() => settings.volumes).toEqual(before.volumes);

    await button(page, 'Edit paths/cutscene').click();
    const editor = panel(page, 'Path editor');
    await button(editor, 'Drop a key').click();
    await expect.poll(() => settings.cutscene.keys.length).toBe(7);
    await button(editor, 'Delete the key').click();
    await expect.poll(() => settings.cutscene).toEqual(before.cutscene);
    await button(editor, 'Key 1').click();
    await enter(editor, 'Key y', '3');
    await expect.poll(() => settings.cutscene.keys[0].position[1]).toBe(3);
    game.state.cameras.forced = 'cutscene';
    await play(0.05);
    expect(game.state.cameras.rigs.cutscene.position.y).toBeCloseTo(3, 1);

    await button(page, 'Save tuning').click();
    await expect(async () => {
      expect(demoGame(undefined, { tuning: readFileSync(file, 'utf8') }).settings.cutscene).toEqual(settings.cutscene);
    }).toPass();

    writeFileSync(join(folder, 'crane.glb'), await new NodeIO().writeBinary(craneShot().document));
    const chooser = page.waitForEvent('filechooser');
    await button(editor, 'Take keys from a glTF camera…').click();
    await (await chooser).setFiles(join(folder, 'crane.glb'));
    await expect.poll(() => settings.cutscene).toMatchObject({ duration: 2, aim: 'keys' });
  } finally {
    await scope.close(0);
  }
});

test('shapes resize and turn, and a path is previewed, refused and taken from a range', async ({ page, serve }) => {
  const scope = connect({ name: 'shapes', url: (await serve()).agentUrl, simulated: true });
  const box = { at: [0, 1, 0], size: [4, 2, 3], turn: [0, 0, 0, 1] };
  const ball = { at: [0, 1, 0], radius: 2 };
  const post = { at: [0, 1, 0], radius: 2 };
  const limit = { at: [0, 1, 0], normal: [1, 0, 0] };
  const keys = [-5, 5].map((x) => ({ position: [x, 1, -20], rotation: [0, 0, 0, 1], fov: 50 }));
  const paths = { intro: { version: 1, duration: 0.5, keys } };
  const cameraPath = (data) => {
    if (data.duration > 10) throw new Error('too long for an intro');
    return createCameraPath(data);
  };
  scope.tune('box', box, { at: { gizmo: { kind: 'box', size: 'size', rotation: 'turn' } }, size: {}, turn: {} });
  scope.tune('ball', ball, { at: { gizmo: { kind: 'sphere', radius: 'radius' } }, radius: {} });
  scope.tune('post', post, { at: { gizmo: { kind: 'cylinder', radius: 'radius' } }, radius: {} });
  scope.tune('limit', limit, { at: { gizmo: { kind: 'plane', normal: 'normal' } }, normal: {} });
  scope.tune('paths', paths, { intro: { cameraPath } });
  scope.mesh('wall', { positions: [0, -5, -25, 0, -5, -15, 0, 9, -20] });
  for (let i = 0; i <= 60; i++)
    scope.frame(1 / 60, () => scope.camera('main').pose({ x: 30 + i / 10, y: 1, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }));
  const canvas = debugCanvas(page);
  const near = (...parts: number[]) => parts.map((part) => expect.closeTo(part, 1));
  /** From above, x is to the right and z is down. It gives how far to the right the shape's dot is. */
  const holdFromAbove = async (name: string) => {
    await button(page, `Drag ${name}/at in the view`).click();
    await press(page, '4');
    const picture = await pictureOf(canvas);
    const row = pixelsOf(picture, COLORS.edit).filter(({ y }) => y === picture.height >> 1);
    return row.at(-1).x - 3 - picture.width / 2;
  };
  const turnLeft = () => drag(canvas, [25, -25], [-25, -25]);
  try {
    await expect.poll(() => cursorFrame(page)).toBe(60);
    for (const [name, shape] of Object.entries({ ball, post })) {
      const dot = await holdFromAbove(name);
      await drag(canvas, [dot, 0], [1.5 * dot, 0]);
      await expect.poll(() => shape.radius, name).toBeCloseTo(3, 1);
    }
    await holdFromAbove('limit');
    await turnLeft();
    await expect.poll(() => limit.normal).toEqual(near(0, 0, -1));
    const dot = await holdFromAbove('box');
    await turnLeft();
    await expect.poll(() => box.turn).toEqual(near(0, Math.SQRT1_2, 0, Math.SQRT1_2));
    // Its own x now points up the picture. The face across from the one that is pulled stays.
    await drag(canvas, [0, -dot], [0, -1.5 * dot]);
    await expect.poll(() => box).toMatchObject({ size: near(5, 2, 3), at: near(0, 1, -0.5) });

    await button(page, 'Edit paths/intro').click();
    const editor = panel(page, 'Path editor');
    await button(editor, 'Clips in 1 place').click();
    await expect(editor.getByRole('figure')).toContainText('0.25 s clips wall');
    expect(pixelsOf(await pictureOf(canvas), COLORS.error).length).toBeGreaterThan(20);
    await button(editor, 'Preview').click();
    await expect(editor.getByRole('figure')).toHaveText('0.50 s');
    await expect(button(editor, 'Preview')).toHaveAttribute('aria-pressed', 'false');
    await drag(button(editor, 'FOV of key 2'), [0, 0], [0, -10]);
    await expect.poll(() => paths.intro.keys[1].fov).toBeGreaterThan(52);

    await enter(editor, 'Path duration', '11');
    await expect(editor).toContainText('Refused: too long for an intro');
    expect(paths.intro.duration).toBe(0.5);
    for (const key of ['Home', 'i']) await press(page, key);
    await button(editor, 'Take keys from the marked range').click();
    await expect
      .poll(() => paths.intro)
      .toMatchObject({ duration: 1, keys: [{ position: [30, 1, 0] }, { position: [36, 1, 0] }] });
    await expect(editor).toContainText('No clipping');
  } finally {
    await scope.close(0);
  }
});
