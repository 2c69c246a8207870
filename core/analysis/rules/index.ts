import type { RuleName } from '../catalogue';
import type { FrameRule, ViewRule } from '../rule';
import { badCut } from './bad-cut';
import { clipping } from './clipping';
import { controlFlip } from './control-flip';
import { failSafe } from './fail-safe';
import { fastTurn } from './fast-turn';
import { fovSnap } from './fov-snap';
import { frameRateDependent } from './frame-rate-dependent';
import { hintThrash } from './hint-thrash';
import { invalidTransform } from './invalid-transform';
import { jitter } from './jitter';
import { longWay } from './long-way';
import { occluded } from './occluded';
import { offScreen } from './off-screen';
import { oscillation } from './oscillation';
import { outOfWorld } from './out-of-world';
import { overBudget } from './over-budget';
import { pop } from './pop';
import { roll } from './roll';
import { timeStep } from './time-step';
import { tooFar } from './too-far';
import { twist } from './twist';

export const FRAME_RULES: { [R in RuleName]?: FrameRule<R> } = {
  'bad-cut': badCut,
  'control-flip': controlFlip,
  'fail-safe': failSafe,
  'hint-thrash': hintThrash,
  'invalid-transform': invalidTransform,
  'over-budget': overBudget,
  'time-step': timeStep,
};

export const VIEW_RULES: { [R in RuleName]?: ViewRule<R> } = {
  clipping,
  'fast-turn': fastTurn,
  'fov-snap': fovSnap,
  'frame-rate-dependent': frameRateDependent,
  jitter,
  'long-way': longWay,
  occluded,
  'off-screen': offScreen,
  oscillation,
  'out-of-world': outOfWorld,
  pop,
  roll,
  'too-far': tooFar,
  twist,
};
