import type { Locator, Page } from '@playwright/test';
import { cursorFrame, expect, panel, press } from './fixtures';
import { difference, pictureOf } from './pictures';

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

/** Waits until a file has arrived up to its last frame, and leaves the cursor there. */
export async function toEnd(page: Page, lastFrame: number) {
  await debugCanvas(page).waitFor();
  await expect.poll(() => press(page, 'End').then(() => cursorFrame(page))).toBe(lastFrame);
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
