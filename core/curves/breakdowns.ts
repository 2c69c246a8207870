import { breakdownOf, type CameraPathData } from '../../protocol/camera-path';
import type { Vec3 } from '../../protocol/frame';
import { unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { add, distance, scale, subtract } from '../math/vector';
import { indexAt } from './arc-length';
import { beside, turn, turned } from './orientation';
import { type Controls, line, pointOn, type Segment, split, velocityOn } from './segments';
import { monotoneCubic, monotoneSlope, type Track } from './track';

/**
 * One more ordinary key changes the spacing that every kind of curve takes its shape from. A breakdown does not: the
 * track is made without it, cut in two where it is, and bent to meet it. One that is on the track changes nothing.
 *
 * A knot is a place on the track, counted in ordinary keys. A parameter counts all keys.
 */

/** A cubic whose slope at each end is at most three times its mean slope does not overshoot (Fritsch and Carlson). */
const MAX_SLOPE_RATIO = 3;
/** A FOV this near to the track's, in degrees, differs from it only by rounding. */
const SAME_FOV_DEGREES = 1e-4;

const NOTHING: Vec3 = [0, 0, 0];

export function knotsOf(path: CameraPathData): number[] {
  let ordinary = -1;
  return path.keys.map((_, index) => {
    const breakdown = breakdownOf(path, index);
    return breakdown ? ordinary + breakdown.share : ++ordinary;
  });
}

export function parameterOfKnot(knots: number[], knot: number): number {
  const index = indexAt(knots, (each) => each, knot);
  return index + 1 < knots.length ? index + (knot - knots[index]) / (knots[index + 1] - knots[index]) : index;
}

export function knotOfParameter(knots: number[], parameter: number): number {
  const index = clamp(Math.floor(parameter), 0, knots.length - 1);
  return knots[index] + (parameter - index) * ((knots[index + 1] ?? knots[index]) - knots[index]);
}

const segmentIndex = (segments: Segment[], knot: number): number => indexAt(segments, ({ from }) => from, knot);

interface Bend {
  to: Vec3;
  /** The velocity there, by the knot. Without one, it stays what it was. */
  tangent?: Vec3;
  /** With a corner, and straight lines to its neighbours. */
  straight: boolean;
  /** Whether the curve may leave its first and last key in a new direction. */
  looseEnds: [boolean, boolean];
}

/** Cuts a chain of segments at a knot, and moves the joint. Only the two halves change. */
function bend(segments: Segment[], knot: number, { to, tangent, straight, looseEnds }: Bend): void {
  const index = segmentIndex(segments, knot);
  const halves = split(segments[index], knot);
  const by = subtract(to, halves[0].controls[3]);
  const velocity = tangent ?? velocityOn(segments[index], knot);
  const atEnd = [index === 0, index === segments.length - 1];
  for (const [side, half] of halves.entries()) {
    const [far, farControl] = side === 0 ? half.controls : [...half.controls].reverse();
    const nearControl = add(to, scale(velocity, ((side === 0 ? half.from : half.to) - knot) / 3));
    // Two thirds of the move make an arch of a straight line, where a held end would make an S of each half.
    const freed = atEnd[side] && looseEnds[side] ? add(farControl, scale(by, 2 / 3)) : farControl;
    const controls: Controls = straight || distance(far, to) === 0 ? line(far, to) : [far, freed, nearControl, to];
    half.controls = side === 0 ? controls : (controls.reverse() as Controls);
  }
  segments.splice(index, 1, ...halves);
}

/** One segment from each key to the next, by the parameter. */
function places(track: Track, { keys, curve }: CameraPathData, knots: number[], inOrder: number[]): Segment[] {
  const segments = [...track.segments];
  const tangentOf = (index: number): Vec3 | undefined => (curve === 'hermite' ? keys[index].tangent : undefined);
  const isLoose = (index: number): boolean => curve !== 'bezier' && !tangentOf(index);
  for (const index of inOrder)
    bend(segments, knots[index], {
      to: keys[index].position,
      tangent: tangentOf(index),
      straight: curve === 'linear',
      looseEnds: [isLoose(0), isLoose(keys.length - 1)],
    });
  // A Bézier's segment passes over its handles, which are keys too.
  for (const knot of knots) {
    const index = segmentIndex(segments, knot);
    const { from, to } = segments[index];
    if (from < knot && knot < to) segments.splice(index, 1, ...split(segments[index], knot));
  }
  return segments.map(({ controls }, index) => ({ from: index, to: index + 1, controls }));
}

/** The track's rotation, and then a turn that is nothing at each ordinary key. */
function rotations(track: Track, path: CameraPathData, knots: number[], inOrder: number[]): Track['rotationAt'] {
  const turns = Array.from(
    { length: knots[knots.length - 1] },
    (_, from): Segment => ({ from, to: from + 1, controls: line(NOTHING, NOTHING) }),
  );
  for (const index of inOrder) {
    const plain = track.rotationAt(knots[index]);
    bend(turns, knots[index], {
      to: turn(plain, beside(plain, unit(path.keys[index].rotation))),
      straight: (path.orientation ?? 'squad') !== 'squad',
      looseEnds: [false, false],
    });
  }
  return (parameter) => {
    const knot = knotOfParameter(knots, parameter);
    return turned(track.rotationAt(knot), pointOn(turns[segmentIndex(turns, knot)], knot));
  };
}

/** A breakdown has the slope that was there before it. Once it is moved, slopes give way so that none overshoots. */
function fovs(path: CameraPathData, knots: number[], inOrder: number[]): Track['fovAt'] {
  const fov = (index: number): number => path.keys[index].fov;
  const rise = (from: number, to: number): number => (fov(to) - fov(from)) / (knots[to] - knots[from]) || 0;
  const placed = [...knots.keys()].filter((index) => !breakdownOf(path, index));
  const slopes: number[] = [];
  for (const [i, index] of placed.entries())
    slopes[index] = monotoneSlope(rise(placed[i - 1] ?? index, index), rise(index, placed[i + 1] ?? index));
  const between = (from: number, to: number, t: number): number => {
    const span = knots[to] - knots[from];
    return monotoneCubic(fov(from), slopes[from] * span, fov(to), slopes[to] * span, t);
  };
  const limit = (from: number, to: number): void => {
    const most = MAX_SLOPE_RATIO * rise(from, to);
    for (const end of [from, to]) slopes[end] = clamp(slopes[end], Math.min(0, most), Math.max(0, most));
  };

  for (const index of inOrder) {
    const place = indexAt(placed, (each) => each, index);
    const [from, to] = [placed[place], placed[place + 1]];
    const t = (knots[index] - knots[from]) / (knots[to] - knots[from]);
    slopes[index] =
      6 * t * (1 - t) * rise(from, to) + (1 - t) * (1 - 3 * t) * slopes[from] + t * (3 * t - 2) * slopes[to];
    if (Math.abs(fov(index) - between(from, to, t)) > SAME_FOV_DEGREES) {
      limit(from, index);
      limit(index, to);
    }
    placed.splice(place + 1, 0, index);
  }
  return (parameter) => {
    const from = clamp(Math.floor(parameter), 0, knots.length - 2);
    const ends = [fov(from), fov(from + 1)];
    return clamp(between(from, from + 1, parameter - from), Math.min(...ends), Math.max(...ends));
  };
}

/** `track` is that of the path's ordinary keys. */
export function withBreakdowns(track: Track, path: CameraPathData, knots: number[]): Track {
  const order = (index: number): number => breakdownOf(path, index)?.order ?? 0;
  const inOrder = [...knots.keys()].filter((index) => breakdownOf(path, index)).sort((a, b) => order(a) - order(b));
  return {
    segments: places(track, path, knots, inOrder),
    rotationAt: rotations(track, path, knots, inOrder),
    fovAt: fovs(path, knots, inOrder),
  };
}
