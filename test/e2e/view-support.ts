import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { cursorFrame, expect, panel } from './fixtures';

/** As in the design tokens and the palette. */
export const COLORS = {
  error: '#ff6b6b',
  firstCamera: '#5aa9ff',
  firstTarget: '#e6d27a',
  guide: '#c792ff',
  background: '#14171d',
};

type Watched = HTMLCanvasElement & { texts?: string[]; paints?: number };

/** Makes each canvas keep the text of its last picture, and count its pictures. Call it before the page opens. */
export function watchCanvases(page: Page) {
  return page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { clearRect, fillText } = prototype;
    prototype.clearRect = function (...args) {
      const canvas: Watched = this.canvas;
      Object.assign(canvas, { texts: [], paints: (canvas.paints ?? 0) + 1 });
      clearRect.apply(this, args);
    };
    prototype.fillText = function (...args) {
      (this.canvas as Watched).texts?.push(args[0]);
      fillText.apply(this, args);
    };
  });
}

export const debugCanvas = (page: Page) => page.getByTestId('debug-canvas');
export const textsOf = (canvas: Locator) => canvas.evaluate((element: Watched) => (element.texts ?? []).join('\n'));
export const paintsOf = (canvas: Locator) => canvas.evaluate((element: Watched) => element.paints ?? 0);
export const expectDrawn = (canvas: Locator) => expect.poll(() => textsOf(canvas));

/** A canvas's own pixels, once what has been asked for is drawn. */
export async function pictureOf(canvas: Locator) {
  const url = await canvas.evaluate(async (element: HTMLCanvasElement) => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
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

export function press(page: Page, key: string, times = 1) {
  return page.evaluate(
    ([name, count]) => {
      for (let i = 0; i < count; i++)
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: name, bubbles: true }));
    },
    [key, times] as const,
  );
}

/** Waits until a file has arrived up to its last frame, and leaves the cursor there. */
export async function toEnd(page: Page, lastFrame: number) {
  await debugCanvas(page).waitFor();
  await expect.poll(() => press(page, 'End').then(() => cursorFrame(page))).toBe(lastFrame);
}

export async function seek(page: Page, frame: number) {
  const by = frame - (await cursorFrame(page));
  await press(page, by > 0 ? 'ArrowRight' : 'ArrowLeft', Math.abs(by));
  await expect.poll(() => cursorFrame(page)).toBe(frame);
}

/** How many pixels a layer adds to the picture. */
export async function pixelsOfLayer(page: Page, title: string) {
  const box = panel(page, 'Scene').getByRole('checkbox', { name: title, exact: true });
  const before = await pictureOf(debugCanvas(page));
  await box.evaluate((element: HTMLElement) => element.click());
  const after = await pictureOf(debugCanvas(page));
  await box.evaluate((element: HTMLElement) => element.click());
  return difference(before, after);
}

export async function debugPosition(page: Page) {
  return (await page.getByTestId('debug-position').innerText()).split(', ').map(Number.parseFloat);
}

export function writeLog(folder: string, name: string, messages: object[]) {
  const path = join(folder, `${name}.jsonl`);
  writeFileSync(path, messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  return path;
}
