import type { PNG } from 'pngjs';
import { expect, panel, seek, test } from './fixtures';
import { COLORS, middleOf, pictureOf, pixelsOf } from './pictures';
import { writeLog } from './runs';
import { debugCanvas, expectDrawn, toEnd, watchCanvases } from './view-support';

/** Camera `a` has the hero left of its middle, and `b` has the hero on the right. */
const shot = (name: string, x: number, more = {}) => ({
  name,
  position: [x, 0, 6],
  rotation: [0, 0, 0, 1],
  fov: 60,
  ...more,
});
const both = (viewport?: number[]) => [shot('a', 3), shot('b', -3, { active: true, viewport })];
const change = (kind: string, progress?: number, more = {}) => [{ kind, from: 'a', to: 'b', progress, ...more }];

const FRAMES = [
  { cameras: [shot('a', 3)] },
  { cameras: both(), transitions: change('cross-fade', 0.4) },
  { cameras: both(), transitions: change('wipe', 0.25) },
  { cameras: both(), transitions: change('wipe', 0.25, { angle: 270 }) },
  { cameras: both(), transitions: change('iris', 0.3) },
  { cameras: both([0.5, 0.5, 0.4, 0.4]), transitions: change('morph', 0.4) },
  { cameras: both(), transitions: change('overlap') },
  { cameras: [shot('a', 3)] },
  { cameras: [shot('a', -3)], transitions: change('cross-fade', 0.95, { to: 'a' }) },
  { cameras: [shot('a', -3)] },
];

/** From 0 to 1, at each of some places that are given from 0 to 1. */
const opacities = ({ data, width, height }: PNG, ...places: number[][]) =>
  places.map(([x, y]) =>
    Number((data[4 * (Math.floor(y * height) * width + Math.floor(x * width)) + 3] / 255).toFixed(1)),
  );
const heroAcross = (picture: PNG) => middleOf(pixelsOf(picture, COLORS.firstTarget)).x / picture.width;

test('a transition has a lane, and the Lens panel mixes its two pictures', async ({ page, serve, folder }) => {
  await watchCanvases(page);
  const targets = [{ name: 'hero', position: [0, 0, 0], radius: 0.5 }];
  const frames = FRAMES.map((each, frame) => ({ type: 'frame', frame, time: frame / 10, targets, ...each }));
  await serve(writeLog(folder, 'transitions', frames));
  await toEnd(page, FRAMES.length - 1);
  await seek(page, 1);
  await expect(page.getByRole('listitem', { name: 'Transition: cross-fade: a → b' })).toBeAttached();
  await expectDrawn(page.getByTestId('lanes')).toContain('wipe: a → b');
  await expectDrawn(debugCanvas(page)).toContain('cross-fade: a → b, 40%');
  await expect(panel(page, 'Debug view').getByRole('figure')).toHaveText(['cross-fade: a → b, 40%']);

  await page.getByRole('tab', { name: 'Lens' }).click();
  const figures = panel(page, 'Lens').getByRole('figure');
  async function sheetsAt(frame: number, caption: string) {
    await seek(page, frame);
    await expect(figures.first()).toHaveText(caption);
    const sheet = (layer: string) => pictureOf(figures.getByTestId(`${layer}-transition-canvas`));
    return { lower: await sheet('lower'), upper: await sheet('upper') };
  }
  const fade = await sheetsAt(1, 'cross-fade: a → b, 40%');
  await expect(figures).toHaveCount(3);
  expect(opacities(fade.upper, [0.1, 0.1], [0.9, 0.9])).toEqual([0.4, 0.4]);
  expect(heroAcross(fade.lower)).toBeLessThan(0.35);
  expect(opacities((await sheetsAt(2, 'wipe: a → b, 25%')).upper, [0.22, 0.5], [0.28, 0.5])).toEqual([1, 0]);
  expect(opacities((await sheetsAt(3, 'wipe: a → b, 25%')).upper, [0.5, 0.8], [0.1, 0.7])).toEqual([1, 0]);
  expect(opacities((await sheetsAt(4, 'iris: a → b, 30%')).upper, [0.65, 0.5], [0.7, 0.5])).toEqual([1, 0]);

  const morph = await sheetsAt(5, 'morph: a → b, 40%');
  expect(opacities(morph.upper, [0.55, 0.55], [0.85, 0.85], [0.45, 0.7], [0.95, 0.7])).toEqual([1, 1, 0, 0]);
  expect(heroAcross(morph.upper)).toBeCloseTo(0.8, 1);

  // Nothing says how these two were mixed.
  await seek(page, 6);
  await expect(figures).toHaveText([/^b/, /^a/]);

  const overStill = await sheetsAt(8, 'cross-fade: a → a, 95%');
  expect(heroAcross(overStill.lower)).toBeLessThan(0.35);
  expect(heroAcross(overStill.upper)).toBeGreaterThan(0.65);
});
