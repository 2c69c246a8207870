import type { ForEachRule } from '../catalogue';
import type { Channel } from '../signals/channels';

/** What each rule saw. Every number is in SI units or degrees, and a share is from 0 to 1: they become `measured`. */
export type Symptoms = ForEachRule<{
  'invalid-transform': { part: 'position' | 'rotation' | 'length' | 'fov' | 'height'; value: number };
  'time-step':
    | { form: 'not positive'; dt: number }
    | { form: 'long'; dt: number; usualDt: number; time: number }
    | { form: 'all long'; dt: number }
    | { form: 'pace'; timesRealTime: number };
  'hint-thrash': { what: 'hint' | 'camera'; flips: number; between: (string | undefined)[] };
  'slide-in': { distance: number };
  twist: { angle: number; rate: number };
  'long-way': { angle: number };
  'frame-rate-dependent': { what: 'position' | 'rotation' | 'field of view'; shortestDt: number; longestDt: number };
  oscillation:
    | { form: 'swings'; what: Channel['what']; distance?: number; angle?: number; frequency: number }
    | { form: 'overshoot'; distance: number; share: number; time: number }
    | { form: 'snaps'; distance: number };
  clipping:
    | { form: 'through'; mesh: string; time: number }
    | { form: 'near plane'; mesh: string }
    | { form: 'target'; target: string; distance: number };
  'out-of-world': { mesh: string } | { distance: number };
  drift: { distance: number };
  unresponsive: { angle: number };
  pop: { distance?: number; angle?: number; time: number; returned: boolean };
  jitter: { distance?: number; angle?: number; shareOfView: number; target?: string };
  'fast-turn': { rate: number };
  'fov-snap': { fromFov: number; toFov: number; time: number } | { fromHeight: number; toHeight: number; time: number };
  roll: { angle: number };
  occluded: { target: string };
  'off-screen': { target: string; angle: number };
  'too-far': { target: string; shareOfView: number; distance: number } | { distance: number };
  'bad-cut': { time: number; angle: number; subject?: string };
  'control-flip': { name: string; angle: number };
  'fail-safe': Record<never, never>;
  'over-budget': { zone: string; cost: number; budget: number };
}>;
