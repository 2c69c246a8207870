import type { RuleName } from '../catalogue';
import { badCut } from './bad-cut';
import { clipping } from './clipping';
import { controlFlip } from './control-flip';
import type { FrameDetector, ViewDetector } from './detector';
import { drift } from './drift';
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
import { slideIn } from './slide-in';
import { timeStep } from './time-step';
import { tooFar } from './too-far';
import { twist } from './twist';
import { unresponsive } from './unresponsive';

export const FRAME_DETECTORS: { [R in RuleName]?: FrameDetector<R> } = {
  'bad-cut': badCut,
  'control-flip': controlFlip,
  'fail-safe': failSafe,
  'hint-thrash': hintThrash,
  'invalid-transform': invalidTransform,
  'over-budget': overBudget,
  'time-step': timeStep,
};

export const VIEW_DETECTORS: { [R in RuleName]?: ViewDetector<R> } = {
  clipping,
  drift,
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
  'slide-in': slideIn,
  'too-far': tooFar,
  twist,
  unresponsive,
};
