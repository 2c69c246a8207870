import type { RuleName } from '../analysis/catalogue';
import type { Problem } from '../analysis/finding';

/** Which tunables bear on a problem is told by their names, as engines, libraries and games usually have them. */

const NEAR = /^(cam(era)?)?(near(clip|plane)?|minz|znear)$/;
const DAMPING = /damp|friction|bounc/;
const SMOOTHING = /smooth|(?<!f)lag(?!e)|lerp|inertia|stiff|spring|ease|accel|follow(mult|speed)|half.?life|gain/;
const PROBE = /colli|probe|radius$|margin|padding|ellipsoid|whisker/;
const PULL_IN = /(colli|pull|zoom).*(speed|ease|time|mult|lerp|smooth)|ease(in|out)/;
const DISTANCE = /dist|dis$|radius|boom|arm/;
const PITCH = /polar|pitch|beta|(up|low)limit/;
const SPEED_LIMIT = /max.*speed/;
const TURNING = /(rotat|turn|yaw|swing|azimuth|orbit).*speed|swing|sensi/;
const LENS = /fov|zoom$|orthoheight/;

/** The likeliest first. */
const BY_CAUSE: Record<string, RegExp[]> = {
  'near-plane': [NEAR],
  'probe-too-small': [PROBE, NEAR],
  'probe-misses': [PROBE, NEAR],
  'slow-pull-in': [PULL_IN],
  'no-collision': [PROBE],
  'probe-off': [PROBE],
  'too-close': [/min.*dis|lowerradius|distancemin/, NEAR],
  collision: [PULL_IN, SMOOTHING],
  underdamped: [DAMPING],
  gain: [SMOOTHING],
  unstable: [DAMPING, SMOOTHING],
  'unclamped-pitch': [PITCH],
  pole: [PITCH],
  'slow-follow': [SPEED_LIMIT, SMOOTHING],
  'turn-lag': [TURNING, SMOOTHING],
  rounding: [/round|snap/],
  blend: [/blend|transition/],
};

const BY_RULE: Partial<Record<RuleName, RegExp[]>> = {
  clipping: [PROBE, NEAR, PULL_IN, DISTANCE, LENS],
  occluded: [PROBE, DISTANCE, PITCH, /height/],
  'out-of-world': [PROBE, DISTANCE, PITCH],
  oscillation: [DAMPING, SMOOTHING],
  pop: [SMOOTHING, PULL_IN, DAMPING],
  jitter: [SMOOTHING, DAMPING],
  twist: [PITCH],
  roll: [PITCH],
  'fast-turn': [TURNING, SMOOTHING],
  'too-far': [SPEED_LIMIT, SMOOTHING, DISTANCE, LENS],
  'off-screen': [SMOOTHING, TURNING, LENS, /dead.?zone/],
  'fov-snap': [/blend|transition/, SMOOTHING],
  'slide-in': [SMOOTHING],
};

/** Each replay tells less, the more values are varied at once. */
const MOST_PICKED = 2;
/** A path ranks by the first pattern that it matches. These parts of a place put it behind others of that pattern only. */
const BEHIND = { byGroup: 0.5, otherCamera: 0.25 };

export interface Bearing {
  /** All the paths, those that bear on it most first. */
  ranked: string[];
  /** How many of them bear on it at all, and how many of those to start with. */
  bearing: number;
  picked: number;
}

export function bearingOn(
  { rule, cause, camera }: Pick<Problem, 'rule' | 'cause' | 'camera'>,
  paths: string[],
): Bearing {
  const ofCause = cause && Object.hasOwn(BY_CAUSE, cause.kind) ? BY_CAUSE[cause.kind] : [];
  const patterns = [...ofCause, ...(BY_RULE[rule] ?? [])];
  const rankOf = (path: string): number => {
    const names = path.toLowerCase().replace(/[ _-]/g, '').split('/');
    const tests = [names.slice(-1), names.slice(-2)].map((last) => last.join('/'));
    // A group such as `collision` counts too, but after a property's own name.
    const ranks = tests.map((text, i) => patterns.findIndex((pattern) => pattern.test(text)) + i * BEHIND.byGroup);
    const rank = Math.min(...ranks.filter((each) => each >= 0), patterns.length + 1);
    return rank + (path.startsWith(`${camera}/`) ? 0 : BEHIND.otherCamera);
  };
  const ranks = new Map(paths.map((path) => [path, rankOf(path)]));
  const within = (count: number): number => [...ranks.values()].filter((rank) => rank < count).length;
  const ranked = [...paths].sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
  const bearing = within(patterns.length);
  return { ranked, bearing, picked: Math.min(MOST_PICKED, within(ofCause.length) || bearing) };
}
