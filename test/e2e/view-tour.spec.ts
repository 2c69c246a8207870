import { activeCamera, type CameraSample, type Frame } from '../../protocol/frame';
import { SPEED_COLORS } from '../../renderer/kit/scene/draw/speed-colors';
import { expect, panel, press, seek, test } from './fixtures';
import { COLORS, covered, middleOf, pictureOf, pixelsOf } from './pictures';
import { recordTour } from './runs';
import { debugCanvas, expectDrawn, paintsOf, pixelsOfLayer, toEnd, watchCanvases } from './view-support';

test('every view shows the tour', async ({ page, serve, folder }) => {
  test.slow();
  const { path, frames } = await recordTour(folder);
  await watchCanvases(page);
  await serve(path);
  await toEnd(page, Number(frames.at(-1)?.frame));
  const canvas = debugCanvas(page);
  const scene = panel(page, 'Scene');
  const row = (group: string, name: string) =>
    scene.getByRole('region', { name: group }).getByRole('button', { name, exact: true }).locator('..');

  /** Goes to the middle one of the frames that fit. */
  async function visit(fits: (camera: CameraSample, frame: Frame) => unknown) {
    const fitting = frames.filter((frame) => fits(activeCamera(frame) as CameraSample, frame));
    const frame = fitting[fitting.length >> 1];
    expect(frame, `the tour has a frame where ${fits}`).toBeDefined();
    await seek(page, Number(frame.frame));
    return { frame, camera: activeCamera(frame) as CameraSample };
  }

  await test.step('the level, the camera and all that follows it', async () => {
    const { frame } = await visit(
      (camera, { inputs, time }) => camera.name === 'follow' && time < 15 && Number(inputs?.[0].y) > 0.5,
    );
    await expectDrawn(canvas).toMatch(/^follow$[\s\S]*^player$[\s\S]*^Speed[\s\S]*m\/s$/m);
    await expect(row('Cameras', 'follow')).toContainText('active');
    await expect(row('Hints', String(frame.hints?.find(({ active }) => active)?.name))).toContainText('wins');
    expect(covered(await pictureOf(canvas))).toBeGreaterThan(0.6);
    for (const layer of [
      'Breadcrumbs',
      'Rays',
      'Cameras',
      'Targets',
      'Collision shapes',
      'Control frame',
      'Desired pose, look-at',
    ])
      expect(await pixelsOfLayer(page, layer), layer).toBeGreaterThan(30);
    expect(await pixelsOfLayer(page, 'Shake')).toBe(0);
  });

  await test.step('a blocked ray names its material', async () => {
    const { frame } = await visit((_, each) => !!each.rays?.find(({ material }) => material)?.name.includes('sight'));
    const ray = frame.rays?.find(({ material }) => material);
    await expectDrawn(canvas).toContain(`${ray?.name}: ${ray?.material}`);
    await expect(row('Rays', String(ray?.name))).toContainText(/\d+ of \d+ hit/);
    expect(pixelsOf(await pictureOf(canvas), COLORS.error, 30).length).toBeGreaterThan(20);
  });

  await test.step('a blend has its source, destination and weight', async () => {
    const { camera } = await visit(({ blendWeight = 0 }) => blendWeight > 0.4 && blendWeight < 0.6);
    await expect(row('Cameras', String(camera.blendFrom))).toContainText('blends out');
    await expect(row('Cameras', String(camera.blendTo))).toContainText('blends in');
    await expectDrawn(canvas).toContain(
      `${camera.blendFrom} → ${camera.blendTo}, ${(100 * Number(camera.blendWeight)).toFixed(0)}%`,
    );
  });

  await test.step('shake, and the steps of the stages', async () => {
    await visit(({ shakePosition }) => shakePosition?.some(Boolean));
    expect(await pixelsOfLayer(page, 'Shake')).toBeGreaterThan(60);
    await visit(
      ({ position, desiredPosition = position, name }) =>
        name === 'follow' && Math.hypot(...position.map((part, i) => part - desiredPosition[i])) > 1,
    );
    expect(await pixelsOfLayer(page, 'Stages')).toBeGreaterThan(20);
  });

  await test.step('the whole level has its paths, volumes and bounds', async () => {
    await canvas.press('Shift+F');
    for (const layer of ['Paths', 'Volumes', 'World bounds', 'Whole route'])
      expect(await pixelsOfLayer(page, layer), layer).toBeGreaterThan(30);
    await press(page, '3');
  });

  await test.step('nothing is drawn while nothing changes', async () => {
    await expect
      .poll(async () => {
        const before = await paintsOf(canvas);
        await page.waitForTimeout(600);
        return (await paintsOf(canvas)) - before;
      })
      .toBe(0);
  });

  await test.step('each viewport has a lens, and an orthographic one has its dead zone', async () => {
    const { frame } = await visit((_, { cameras = [] }) => cameras.filter(({ viewport }) => viewport).length === 2);
    await expect(panel(page, 'Debug view').getByRole('figure')).toHaveCount(2);
    await page.getByRole('tab', { name: 'Lens' }).click();
    const lenses = panel(page, 'Lens').getByRole('figure');
    for (const { name } of frame.cameras?.filter(({ viewport }) => viewport) ?? []) {
      const lens = lenses.filter({ has: page.getByText(name, { exact: true }) });
      await expect.poll(async () => covered(await pictureOf(lens.locator('canvas')))).toBeGreaterThan(0.3);
    }

    const side = await visit(({ orthoHeight }) => orthoHeight);
    await expect(lenses).toHaveText([new RegExp(`orthographic, ${side.camera.orthoHeight?.toFixed(2)} m`)]);
    const lens = lenses.locator('canvas');
    await expectDrawn(lens).toContain('dead zone');
    const picture = await pictureOf(lens);
    const [x, y, width, height] = side.frame.guides?.[0].rect ?? [];
    const outline = pixelsOf(picture, COLORS.edit, 2);
    expect(Math.max(...outline.map((pixel) => pixel.y)) / picture.height).toBeCloseTo(Number(y) + Number(height), 1);
    const player = middleOf(pixelsOf(picture, COLORS.firstTarget));
    expect(Math.abs(player.x / picture.width - Number(x) - Number(width) / 2)).toBeLessThan(Number(width));
  });

  await test.step('the orientation sphere has the turns of the tower camera', async () => {
    const { camera } = await visit(({ name }) => name === 'tower');
    await page.getByRole('tab', { name: 'Orientation' }).click();
    const [x, y, z, w] = camera.rotation ?? [0, 0, 0, 1];
    const pitch = (Math.asin(2 * (w * x - y * z)) * 180) / Math.PI;
    await expect(panel(page, 'Orientation')).toContainText(`pitch ${pitch.toFixed(1)}°`);
    const sphere = page.getByTestId('orientation-canvas');
    await expectDrawn(sphere).toMatch(/Turn rate[\s\S]*°\/s/);
    const picture = await pictureOf(sphere);
    const trail = SPEED_COLORS.flatMap((color) => pixelsOf(picture, color, 6)).filter(({ x }) => x > picture.width / 4);
    expect(trail.length).toBeGreaterThan(40);
    for (const { x, y } of trail)
      expect(Math.hypot(x - picture.width / 2, y - picture.height / 2)).toBeLessThan(picture.height / 2);
  });
});
