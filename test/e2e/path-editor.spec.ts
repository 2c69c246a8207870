import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CameraPathData, createCameraPath } from '../../core/curves';
import { changeOfMotion } from '../../core/editing/change';
import { rotate } from '../../core/math/quaternion';
import { SpaceConverter } from '../../core/space';
import { TestGltf } from '../support/gltf';
import { button, choose, cursorFrame, enter, expect, field, panel, press, test } from './fixtures';
import { drag, near, onRing, RING, UNREAL, unrealGame } from './handles';
import { debugCanvas } from './view-support';

const key = (x: number, y: number, fov = 50) => ({ position: [x, y, 200], rotation: [0, 0, 0, 1], fov });
const pathOf = (...keys) => ({ version: 1, duration: 4, keys }) as CameraPathData;

/** For three seconds, the camera runs along y, stands for the middle second, and runs on along x. */
async function openEditor(
  page,
  serve,
  paths: Record<string, CameraPathData>,
  cameraPath: (data) => unknown = createCameraPath,
) {
  const scope = unrealGame((await serve()).agentUrl);
  scope.tune('paths', paths, { intro: { cameraPath } });
  const run = (seconds: number) => 200 * (1 - Math.cos(Math.PI * Math.max(0, Math.min(1, seconds))));
  for (let i = 0; i <= 90; i++)
    scope.frame(1 / 30, () =>
      scope.camera('main').pose({ x: 3000 + run(i / 30 - 2), y: run(i / 30), z: 170 }, { x: 0, y: 0, z: 0, w: 1 }),
    );
  await expect.poll(() => cursorFrame(page)).toBe(90);
  await button(page, 'Edit paths/intro').click();
  return { scope, editor: panel(page, 'Path editor') };
}

test('rings turn a key, and an inserted key changes the shot only once it is moved', async ({ page, serve }) => {
  const paths = { intro: pathOf(key(0, -800), key(0, 0, 30), key(0, 800)) };
  const { scope, editor } = await openEditor(page, serve, paths);
  const canvas = debugCanvas(page);
  const looks = () => rotate(paths.intro.keys[1].rotation, [1, 0, 0]);
  try {
    await button(editor, 'Key 2').click();
    await press(page, '4');
    await drag(canvas, onRing(-45), onRing(45));
    await expect.poll(looks).toEqual(near(0.05, 0, 1, 0));
    await expect.poll(async () => [Number(await field(editor, 'Key yaw').inputValue())]).toEqual(near(3, 90));
    await button(page, 'Undo').click();
    await expect.poll(looks).toEqual([1, 0, 0]);

    // At the key's own height, the yaw ring is a line. Its near side is pulled to the left, which turns it to the right.
    await press(page, '5');
    await drag(canvas, [150, 120], [100, 120]);
    await drag(canvas, [-0.7 * RING, 0], [-0.7 * RING - (RING * Math.PI) / 2, 0]);
    await expect.poll(looks).toEqual(near(0.05, 0, 1, 0));

    const before = paths.intro;
    await drag(editor.getByRole('img', { name: 'Speed over time' }), [0, 0], [-40, 0]);
    await button(editor, 'Insert a key on the path').click();
    await expect.poll(() => paths.intro.keys.length).toBe(4);
    await expect(button(editor, 'Key 2')).toHaveAttribute('aria-pressed', 'true');
    const change = () => Object.values(changeOfMotion(before, paths.intro, new SpaceConverter(UNREAL)));
    expect(change()).toEqual(near(0.001, 0, 0, 0));
    await enter(editor, 'Key z', '300');
    await expect.poll(() => change()[0]).toBeGreaterThan(0.99);

    await choose(page, 'Edit', 'In the path editor', 'Make all keys ordinary');
    await expect(page.getByText(/now an ordinary one\. The shot changes by up to [\d.]+ cm/)).toBeVisible();
    expect(paths.intro.version).toBe(1);
  } finally {
    await scope.close(0);
  }
});

test('keys from a range and from a glTF camera keep their pace, in the space of the game', async ({
  page,
  serve,
  folder,
}) => {
  const paths = { intro: pathOf(key(0, 0)) };
  const { scope, editor } = await openEditor(page, serve, paths);
  const poseAt = (seconds: number) => createCameraPath(paths.intro).poseAt(seconds);
  try {
    for (const name of ['Home', 'i']) await press(page, name);
    await button(editor, 'Take keys from the marked range').click();
    await expect(page.getByText(/Took \d+ keys from the range/)).toBeVisible();
    expect([0.5, 1.1, 1.9, 2.5].map((seconds) => poseAt(seconds).position)).toEqual([
      near(3, 3000, 200, 170),
      near(3, 3000, 400, 170),
      near(3, 3000, 400, 170),
      near(3, 3200, 400, 170),
    ]);
    await button(page, 'Dismiss').click();
    await button(editor, 'Key 2').click();
    await enter(editor, 'Key time', '0.05');
    await expect.poll(() => poseAt(0.05).position).toEqual(near(0.1, ...paths.intro.keys[1].position));
    await editor.getByLabel('Path pace').selectOption('even speed');
    await expect.poll(() => paths.intro.version).toBe(1);

    const gltf = new TestGltf();
    gltf.animate(gltf.camera('idle'), 'translation', 'LINEAR', [0, 2], [0, 0, 0, 1, 0, 0]);
    const dolly = gltf.node('dolly');
    gltf.camera('hero', dolly).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    gltf.animate(dolly, 'translation', 'LINEAR', [0, 0.5, 2], [0, 1, 0, 0, 1, -6, 2, 3, -6]);
    writeFileSync(join(folder, 'shots.glb'), await gltf.glb());
    const chooser = page.waitForEvent('filechooser');
    await button(editor, 'Take keys from a glTF camera…').click();
    await (await chooser).setFiles(join(folder, 'shots.glb'));
    await button(editor, 'hero').click();
    await expect(page.getByText(/Took \d+ keys from hero/)).toBeVisible();
    expect([0.25, 1.25].map((seconds) => poseAt(seconds).position)).toEqual([
      near(4, 300, 0, 100),
      near(4, 600, 100, 200),
    ]);
    // It looks to the left of the way that it sets out.
    expect([...rotate(poseAt(1).rotation, [1, 0, 0]), poseAt(1).fov]).toEqual(near(0.01, 0, -1, 0, 45));
  } finally {
    await scope.close(0);
  }
});

test('a game that plays only version 1 gets ordinary keys, and the person is told what that costs', async ({
  page,
  serve,
}) => {
  const paths = { intro: pathOf(key(0, -800), key(600, 0), key(0, 800)) };
  const { scope, editor } = await openEditor(page, serve, paths, ({ version }) => {
    if (version !== 1) throw new RangeError(`the path has version ${version}, and only 1 is known`);
  });
  try {
    const before = paths.intro;
    await button(editor, 'Insert a key on the path').click();
    const told = await page.getByText(/The shot changes by up to .* only version 1/).innerText();
    expect(paths.intro).toMatchObject({ version: 1, keys: { length: 4 } });
    const { meters } = changeOfMotion(before, paths.intro, new SpaceConverter(UNREAL));
    expect([Number(told.match(/([\d.]+) cm/)[1])]).toEqual(near(0.6, 100 * meters));
    await expect(editor).not.toContainText('Refused');
    await button(page, 'Undo').click();
    await expect.poll(() => paths.intro).toEqual(before);

    for (const name of ['Home', 'i']) await press(page, name);
    await button(editor, 'Take keys from the marked range').click();
    await expect(page.getByText(/Took \d+ keys .* off by more than \d+ cm.* only version 1/)).toBeVisible();
    expect(paths.intro).toMatchObject({ version: 1, duration: 3 });
  } finally {
    await scope.close(0);
  }
});
