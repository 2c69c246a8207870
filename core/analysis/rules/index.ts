import type { RuleName } from '../catalogue';
import type { FrameRule, ViewRule } from '../rule';
import { failSafe } from './fail-safe';
import { fastTurn } from './fast-turn';
import { fovSnap } from './fov-snap';
import { hintThrash } from './hint-thrash';
import { invalidTransform } from './invalid-transform';
import { occluded } from './occluded';
import { offScreen } from './off-screen';
import { overBudget } from './over-budget';
import { pop } from './pop';
import { timeStep } from './time-step';
import { tooFar } from './too-far';

export const FRAME_RULES: { [R in RuleName]?: FrameRule<R> } = {
  'fail-safe': failSafe,
  'hint-thrash': hintThrash,
  'invalid-transform': invalidTransform,
  'over-budget': overBudget,
  'time-step': timeStep,
};

export const VIEW_RULES: { [R in RuleName]?: ViewRule<R> } = {
  'fast-turn': fastTurn,
  'fov-snap': fovSnap,
  occluded,
  'off-screen': offScreen,
  pop,
  'too-far': tooFar,
};
