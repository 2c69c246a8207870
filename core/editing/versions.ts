import { breakdownOf, type CameraKey, type CameraPathData, timeShareOf } from '../../protocol/camera-path';
import { overLimit } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';

/** To which the shares of version 2 are written. */
export const SHARE_DECIMALS = 6;

/** The path with other keys, in the oldest version that holds them. */
export function withKeys(path: CameraPathData, keys: CameraKey[]): CameraPathData {
  if (keys.length > LIMITS.pathKeys) throw overLimit('keys in a path', LIMITS.pathKeys);
  const changed = { ...path, keys };
  const isNew = keys.some((_, index) => breakdownOf(changed, index) || timeShareOf(changed, index) !== undefined);
  return { ...changed, version: isNew ? 2 : 1 };
}
