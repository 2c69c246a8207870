import { breakdownOf, type CameraKey, type CameraPathData } from '../../protocol/camera-path';
import { InputError } from '../../protocol/errors';
import type { Quat } from '../../protocol/frame';
import type { TunedValue } from '../../protocol/messages';
import { type CameraPathPose, pathParts } from '../curves/camera-path';
import { DEGREES_PER_RADIAN, fromAxisAngle, multiply, rotate, unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { add, distance } from '../math/vector';
import type { SpaceConverter } from '../space';
import { rounded, tidyParts, tidyPoint } from './drag';
import { keepingPace } from './timing';
import { SHARE_DECIMALS, withKeys } from './versions';

/** Edits of a path. Each gives a new one. */

/** A new target is put where the middle of the shot looks, about as far off as a subject usually is. */
const TARGET_METERS = 8;
/** The part of a stretch that is shared out evenly among its breakdowns, so that two in one place stay apart. */
const EVEN_PART = 0.1;

export const isPath = (value: TunedValue | undefined): value is CameraPathData =>
  typeof value === 'object' && !Array.isArray(value);

export const usableFov = (degrees: number): number => clamp(rounded(degrees, 2), 1, 179);

export function toStandardPose({ position, rotation, fov }: CameraPathPose, space: SpaceConverter): CameraPathPose {
  return { position: space.point(position), rotation: unit(space.cameraRotation(rotation)), fov };
}

export function toGameKey({ position, rotation, fov }: CameraPathPose, space: SpaceConverter): CameraKey {
  return {
    position: tidyPoint(space.toGamePoint(position), space),
    rotation: tidyParts(space.toGameCameraRotation(rotation)),
    fov: usableFov(fov),
  };
}

/** The reverse of `anglesOf`. */
export function fromAngles({ yaw, pitch, roll }: Record<'yaw' | 'pitch' | 'roll', number>): Quat {
  const heading = fromAxisAngle([0, 1, 0], yaw / DEGREES_PER_RADIAN);
  const tilted = multiply(heading, fromAxisAngle([1, 0, 0], pitch / DEGREES_PER_RADIAN));
  return multiply(tilted, fromAxisAngle([0, 0, 1], roll / DEGREES_PER_RADIAN));
}

export function changeKey(path: CameraPathData, index: number, change: Partial<CameraKey>): CameraPathData {
  return { ...path, keys: path.keys.map((key, i) => (i === index ? { ...key, ...change } : key)) };
}

export function ordinary({ breakdown: _, ...key }: CameraKey): CameraKey {
  return key;
}

/**
 * After an ordinary key has come or gone, the breakdowns on either side of key `index` lie between other keys than
 * before. They stay in their places, and take their shares from the distances between those.
 */
function respaced(path: CameraPathData, index: number): CameraPathData {
  if (path.version === 1) return path;
  const keys = path.keys.map((key, i) => (i === 0 || i === path.keys.length - 1 ? ordinary(key) : key));
  const ends = [...keys.keys()].filter((i) => !keys[i].breakdown);
  for (const [n, to] of ends.entries()) {
    const from = ends[n - 1];
    if (!(from <= index && index <= to)) continue;
    const chords = keys.slice(from, to).map(({ position }, i) => distance(position, keys[from + i + 1].position));
    const total = chords.reduce((sum, chord) => sum + chord);
    let share = 0;
    for (let i = from + 1; i < to; i++) {
      const even = 1 / chords.length;
      share += total > 0 ? EVEN_PART * even + ((1 - EVEN_PART) * chords[i - from - 1]) / total : even;
      keys[i] = {
        ...keys[i],
        breakdown: { order: keys[i].breakdown?.order ?? 0, share: rounded(share, SHARE_DECIMALS) },
      };
    }
  }
  return withKeys(path, keys);
}

export function insertKey(path: CameraPathData, index: number, key: CameraKey): CameraPathData {
  return keepingPace(path, respaced(withKeys(path, path.keys.toSpliced(index, 0, key)), index), index);
}

export function deleteKey(path: CameraPathData, index: number): CameraPathData {
  if (path.keys.length === 1) throw new InputError('a path needs at least one key');
  const left = withKeys(path, path.keys.toSpliced(index, 1));
  if (breakdownOf(path, index)) return left;
  const neighbour = [index, index - 1].find((i) => breakdownOf(left, i));
  return keepingPace(path, neighbour === undefined ? left : respaced(left, neighbour), index);
}

export function aimAtTarget(path: CameraPathData, converter: SpaceConverter): CameraPathData {
  const { position, rotation } = toStandardPose(pathParts(path).poseOn((path.keys.length - 1) / 2), converter);
  const ahead = converter.toGamePoint(add(position, rotate(rotation, [0, 0, -TARGET_METERS])));
  const { unitsPerMeter: _, ...space } = converter.space;
  return { ...path, aim: 'target', target: path.target ?? tidyPoint(ahead, converter), space };
}
