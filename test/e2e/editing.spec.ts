import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { connect } from '../../agent/node';
import { createCameraPath } from '../../core/curves';
import { demoGame } from '../support/demo-game';
import { craneShot } from '../support/gltf';
import { button, cursorFrame, enter, expect, panel, press, test } from './fixtures';
import { drag } from './handles';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { debugCanvas } from './view-support';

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

test('a path is previewed, refused and taken from a range', async ({ page, serve }) => {
  const scope = connect({ name: 'intro', url: (await serve()).agentUrl, simulated: true });
  const keys = [-5, 5].map((x) => ({ position: [x, 1, -20], rotation: [0, 0, 0, 1], fov: 50 }));
  const paths = { intro: { version: 1, duration: 0.5, keys } };
  const cameraPath = (data) => {
    if (data.duration > 10) throw new Error('too long for an intro');
    return createCameraPath(data);
  };
  scope.tune('paths', paths, { intro: { cameraPath } });
  scope.mesh('wall', { positions: [0, -5, -25, 0, -5, -15, 0, 9, -20] });
  for (let i = 0; i <= 60; i++)
    scope.frame(1 / 60, () => scope.camera('main').pose({ x: 30 + i / 10, y: 1, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }));
  const canvas = debugCanvas(page);
  try {
    await expect.poll(() => cursorFrame(page)).toBe(60);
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
