import type { ForEachRule, RuleName } from '../catalogue';

import type { Ticks } from '../signals/traits';

type Nothing = Record<never, never>;

/** The stage that moved the camera, where stages are recorded. */
interface Staged {
  stage?: string;
}

interface OfAnyJump {
  edit: Staged & { path: string; value: unknown };
  hint: Staged & { hint: string; won: boolean };
  blend: Staged & { change: 'began' | 'was interrupted' | 'ended' };
  stage: { stage: string };
}

interface OfTheLevel {
  'no-collision': Nothing;
  'slow-pull-in': { ray: string };
}

interface OfTheHorizon {
  'unclamped-pitch': Nothing;
  parent: { parent: string };
  /** The game's own name for the axis that the camera keeps level to. Absent when it is the camera's axes that are off. */
  'wrong-axes': { up?: string };
}

/** For each rule, the kinds of cause and the evidence for each. Numbers are in SI units or degrees. */
export type Causes = ForEachRule<{
  'invalid-transform': {
    'bad-dt': { dt: number };
    target: { target: string };
    stage: { stage: string };
    'zero-vector': Nothing;
  };
  'time-step': { 'idle-time': Nothing; stall: Nothing; milliseconds: Nothing };
  'hint-thrash': { 'equal-priority': { priority: number } };
  'slide-in': { origin: Nothing; teleport: { target: string } };
  twist: OfTheHorizon & { pole: { angleFromPole: number; way: 'up' | 'down' } };
  'long-way': { seam: Nothing };
  'frame-rate-dependent': {
    'per-frame-smoothing': { share: number; shortestHalfLife: number; longestHalfLife: number };
    'per-frame-step': { stepAngle?: number; stepLength?: number };
    'input-times-dt': Nothing;
  };
  oscillation: {
    underdamped: { dampingRatio: number };
    gain: { gainTimesDt: number; dt: number };
    unstable: { growth: number; gainTimesDt?: number };
    collision: { ray?: string };
    'stepped-probe': { stepLength: number };
  };
  clipping: OfTheLevel & {
    'near-plane': { near: number; nearThatFits?: number; cornerReach: number };
    'probe-off': { boom: number };
    'probe-misses': { cornerReach: number };
    'probe-too-small': { cornerReach: number };
    collision: { ray: string };
    'too-close': { targetDistance: number };
    'first-person': Nothing;
  };
  'out-of-world': { 'probe-off': { boom: number }; 'inside-solid': { movedIn: boolean }; target: { target: string } };
  drift: { shake: { bursts: number } };
  unresponsive: Nothing;
  pop: OfAnyJump & {
    /** The boom grew as its ray cleared, or shrank as it hit. */
    collision: Staged & { ray?: string; material?: string; boomChange: number };
    target: Staged & { target: string; targetJump?: number };
    aid: Staged & { aid: string; what: 'force' | 'weights' };
    teleport: { target?: string };
    goal: Nothing;
    stair: Nothing;
    'target-clock': Nothing;
    'update-order': Nothing;
    'uneven-dt': Nothing;
    'input-spike': Nothing;
  };
  jitter: {
    'target-clock': Ticks;
    'target-shakes': { target: string; targetShake: number };
    'coarse-clock': { clockGrain: number };
    'update-order': { isSteady: boolean };
    'uneven-dt': { who: Mover; shortestDt: number; longestDt: number };
    rounding: { who: Mover; grid: number };
  };
  'fast-turn': { 'close-target': { target: string } };
  'fov-snap': OfAnyJump;
  roll: OfTheHorizon & { accumulated: Nothing; 'euler-order': Nothing };
  occluded: OfTheLevel & { geometry: { blocker: string }; 'rays-miss': { blocker: string } };
  'off-screen': { 'turn-lag': { lagAngle: number }; 'look-at': { lookAtOffset: number } };
  'too-far': { 'slow-follow': { speed: number; lagTime: number }; stuck: Nothing };
  'bad-cut': { 'jump-cut': { leastAngle: number }; 'crossed-line': { subjects: string[] } };
  'control-flip': { cut: Nothing };
  'fail-safe': { reported: { text: string } };
  'over-budget': { 'busy-machine': { slowdown: number } };
}>;

/** A target's name, or nothing for the camera itself. */
export type Mover = string | undefined;

export type CauseOf<R extends RuleName> = {
  [Kind in keyof Causes[R]]: { kind: Kind } & Causes[R][Kind];
}[keyof Causes[R]];

/** A cause that later frames may confirm or refute is asked for again each time that findings are. */
export type Diagnosis<R extends RuleName> = CauseOf<R> | undefined | (() => CauseOf<R> | undefined);

/** An edit, a respawn and a move into the cockpit are meant, and a busy machine is not the game's doing. */
export const ONLY_NOTES: readonly string[] = ['edit', 'teleport', 'first-person', 'busy-machine', 'stall'];
