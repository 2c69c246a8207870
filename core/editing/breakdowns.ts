import { breakdownOf, type CameraKey, type CameraPathData } from '../../protocol/camera-path';
import { InputError } from '../../protocol/errors';
import type { Vec3 } from '../../protocol/frame';
import { knotOfParameter, parameterOfKnot } from '../curves/breakdowns';
import { type PathParts, pathParts } from '../curves/camera-path';
import { clamp } from '../math/scalar';
import { add, scale } from '../math/vector';
import type { SpaceConverter } from '../space';
import { lengthDecimals, rounded, tidyParts, tidyPoint } from './drag';
import { insertKey, ordinary } from './keys';
import { SHARE_DECIMALS, withKeys } from './versions';

/** Nearer to a key than this part of the way to the next, a new key could not be told from it. */
const MIN_GAP = 0.02;
/** Keys are kept to a millimetre, but one that is so far off a slow or short stretch would show as a ripple. */
const FINER_DECIMALS = 3;
const FOV_DECIMALS = 5;

export interface Inserted {
  path: CameraPathData;
  index: number;
}

/** The pose at a parameter, as a key. A coordinate that is the same as `beside`'s keeps all its digits. */
function keyAt(parts: PathParts, parameter: number, beside: CameraKey, space: SpaceConverter): CameraKey {
  const { position, fov } = parts.poseOn(parameter);
  const decimals = lengthDecimals(space) + FINER_DECIMALS;
  return {
    position: position.map((part, i) => (part === beside.position[i] ? part : rounded(part, decimals))) as Vec3,
    rotation: tidyParts(parts.keyedRotationAt(parameter)),
    fov: fov === beside.fov ? fov : rounded(fov, FOV_DECIMALS),
  };
}

/** The path with a breakdown at a time, and the same motion. Where there is a key already, it is halfway to the next. */
export function insertOnPath(path: CameraPathData, seconds: number, space: SpaceConverter): Inserted {
  const { keys } = path;
  if (keys.length === 1) return { path: insertKey(path, 1, keys[0]), index: 1 };
  const parts = pathParts(path);
  const { knots } = parts;
  let parameter = parts.parameterAt(seconds);
  const nearest = Math.round(parameter);
  if (Math.abs(parameter - nearest) < MIN_GAP) parameter = clamp(nearest + 0.5, 0, keys.length - 1.5);
  const index = Math.floor(parameter) + 1;
  const start = Math.floor(knots[index - 1]);
  const share = rounded(knotOfParameter(knots, parameter) - start, SHARE_DECIMALS);
  if (share <= (breakdownOf(path, index - 1)?.share ?? 0) || share >= (breakdownOf(path, index)?.share ?? 1))
    throw new InputError(`keys ${index} and ${index + 1} are too close together for another between them`);
  const order = 1 + Math.max(...keys.map((_, i) => breakdownOf(path, i)?.order ?? 0));
  const key = keyAt(parts, parameterOfKnot(knots, start + share), keys[index - 1], space);
  return {
    path: withKeys({ ...path, version: 2 }, keys.toSpliced(index, 0, { ...key, breakdown: { share, order } })),
    index,
  };
}

/** The velocity at a key, in units from one ordinary key to the next, which is how a `tangent` is given. */
export function tangentAtKey({ curve, knots }: PathParts, index: number): Vec3 {
  const from = Math.min(index, knots.length - 2);
  return scale(curve.tangentAt(index), 1 / (knots[from + 1] - knots[from] || 1));
}

/** Each breakdown becomes an anchor, with new handles on both sides that draw the very same line. */
function bakedBezier(path: CameraPathData, parts: PathParts, space: SpaceConverter): CameraKey[] {
  const { knots, curve } = parts;
  const anchors = [...knots.keys()].filter((i) => breakdownOf(path, i) || knots[i] % 3 === 0 || i === knots.length - 1);
  return anchors.flatMap((to, i) => {
    const from = anchors[i - 1];
    if (from === undefined) return path.keys[to];
    if (!breakdownOf(path, from) && !breakdownOf(path, to)) return path.keys.slice(from + 1, to + 1);
    const thirds = [1, 2].map((n) => parameterOfKnot(knots, knots[from] + (n * (knots[to] - knots[from])) / 3));
    const [a, b, c, d] = [from, ...thirds, to].map((parameter) => curve.pointAt(parameter));
    // The control point nearest to `a`, of the cubic that passes these four at even steps.
    const handle = (...points: Vec3[]): Vec3 =>
      [-5 / 6, 3, -3 / 2, 1 / 3].map((weight, k) => scale(points[k], weight)).reduce(add);
    const handles = [handle(a, b, c, d), handle(d, c, b, a)].map((position, k) => ({
      ...keyAt(parts, thirds[k], path.keys[from], space),
      position: tidyPoint(position, space),
    }));
    return [...handles, ordinary(path.keys[to])];
  });
}

export const hasBreakdowns = (path: CameraPathData): boolean => path.keys.some((_, i) => breakdownOf(path, i));

/** The path through the same keys, all ordinary. Its motion is near to the old, but not the same. */
export function bakeBreakdowns(path: CameraPathData, space: SpaceConverter): CameraPathData {
  const { keys, curve } = path;
  if (!hasBreakdowns(path)) return path;
  const parts = pathParts(path);
  const { knots } = parts;
  if (curve === 'bezier') return withKeys(path, bakedBezier(path, parts, space));
  const baked = keys.map((key, i) => {
    if (curve !== 'hermite' || ![i - 1, i, i + 1].some((near) => breakdownOf(path, near))) return ordinary(key);
    // One tangent serves both sides, and it must not be too long for the shorter.
    const spans = [knots[i] - knots[i - 1], knots[i + 1] - knots[i]].filter(Number.isFinite);
    const span = spans.length / spans.reduce((sum, each) => sum + 1 / each, 0);
    return { ...ordinary(key), tangent: tidyPoint(scale(tangentAtKey(parts, i), span), space) };
  });
  return withKeys(path, baked);
}
