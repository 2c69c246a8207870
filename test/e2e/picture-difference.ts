import { expect, type Locator } from '@playwright/test';
import { PNG } from 'pngjs';

/** The part of the pixels that differ visibly. */
export function difference(a: PNG, b: PNG): number {
  expect([b.width, b.height]).toEqual([a.width, a.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 24)) count++;
  }
  return count / (a.width * a.height);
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

/** Where an element has about this colour: the count of such pixels in each of its columns. */
export function columnsWith(picture: PNG, color: string): number[] {
  const wanted = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const columns = new Array(picture.width).fill(0);
  for (let at = 0; at < picture.data.length; at += 4) {
    if (wanted.every((part, channel) => Math.abs(picture.data[at + channel] - part) < 40))
      columns[(at / 4) % picture.width]++;
  }
  return columns;
}
