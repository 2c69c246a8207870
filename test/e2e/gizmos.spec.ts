import { button, cursorFrame, expect, press, test } from './fixtures';
import { ARROW, drag, near, onRing, unrealGame } from './handles';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { debugCanvas, expectDrawn, watchCanvases } from './view-support';

test('each kind of gizmo is moved, resized and turned in the axes and units of the game', async ({ page, serve }) => {
  await watchCanvases(page);
  const scope = unrealGame((await serve()).agentUrl);
  const spot = { at: [0, 0, 100] };
  const ball = { at: [0, 0, 100], radius: 200 };
  const post = { at: [0, 0, 0], radius: 200, height: 400, axis: [0, 0, 1] };
  const limit = { at: [0, 0, 100], normal: [1, 0, 0] };
  const box = { at: [0, 0, 100], size: [300, 400, 200], turn: [0, 0, 0, 1] };
  const cylinder = { kind: 'cylinder', radius: 'radius', height: 'height', axis: 'axis' } as const;
  scope.tune('spot', spot, { at: { gizmo: { kind: 'point' } } });
  scope.tune('ball', ball, { at: { gizmo: { kind: 'sphere', radius: 'radius' } }, radius: { max: 350 } });
  scope.tune('post', post, { at: { gizmo: cylinder }, radius: {}, height: {}, axis: {} });
  scope.tune('limit', limit, { at: { gizmo: { kind: 'plane', normal: 'normal' } }, normal: {} });
  scope.tune('box', box, { at: { gizmo: { kind: 'box', size: 'size', rotation: 'turn' } }, size: {}, turn: {} });
  for (let i = 0; i < 2; i++)
    scope.frame(1 / 60, () => scope.camera('main').pose({ x: 5000, y: 0, z: 100 }, { x: 0, y: 0, z: 0, w: 1 }));
  const canvas = debugCanvas(page);
  /** It gives how far to the right the shape's dot is. */
  const holdFromAbove = async (name: string) => {
    await button(page, `Drag ${name}/at in the view`).click();
    await press(page, '4');
    const picture = await pictureOf(canvas);
    const row = pixelsOf(picture, COLORS.edit).filter(({ y }) => y === picture.height >> 1);
    return row.at(-1)?.x - 3 - picture.width / 2;
  };
  try {
    await expect.poll(() => cursorFrame(page)).toBe(1);
    await test.step('a point', async () => {
      await holdFromAbove('spot');
      await drag(canvas, [0, -ARROW], [30, -ARROW - 40], () => expectDrawn(canvas).toMatch(/x \+\d+ cm/));
      await expect.poll(() => spot.at[0]).toBeGreaterThan(50);
      expect(spot.at.slice(1)).toEqual([0, 100]);
      const [far] = spot.at;
      await drag(canvas, [0, -40], [-40, 0]);
      await expect.poll(() => spot.at).toEqual(near(1, 0, -far, 100));
      await drag(canvas, [-40, 0], [40, 0], async () => {
        await expect.poll(() => spot.at).toEqual(near(1, 0, far, 100));
        await page.keyboard.press('Escape');
      });
      await expect.poll(() => spot.at).toEqual(near(1, 0, -far, 100));
    });

    await test.step('a sphere, up to its limit', async () => {
      const dot = await holdFromAbove('ball');
      await drag(canvas, [dot, 0], [1.5 * dot, 0]);
      await expect.poll(() => [ball.radius]).toEqual(near(5, 300));
      await drag(canvas, [-1.5 * dot, 0], [-2.2 * dot, 0]);
      await expect.poll(() => ball.radius).toBe(350);
    });

    await test.step('a cylinder', async () => {
      const dot = await holdFromAbove('post');
      await drag(canvas, [dot, 0], [1.5 * dot, 0]);
      await expect.poll(() => [post.radius]).toEqual(near(5, 300));
      // From the side, the middle of its height is in the middle of the picture.
      await press(page, '5');
      await drag(canvas, [0, -dot], [0, -0.5 * dot]);
      await expect.poll(() => [post.height]).toEqual(near(5, 300));
      const atBase = ([x, y]: number[]) => [x, y + dot];
      await drag(canvas, atBase(onRing(-45)), atBase(onRing(45)));
      await expect.poll(() => post.axis.map(Math.abs).toSorted()).toEqual(near(0.05, 0, 0, 1));
      expect([post.axis[2]]).toEqual(near(0.05, 0));
    });

    await test.step('a plane, with snapping', async () => {
      await holdFromAbove('limit');
      await page.keyboard.down('Control');
      await drag(canvas, onRing(-45), onRing(40), () => expectDrawn(canvas).toContain('turn 90.0°'));
      await page.keyboard.up('Control');
      await expect.poll(() => limit.normal).toEqual([0, 1, 0]);
    });

    await test.step('a box that has been turned', async () => {
      const dot = await holdFromAbove('box');
      await drag(canvas, onRing(-45), onRing(45));
      await expect.poll(() => box.turn).toEqual(near(0.02, 0, 0, Math.SQRT1_2, Math.SQRT1_2));
      // Its own y now points down the picture. The face across from the one that is pulled stays.
      await drag(canvas, [0, -dot], [0, -1.5 * dot]);
      await expect.poll(() => box).toMatchObject({ size: near(5, 300, 500, 200), at: near(5, 50, 0, 100) });
    });
  } finally {
    await scope.close(0);
  }
});
