import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { demoGame } from '../support/demo-game';
import { craneShot } from '../support/gltf';
import { button, expect, panel, test } from './fixtures';

test('a gizmo moves a hint volume, and an edited path changes the cutscene', async ({ page, serve, folder }) => {
  const file = join(folder, 'tuning.json');
  const { agentUrl } = await serve('--tuning', file);
  const { scope, game, settings, play } = demoGame(agentUrl);
  try {
    await play(0.5);
    const before = structuredClone(settings);
    await button(page, 'Drag hints/arena/center in the view').click();
    const { x, y, width, height } = await page.getByTestId('debug-canvas').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 50, y + height / 2, { steps: 3 });
    await page.mouse.up();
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
    await editor.getByRole('spinbutton', { name: 'Key y', exact: true }).fill('3');
    await page.keyboard.press('Enter');
    await expect.poll(() => settings.cutscene.keys[0].position[1]).toBe(3);
    await page.screenshot({ path: test.info().outputPath('path-editor.png') });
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
