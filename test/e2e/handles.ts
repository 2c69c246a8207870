import type { Locator } from '@playwright/test';
import { connect } from '../../agent/node';
import { expect } from './fixtures';

/** A game in Unreal's space. From above, its x is up the picture and its y is to the right. */
export const UNREAL = { up: 'z', forward: 'x', handedness: 'left', unitsPerMeter: 100 } as const;

export const unrealGame = (url: string) => connect({ name: 'unreal', url, simulated: true, space: UNREAL });

/** The radius of a turn ring, and a place on an arrow that is clear of the rings. */
export const RING = 46;
export const ARROW = 64;

/** A place on a ring that is seen face on, in degrees clockwise from the top. */
export const onRing = (degrees: number) =>
  [Math.sin, (a) => -Math.cos(a)].map((part) => RING * part((degrees * Math.PI) / 180));

export const near = (within: number, ...parts: number[]) =>
  parts.map((part) => expect.closeTo(part, -Math.log10(2 * within)));

/** Between two places, in pixels right of and below the middle of an element. `meanwhile` runs before it lets go. */
export async function drag(element: Locator, from: number[], to: number[], meanwhile?: () => Promise<unknown>) {
  const { mouse } = element.page();
  const { x, y, width, height } = await element.boundingBox();
  await mouse.move(x + width / 2 + from[0], y + height / 2 + from[1]);
  await mouse.down();
  await mouse.move(x + width / 2 + to[0], y + height / 2 + to[1], { steps: 2 });
  await meanwhile?.();
  await mouse.up();
}
