import type { Finding } from '../analysis/finding';
import { distance, length, subtract } from '../math/vector';
import { pointAt, SAME_PLAY_METERS, type Track } from './track';

/** These faults come of how the target moves, wherever in the level it does so. */
const OF_MOVING = new Set([
  ...['underdamped', 'gain', 'unstable', 'slow-follow', 'turn-lag'],
  ...['per-frame-smoothing', 'per-frame-step', 'target-clock', 'update-order', 'uneven-dt', 'rounding'],
]);
/** Seconds. A spring has forgotten what the target did before that. */
const MOVE_SECONDS = 1;
/** Two moves are the same within this share of their length: a turn of 14°, or a quarter of the speed. */
const SAME_MOVE_SHARE = 0.25;

export const isOfMoving = ({ cause }: Finding): boolean => OF_MOVING.has(cause?.kind ?? '');

/**
 * When the target first made another move. Where controls are relative to the camera, any change to it lets the player drift
 * away, who still starts, stops and turns as before. With no target to compare, that cannot be told.
 */
export function movesPartAt(recorded: Track, replayed: Track): number | undefined {
  let hasCompared = false;
  for (const { time, target } of recorded) {
    const [from, to, since] = [
      pointAt(replayed, time - MOVE_SECONDS),
      pointAt(replayed, time),
      pointAt(recorded, time - MOVE_SECONDS),
    ];
    if (!target || !from?.target || !to?.target || !since?.target) continue;
    hasCompared = true;
    const move = subtract(target, since.target);
    if (distance(move, subtract(to.target, from.target)) > Math.max(SAME_PLAY_METERS, SAME_MOVE_SHARE * length(move)))
      return time;
  }
  return hasCompared ? Infinity : undefined;
}
