import { type CameraKey, type CameraPathData, timeShareOf } from '../../protocol/camera-path';
import { InputError } from '../../protocol/errors';
import { pathParts } from '../curves/camera-path';
import { ease } from '../curves/easing';
import { clamp } from '../math/scalar';
import { rounded } from './drag';
import { SHARE_DECIMALS, withKeys } from './versions';

/** Edits of the times of a path's keys. */

/** Halvings that find a share to a millionth. */
const HALVINGS = 20;
/** The least share of the time between two keys: a frame of a shot that lasts nearly three minutes. */
const MIN_TIME_SHARE = 1e-4;

/** The share at which something that rises with it reaches a value. */
function shareAt(rising: (share: number) => number, value: number): number {
  let share = 0.5;
  for (let i = 2; i <= HALVINGS; i++) share += (rising(share) < value ? 1 : -1) / 2 ** i;
  return share;
}

/** The share of the duration at which each key is passed. */
export function keyShares({ keys }: CameraPathData, parameterAt: (share: number) => number): number[] {
  return keys.map((_, i) => (i === 0 || i === keys.length - 1 ? Math.sign(i) : shareAt(parameterAt, i)));
}

function sharesBeforeEasing(path: CameraPathData): number[] {
  const shares = keyShares(path, pathParts({ ...path, duration: 1, easing: 'linear' }).parameterAt);
  return shares.map((share, i) => timeShareOf(path, i) ?? share);
}

export const isTimed = (path: CameraPathData): boolean => path.keys.some((_, i) => timeShareOf(path, i) !== undefined);

const withoutTime = ({ timeShare: _, ...key }: CameraKey): CameraKey => key;

/** At even speed. */
export function untimed(path: CameraPathData): CameraPathData {
  return isTimed(path) ? withKeys(path, path.keys.map(withoutTime)) : path;
}

/** A key that is given no share, or has no room for it, takes its time from the keys around it. */
function withShares(path: CameraPathData, shares: (number | undefined)[]): CameraPathData {
  let last = 0;
  const keys = path.keys.map((key, i) => {
    const timeShare = rounded(shares[i] ?? 0, SHARE_DECIMALS);
    if (i === 0 || i === shares.length - 1 || timeShare <= last || timeShare >= 1) return withoutTime(key);
    last = timeShare;
    return { ...key, timeShare };
  });
  return withKeys({ ...path, version: 2 }, keys);
}

/** Each key keeps the time that it has now, wherever it is moved. */
export function timed(path: CameraPathData): CameraPathData {
  if (path.keys.length < 3) throw new InputError('the first and last keys are at the ends of the time, so add a third');
  return withShares(path, sharesBeforeEasing(path));
}

/** Moves a key in time, but not past the timed keys around it. */
export function retimeKey(path: CameraPathData, index: number, seconds: number): CameraPathData {
  const shares = path.keys.map((_, i) => timeShareOf(path, i));
  const earliest = shares.slice(0, index).findLast((share) => share !== undefined) ?? 0;
  const latest = shares.slice(index + 1).find((share) => share !== undefined) ?? 1;
  const wanted = ease(path.easing ?? 'linear', seconds / path.duration || 0);
  const gap = Math.min(MIN_TIME_SHARE, (latest - earliest) / 2);
  return withShares(path, shares.with(index, clamp(wanted, earliest + gap, latest - gap)));
}

/**
 * `after` is `before` with a key more or less at `index`. If that is at an end of a timed path, the other keys keep
 * their pace, and the duration gives way: a new key takes as long to reach as an average one.
 */
export function keepingPace(before: CameraPathData, after: CameraPathData, index: number): CameraPathData {
  const count = Math.max(before.keys.length, after.keys.length);
  if (!isTimed(before) || (index > 0 && index < count - 1)) return after;
  const old = sharesBeforeEasing(before);
  const average = 1 / (old.length - 1);
  const times =
    count > old.length ? old.toSpliced(index, 0, index === 0 ? -average : 1 + average) : old.toSpliced(index, 1);
  const span = times[times.length - 1] - times[0];
  return withShares(
    { ...after, duration: rounded(before.duration * span, 3) },
    times.map((time) => (time - times[0]) / span),
  );
}
