import { ease } from 'camscope/curves';
import type { State } from '../game/state';
import type { Tick } from '../game/tick';
import { clamp } from '../math/damping';
import { overridesOf } from './hints';
import type { Shot } from './rig';
import { mainShot } from './state';
import { progressOf } from './transitions';

/** Gives each view a rectangle and a camera. */

/** From 0 to 1, measured from the top left of the screen. */
export type Rect = [x: number, y: number, width: number, height: number];

export interface View {
  shot: Shot;
  rect: Rect;
}

export interface Views {
  main?: View;
  inset?: View;
  /** In a transition, what `main` takes the place of. It is drawn first. */
  outgoing?: View;
}

const SLIDE_SECONDS = 0.6;
const BAR_HEIGHT = 0.11;
const INSET_SIZE = 0.26;
const MORPH_START: Rect = [0.85, 0.75, 0.04, 0.06];

export function updateViewports({ dt, state }: Tick): void {
  const wanted = overridesOf(state);
  for (const part of ['letterbox', 'inset'] as const) {
    state.viewports[part] = clamp(state.viewports[part] + (wanted[part] ? dt : -dt) / SLIDE_SECONDS, 0, 1);
  }
}

export function viewsOf({ cameras, viewports }: State): Views {
  const { transition, rigs } = cameras;
  const shot = mainShot(cameras);
  const closeUp = rigs['close-up'];
  const left = transition && rigs[transition.from];
  const bar = BAR_HEIGHT * ease('in-out', viewports.letterbox);
  const whole: Rect = [0, bar, 1, 1 - 2 * bar];
  const size = INSET_SIZE * ease('out', viewports.inset);
  const hasInset = closeUp && closeUp !== shot && closeUp !== left && size > 0;
  return {
    main: shot && {
      shot,
      rect: transition?.kind === 'morph' ? mixed(MORPH_START, whole, progressOf(transition)) : whole,
    },
    inset: hasInset ? { shot: closeUp, rect: [0.98 - size, 0.03, size, size] } : undefined,
    outgoing: left && { shot: left, rect: whole },
  };
}

const mixed = (a: Rect, b: Rect, weight: number): Rect => a.map((part, i) => part + (b[i] - part) * weight) as Rect;

export const aspectOf = ([, , width, height]: Rect, screenAspect: number): number => (screenAspect * width) / height;
