import { expect, type Locator } from '@playwright/test';
import { PNG } from 'pngjs';

/** As in the design tokens and the palette. */
export const COLORS = {
  error: '#ff6b6b',
  firstCamera: '#5aa9ff',
  firstTarget: '#e6d27a',
  edit: '#c792ff',
  second: '#f4c6ff',
  background: '#14171d',
};

/** A canvas's own pixels, once what has been asked for is drawn. */
export async function pictureOf(canvas: Locator) {
  const url = await canvas.evaluate(async (element: HTMLCanvasElement) => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    while (element.ariaBusy === 'true') await new Promise(requestAnimationFrame);
    return element.toDataURL();
  });
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
}

export function pixelsOf({ data, width }: PNG, color: string, tolerance = 14) {
  const wanted = Buffer.from(color.slice(1), 'hex');
  const found: { x: number; y: number }[] = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] > 200 && wanted.every((part, k) => Math.abs(data[i + k] - part) <= tolerance))
      found.push({ x: (i / 4) % width, y: Math.floor(i / 4 / width) });
  }
  return found;
}

export function middleOf(pixels: { x: number; y: number }[]) {
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  return { x: median(pixels.map(({ x }) => x)), y: median(pixels.map(({ y }) => y)) };
}

/** How many pixels differ visibly. */
export function difference(a: PNG, b: PNG, threshold = 10) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4)
    if ([0, 1, 2].some((k) => Math.abs(a.data[i + k] - b.data[i + k]) > threshold)) count++;
  return count;
}

/** The part of a picture that is not background. */
export function covered(picture: PNG) {
  return 1 - pixelsOf(picture, COLORS.background, 4).length / (picture.width * picture.height);
}

/** A picture of an element, once two in a row are the same. */
export async function settledPicture(element: Locator): Promise<PNG> {
  let last = await element.screenshot();
  await expect
    .poll(async () => {
      const before = last;
      last = await element.screenshot();
      return last.equals(before);
    })
    .toBe(true);
  return PNG.sync.read(last);
}

/** For each column, how many of its pixels have about this colour. */
export function columnsWith(picture: PNG, color: string): number[] {
  const columns = new Array(picture.width).fill(0);
  for (const { x } of pixelsOf(picture, color, 39)) columns[x]++;
  return columns;
}
