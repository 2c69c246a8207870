import { ease } from 'camscope/curves';
import type { State } from '../game/state';
import type { Tick } from '../game/tick';
import { clamp } from '../math/damping';
import { overridesOf } from './hints';
import type { Shot } from './rig';
import { mainShot } from './state';

/** Gives each view a rectangle and a camera. */

/** From 0 to 1, measured from the top left of the screen. */
export type Rect = [x: number, y: number, width: number, height: number];

export interface View {
  shot: Shot;
  rect: Rect;
}

const SLIDE_SECONDS = 0.6;
const BAR_HEIGHT = 0.11;
const INSET_SIZE = 0.26;

export function updateViewports({ dt, state }: Tick): void {
  const wanted = overridesOf(state);
  for (const part of ['letterbox', 'inset'] as const) {
    state.viewports[part] = clamp(state.viewports[part] + (wanted[part] ? dt : -dt) / SLIDE_SECONDS, 0, 1);
  }
}

export function viewsOf({ cameras, viewports }: State): { main?: View; inset?: View } {
  const shot = mainShot(cameras);
  const closeUp = cameras.rigs['close-up'];
  const bar = BAR_HEIGHT * ease('in-out', viewports.letterbox);
  const size = INSET_SIZE * ease('out', viewports.inset);
  return {
    main: shot && { shot, rect: [0, bar, 1, 1 - 2 * bar] },
    inset:
      closeUp && closeUp !== shot && size > 0 ? { shot: closeUp, rect: [0.98 - size, 0.03, size, size] } : undefined,
  };
}

export const aspectOf = ([, , width, height]: Rect, screenAspect: number): number => (screenAspect * width) / height;
