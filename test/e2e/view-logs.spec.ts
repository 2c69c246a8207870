import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { button, choose, cursorFrame, expect, panel, press, seek, test } from './fixtures';
import { COLORS, covered, difference, middleOf, pictureOf, pixelsOf } from './pictures';
import { writeLog } from './runs';
import { debugCanvas, debugPosition, expectDrawn, pixelsOfLayer, textsOf, toEnd, watchCanvases } from './view-support';

type Numbers = number[];
const LAST = 59;

/** How a game spells what is given here in right-handed, Y-up metres. They are worked out apart from the product's converter. */
const Y_UP = {
  space: {},
  meter: 1,
  way: (v: Numbers) => v,
  size: (v: Numbers) => v,
  turn: (q: Numbers) => q,
  origin: [0, 0, 0],
};
const FAR_AWAY = { ...Y_UP, origin: [4e6, 0, -7e6] };
const Z_UP = {
  ...Y_UP,
  space: { up: 'z', handedness: 'left', forward: 'x', unitsPerMeter: 100 },
  meter: 100,
  way: ([x, y, z]: Numbers) => [-z, x, y],
  size: ([x, y, z]: Numbers) => [z, x, y],
  turn: ([x, y, z, w]: Numbers) => [z, -x, -y, w],
};

const yawed = (angle: number) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

/** A camera that circles a target in a yard, with one of everything. */
function yard({ space, meter, way, size, turn, origin } = Y_UP) {
  const offset = (...v: Numbers) => way(v).map((part) => part * meter);
  const at = (...v: Numbers) => offset(...v.map((part, i) => part + origin[i]));
  const quad = (name: string, corners: Numbers[], more = {}) => ({
    type: 'mesh',
    name,
    positions: corners.flat(),
    indices: [0, 1, 2, 0, 2, 3],
    ...more,
  });
  const frames = Array.from({ length: LAST + 1 }, (_, i) => {
    const angle = (i / LAST) ** 2;
    const position = at(5 * Math.sin(angle), 1, 5 * Math.cos(angle));
    const camera = { name: 'main', position, rotation: turn(yawed(angle)), fov: 50, aspect: 1.5, near: 0.1 * meter };
    const shake = { shakePosition: offset(0.2, 0.1, 0), shakeRotation: turn([0.0998, 0, 0, 0.995]) };
    return {
      type: 'frame',
      time: i / 30,
      cameras: [
        { ...camera, ...shake, desiredPosition: at(5, 2, 1), desiredRotation: turn(yawed(1.3)), lookAt: at(0, 1, 0) },
      ],
      targets: [{ name: 'hero', position: at(0, 1, 0), radius: 0.5 * meter }],
      stages: [
        { camera: 'main', name: 'want', position: at(5, 2, 1) },
        { camera: 'main', name: 'ease', position },
      ],
      rays: [{ name: 'feeler', from: at(0, 1, 0), to: at(-1, 1, 4), hit: 0.7, material: 'oak' }],
      shapes: [
        {
          name: 'crate',
          kind: 'box',
          position: at(-3, 1, 1),
          size: size([1, 2, 0.5]).map((part) => part * meter),
          rotation: turn(yawed(0.4)),
        },
        { name: 'ball', kind: 'sphere', position: at(2, 0.5, -2), radius: 0.5 * meter },
        { name: 'post', kind: 'capsule', position: at(0, 1, 4), height: meter, radius: 0.3 * meter, layer: 'volume' },
        {
          name: 'pipe',
          kind: 'cylinder',
          position: at(3, 0, -1),
          to: at(4, 1, -1),
          radius: 0.3 * meter,
          layer: 'volume',
        },
        {
          name: 'limit',
          kind: 'plane',
          position: at(-2, 1, 4),
          normal: way([1, 0, 0]),
          radius: meter,
          layer: 'surface',
        },
        { name: 'axis', kind: 'line', position: at(1, 0, 1), to: at(1, 2, 2), layer: 'note' },
        { name: 'sign', kind: 'label', position: at(2, 0, 4), text: '<b>keep out</b>', layer: 'note' },
      ],
      controlFrames: [{ name: 'move', position: at(0, 0, 0), forward: way([0, 0, -1]) }],
      inputs: [{ name: 'move', x: 1, y: 0.3 }],
      transforms:
        i === 0 || i === 20
          ? [{ name: 'door', position: at(i / 10 - 2, 0, -2), rotation: turn(yawed(0.3)) }]
          : undefined,
    };
  });
  return [
    { type: 'hello', name: 'yard', space },
    quad('floor', [at(-8, 0, -8), at(8, 0, -8), at(8, 0, 8), at(-8, 0, 8)], { material: 'stone' }),
    quad('hedge', [at(-4, 0, -3), at(-4, 0, 2), at(-4, 2, 2), at(-4, 2, -3)], { blocksCamera: false }),
    quad('door', [offset(0, 0, 0), offset(1.5, 0, 0), offset(1.5, 2, 0), offset(0, 2, 0)]),
    { type: 'path', name: 'rail', points: [at(-2, 2, -1), at(1, 3, -2), at(4, 2, -1)] },
    ...frames,
  ];
}

test.beforeEach(({ page }) => watchCanvases(page));

test('other axes, other units and a far origin draw the same picture', async ({ page, serve, folder }) => {
  test.slow();
  const pictures: PNG[][] = [];
  const places: Numbers[] = [];
  for (const [i, game] of [Y_UP, Z_UP, FAR_AWAY].entries()) {
    await serve(writeLog(folder, `yard-${i}`, yard(game)));
    await toEnd(page, LAST);
    if (i === 0) {
      await expectDrawn(debugCanvas(page)).toContain('feeler: oak');
      expect(await textsOf(debugCanvas(page))).toContain('<b>keep out</b>');
      for (const layer of ['Collision shapes', 'Volumes', 'Surfaces', 'Notes', 'Paths', 'Shake', 'Stages'])
        expect(await pixelsOfLayer(page, layer), layer).toBeGreaterThan(50);
    }
    // Labels and the axes in the corner are in the game's own numbers, and so differ.
    await panel(page, 'Scene').getByRole('checkbox', { name: 'Labels' }).uncheck();
    await panel(page, 'Scene').getByRole('checkbox', { name: 'Findings' }).uncheck();
    const main = await pictureOf(debugCanvas(page));
    for (let y = 0; y < 60; y++) main.data.fill(0, 4 * ((y + 1) * main.width - 60), 4 * (y + 1) * main.width);
    pictures.push([main, await pictureOf(page.getByTestId('lens-canvas'))]);
    places.push(await debugPosition(page));
  }
  const [yUp, ...twins] = pictures;
  for (const [view, picture] of yUp.entries()) {
    expect(covered(picture)).toBeGreaterThan(0.25);
    for (const twin of twins) expect(difference(picture, twin[view])).toBeLessThan(40);
  }
  for (const [i, part] of Z_UP.way(places[0]).entries()) expect(places[1][i] / 100).toBeCloseTo(part, 1);
});

test('the debug camera and its tools', async ({ page, serve, folder, context }) => {
  test.slow();
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await serve(writeLog(folder, 'yard', yard(Z_UP)));
  await toEnd(page, LAST);
  const canvas = debugCanvas(page);
  const scene = panel(page, 'Scene');
  const find = async (color: string) => middleOf(pixelsOf(await pictureOf(canvas), color, 6));
  const reading = page.getByTestId('tool-reading');
  await scene.getByRole('checkbox', { name: 'Labels' }).uncheck();
  await scene.getByRole('checkbox', { name: 'Findings' }).uncheck();

  await test.step('a click selects, and a hidden thing is not drawn', async () => {
    await canvas.click({ position: await find(COLORS.firstTarget) });
    await expect(button(scene, 'hero')).toHaveAttribute('aria-pressed', 'true');
    await scene.getByRole('switch', { name: 'Draw hero' }).click();
    expect(pixelsOf(await pictureOf(canvas), COLORS.firstTarget, 6)).toEqual([]);
    await scene.getByRole('switch', { name: 'Draw hero' }).click();
  });

  const { width, height } = await pictureOf(canvas);
  const center = { x: width / 2, y: height / 2 };
  await test.step('frame the selection from the top, and copy that pose', async () => {
    for (const key of ['1', 'f', '4', 'c']) await press(page, key);
    await expect(page.getByText('Copied the debug camera')).toBeVisible();
    const { position, orthoHeight } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
    expect(position.slice(0, 2)).toEqual([0, 0]);
    await expect.poll(() => debugPosition(page)).toEqual([0, 0, Math.round(position[2])]);

    await press(page, 'u');
    await canvas.click({ position: center });
    await expect(reading).toContainText(/floor.*stone, blocks camera and sight.* 0 cm/);
    await expect(reading).toContainText('0.00, 0.00, 1.00');

    await press(page, 'm');
    await canvas.click({ position: center });
    await canvas.click({ position: { x: center.x + 100, y: center.y } });
    await expect(reading).toContainText('Rise-100 cm');
    const level = Number(/Level(\d+) cm/.exec(String(await reading.textContent()))?.[1]);
    expect(level / ((100 * orthoHeight) / height)).toBeCloseTo(1, 1);
    await press(page, 'Escape');
    await expect(reading).toBeHidden();
  });

  await test.step('a mesh stays where its last transform put it', async () => {
    await scene.getByRole('searchbox').fill('door');
    await expect(button(scene, 'hero')).toBeHidden();
    for (const [frame, right] of [
      [10, -200],
      [50, 0],
      [19, -200],
    ]) {
      await seek(page, frame);
      await button(scene, 'door').dblclick();
      await expect.poll(async () => (await debugPosition(page))[1]).toBe(Math.round(right + 75 * Math.cos(0.3)));
    }
  });

  await test.step('orbit, zoom and fly', async () => {
    await press(page, '6');
    for (const move of [
      () => canvas.dragTo(canvas, { sourcePosition: center, targetPosition: { x: center.x + 90, y: center.y } }),
      () => page.mouse.wheel(0, 300),
      () => canvas.press('w'),
    ]) {
      const before = await pictureOf(canvas);
      await move();
      await expect.poll(async () => difference(before, await pictureOf(canvas))).toBeGreaterThan(500);
    }
    await expect(button(page, 'Fly')).toHaveAttribute('aria-pressed', 'true');
  });

  await test.step('the view outlasts its panel, and saves as a picture', async () => {
    const before = await pictureOf(canvas);
    await page.getByRole('tab', { name: 'Orientation' }).click();
    await expect(canvas).toBeHidden();
    await page.getByRole('tab', { name: 'Debug view' }).click();
    await expect.poll(async () => difference(before, await pictureOf(canvas))).toBeLessThan(40);
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'View', 'Save a picture')]);
    const saved = PNG.sync.read(readFileSync(await download.path()));
    expect(Math.abs(saved.width - 2 * width)).toBeLessThan(2);
    expect(covered(saved)).toBeCloseTo(covered(before), 1);
  });
});

test('missing fields hide their drawings, and a NaN pose is marked', async ({ page, serve, folder }) => {
  const frames = Array.from({ length: LAST + 1 }, (_, i) => ({
    type: 'frame',
    time: i / 30,
    cameras: [{ name: 'hand', position: [i === 30 ? 'NaN' : 0.15 * Math.cos(i / 15), 1.4, 0.15 * Math.sin(i / 15)] }],
    shapes: ['sphere', 'box', 'capsule', 'plane', 'line', 'torus'].map((kind) => ({
      name: kind,
      kind,
      position: [0, 1.4, 0],
    })),
  }));
  await serve(writeLog(folder, 'bare', frames));
  await toEnd(page, LAST);
  const canvas = debugCanvas(page);
  await expectDrawn(canvas).toMatch(/^hand$[\s\S]*^0.5 m\/s$/m);
  expect(Math.hypot(...(await debugPosition(page)).map((part, i) => part - [0, 1.4, 0][i]))).toBeLessThan(1);
  expect(await pixelsOfLayer(page, 'Breadcrumbs')).toBeGreaterThan(300);
  expect(await pixelsOfLayer(page, 'Collision shapes')).toBe(0);
  await expect(page.getByTestId('lens-canvas')).toHaveCount(0);

  // The finding's marker is the only red here, and a click on it goes to the frame.
  await expect.poll(async () => pixelsOf(await pictureOf(canvas), '#d05a5b', 10).length).toBeGreaterThan(20);
  await canvas.click({ position: middleOf(pixelsOf(await pictureOf(canvas), '#d05a5b', 10)) });
  await expect.poll(() => cursorFrame(page)).toBe(30);
  await expectDrawn(canvas).toContain('invalid-transform');
  await expectDrawn(canvas).toContain('hand: invalid pose');
  await expect(page.getByText('Invalid pose in this frame: hand')).toBeVisible();
  expect((await debugPosition(page)).every(Number.isFinite)).toBe(true);
  expect(await pixelsOfLayer(page, 'Breadcrumbs')).toBeGreaterThan(150);

  await page.getByRole('tab', { name: 'Orientation' }).click();
  await expect(panel(page, 'Orientation')).toContainText('no camera with a rotation');
});

/** Runs some code before the viewer's scripts, but for the one that dials the hub. An init script would reach no worker. */
async function prefaceScripts(page: Page, code: string) {
  await page.route(/assets\/(?!timeline-worker).*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${code};${await response.text()}` });
  });
}

test('the level comes back after a lost context', async ({ page, serve, folder }) => {
  await prefaceScripts(
    page,
    `{ const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      self.loser = this.getExtension('WEBGL_lose_context');
      clear.call(this, mask);
    } }`,
  );
  await serve(writeLog(folder, 'yard', yard()));
  await toEnd(page, LAST);
  const coverage = async () => covered(await pictureOf(debugCanvas(page)));
  const inWorkers = (code: string) => Promise.all(page.workers().map((worker) => worker.evaluate(code)));
  await expect.poll(coverage).toBeGreaterThan(0.4);
  await inWorkers('self.loser?.loseContext()');
  await expect(page.getByText('The graphics context was lost')).toBeVisible();
  expect(await coverage()).toBeLessThan(0.2);
  await inWorkers('self.loser?.restoreContext()');
  await expect.poll(coverage).toBeGreaterThan(0.4);
});

test('with no WebGL it says so, and draws all but the level', async ({ page, serve, folder }) => {
  await prefaceScripts(page, 'OffscreenCanvas.prototype.getContext = () => null');
  await serve(writeLog(folder, 'yard', yard()));
  await expect(page.getByText('WebGL is not available here')).toBeVisible();
  await expect
    .poll(async () => pixelsOf(await pictureOf(debugCanvas(page)), COLORS.firstCamera).length)
    .toBeGreaterThan(50);
});
