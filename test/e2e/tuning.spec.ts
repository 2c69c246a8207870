import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from '../../core/math/vector';
import { demoGame } from '../support/demo-game';
import { button, choose, enter, expect, field, panel, test } from './fixtures';

async function startGame(agentUrl, options = {}) {
  const demo = demoGame(agentUrl, options);
  await demo.play(0.5);
  return demo;
}

test('edit, undo, reload the game, save, and start from the file with no app', async ({ page, serve, folder }) => {
  const file = join(folder, 'tuning.json');
  await page.setViewportSize({ width: 1280, height: 720 });
  const { agentUrl, command } = await serve('--tuning', file);
  const tuning = panel(page, 'Tuning');
  let demo = await startGame(agentUrl);
  await expect(page.getByRole('spinbutton', { name: 'follow/distance' })).toBeInViewport();
  for (const menu of await page.getByRole('menubar').getByRole('menuitem').all()) {
    await menu.click();
    expect((await page.getByRole('menu').boundingBox()).height, await menu.innerText()).toBeLessThan(560);
    await page.keyboard.press('Escape');
  }

  await enter(page, 'follow/distance', '7.5');
  await expect.poll(() => demo.settings.follow.distance).toBe(7.5);
  await enter(page, 'follow/distance', '99');
  await expect(field(page, 'follow/distance')).toHaveValue('20');
  await expect(tuning).toContainText('Clamped by the game');
  await page.getByRole('button', { name: 'undo' }).click();
  await expect.poll(() => demo.settings.follow.distance).toBe(7.5);
  await enter(page, 'follow/offset y', '0.5');
  await enter(page, 'follow/pitch', '');
  await expect(tuning).toContainText('Refused: expected a finite number');
  await expect(field(page, 'follow/pitch')).toHaveValue('18');
  await expect(tuning).toContainText('2 unsaved');

  await demo.scope.close();
  demo = await startGame(agentUrl);
  await expect(tuning).toContainText('2 edits applied again');
  await expect.poll(() => demo.settings.follow).toMatchObject({ distance: 7.5, offset: { y: 0.5 } });
  await button(tuning, 'Drop').click();
  await expect.poll(() => demo.settings.follow).toMatchObject({ distance: 6, offset: { y: 0 } });
  await expect(tuning).toContainText('Nothing unsaved');
  await page.keyboard.press('Control+z');
  await expect(tuning).toContainText('2 unsaved');

  await page.getByRole('button', { name: 'save tuning' }).click();
  await expect(tuning).toContainText('Nothing unsaved');
  const text = readFileSync(file, 'utf8');
  expect(JSON.parse(text)).toEqual({ version: 1, values: { 'follow/distance': 7.5, 'follow/offset': [0, 0.5, 0] } });

  await demo.scope.close();
  await expect(field(page, 'follow/distance')).toBeDisabled();
  await command.stop();
  const reach = async (tuning) => {
    const alone = demoGame(undefined, { tuning });
    await alone.play(2);
    const { position, focus } = alone.game.state.cameras.rigs.follow;
    return distance([position.x, position.y, position.z], [focus.x, focus.y, focus.z]);
  };
  expect((await reach(text)) - (await reach(undefined))).toBeGreaterThan(1);
});

test('a drag is one step, presets flip, and only what applies is shown', async ({ page, serve }) => {
  const demo = await startGame((await serve()).agentUrl);
  const { follow } = demo.settings;
  const tuning = panel(page, 'Tuning');
  const box = await page.getByRole('slider', { name: 'follow/distance' }).boundingBox();
  await page.mouse.move(box.x + box.width * 0.4, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 10, box.y + box.height / 2, { steps: 8 });
  await expect.poll(() => follow.distance).toBe(20);
  await page.mouse.up();
  await page.keyboard.press('Control+z');
  await expect.poll(() => follow.distance).toBe(6);
  await expect(button(tuning, 'Undo')).toBeDisabled();
  await page.keyboard.press('Control+Shift+z');
  await expect(tuning).toContainText('1 unsaved');

  const keep = async (name) => {
    await button(tuning, 'New preset…').click();
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    await button(page, 'Keep').click();
    await expect(tuning.getByLabel('Preset', { exact: true })).toHaveValue(`preset-${name}`);
  };
  await keep('far');
  await button(tuning, 'Revert follow/distance').click();
  await enter(page, 'follow/fov', '70');
  await expect(page.getByTitle('follow/fov (unsaved)')).toBeVisible();
  await keep('wide');
  await page.keyboard.press('\\');
  await expect.poll(() => [follow.distance, follow.fov]).toEqual([20, 55]);
  await expect(tuning.getByLabel('Preset', { exact: true })).toHaveValue('preset-far');
  await page.keyboard.press('\\');
  await expect.poll(() => [follow.distance, follow.fov]).toEqual([6, 70]);
  await expect(tuning.getByLabel('Preset', { exact: true })).toHaveValue('preset-wide');
  await choose(page, 'Edit', 'Revert all');
  await expect.poll(() => follow.fov).toBe(55);

  await expect(field(page, 'follow/damping')).toHaveCount(1);
  await tuning.getByLabel('follow/motion', { exact: true }).selectOption('low-pass');
  await expect(field(page, 'follow/damping')).toHaveCount(0);
  await tuning.getByRole('searchbox').fill('DAMP');
  await expect(tuning.getByRole('spinbutton')).toHaveCount(1);
  follow.damping = 0.4;
  await expect(field(page, 'follow/damping')).toHaveValue('0.4');
  await expect(tuning).toContainText('Changed by the game');
  await demo.scope.close();
});

test("a file's strange entries are kept, and a change on disk is never overwritten in silence", async ({
  page,
  serve,
  folder,
}) => {
  const file = join(folder, 'tuning.json');
  const write = (values) => writeFileSync(file, JSON.stringify({ version: 1, values }));
  const read = () => JSON.parse(readFileSync(file, 'utf8')).values;
  write({ 'boss/zoom': 2 });
  const { agentUrl } = await serve('--tuning', file);
  const demo = await startGame(agentUrl);
  await expect(page.getByRole('region', { name: 'Not in this game' })).toContainText('boss/zoom');

  await enter(page, 'follow/distance', '8');
  write({ 'boss/zoom': 3 });
  await page.keyboard.press('Control+s');
  await expect(page.getByRole('dialog')).toContainText('has changed in boss/zoom');
  expect(read()).toEqual({ 'boss/zoom': 3 });
  await button(page, 'Merge').click();
  await expect.poll(read).toEqual({ 'boss/zoom': 3, 'follow/distance': 8 });

  const row = panel(page, 'Tuning').locator('.tunable', { has: field(page, 'follow/distance') });
  await enter(page, 'follow/distance', '9');
  await enter(page, 'follow/fov', '70');
  await expect(row).toContainText(/Code 6.*File 8.*Edit 9/);
  write({ 'follow/distance': 11, 'follow/fov': 60, 'follow/pitch': 30 });
  await expect(row).toContainText(/Code 6.*Changed file 11.*Edit 9/);
  await expect.poll(() => demo.settings.follow).toMatchObject({ distance: 9, pitch: 30 });
  await page.keyboard.press('Control+s');
  await page.getByRole('radiogroup', { name: 'follow/distance' }).getByLabel('Theirs: 11').check();
  await button(page, 'Merge').click();
  await expect.poll(read).toEqual({ 'follow/distance': 11, 'follow/fov': 70, 'follow/pitch': 30 });
  await expect(field(page, 'follow/distance')).toHaveValue('11');
  await demo.scope.close();

  const again = await startGame(agentUrl);
  await expect(panel(page, 'Tuning')).toContainText('The game does not load 3 saved values');
  await page.setViewportSize({ width: 1024, height: 680 });
  await button(page, 'Ship…').click();
  await expect(page.getByRole('dialog')).toContainText('applyTuning(tuning, { follow });');
  await again.scope.close();
});

test('an edit that gets no answer says so', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  // A game from another engine, which declares a tunable and never reads its socket.
  await page.evaluate((url) => {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send('{"type":"tunable","path":"deaf/gain","value":1}');
  }, agentUrl);
  await enter(page, 'deaf/gain', '2');
  await expect(panel(page, 'Tuning')).toContainText('Not confirmed: the game did not answer');
  await expect(field(page, 'deaf/gain')).toHaveValue('1');
});
