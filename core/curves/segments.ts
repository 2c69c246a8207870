import { CURVE_KINDS, type CurveKind } from '../../protocol/camera-path';
import type { Vec3 } from '../../protocol/frame';
import { add, distance, lerp, scale, subtract } from '../math/vector';
import { checkChoice, checkNumbers } from './checks';

export interface CurveOptions {
  /** Defaults to `catmull-rom`. */
  kind?: CurveKind;
  /** The last key leads back to the first. */
  closed?: boolean;
  /** For `hermite`: the velocity at each key, in units a key. A key that has none gets Catmull-Rom's. */
  tangents?: readonly (Vec3 | undefined)[];
  /** For `kochanek-bartels`, each from -1 to 1. With all three at 0, it is Catmull-Rom. */
  tension?: number;
  continuity?: number;
  bias?: number;
}

/** Every kind of curve is a chain of cubic Bézier segments, so one evaluator serves them all. */
export interface Segment {
  /** The curve's parameter at each end. */
  from: number;
  to: number;
  controls: Controls;
}

export type Controls = [Vec3, Vec3, Vec3, Vec3];
type KeyAt = (index: number) => Vec3;

export function segmentsOf(keys: readonly Vec3[], options: CurveOptions): Segment[] {
  const { kind = 'catmull-rom', closed = false, tension = 0, continuity = 0, bias = 0 } = options;
  checkChoice('the curve kind', kind, CURVE_KINDS);
  checkNumbers('tension, continuity and bias', [tension, continuity, bias], 3);
  if (keys.length === 0) throw new RangeError('a curve needs at least one key');
  for (const [i, key] of keys.entries()) {
    checkNumbers(`the position of key ${i}`, key, 3);
    if (options.tangents?.[i]) checkNumbers(`the tangent of key ${i}`, options.tangents[i], 3);
  }
  if (keys.length === 1) return [{ from: 0, to: 1, controls: line(keys[0], keys[0]) }];

  const last = keys.length - 1;
  // An open curve gets a mirrored key past each end, so that it leaves its ends at full speed and with no bend.
  const key: KeyAt = (i) => {
    if (closed) return keys[(i + keys.length) % keys.length];
    if (i < 0) return lerp(keys[1], keys[0], 2);
    return i > last ? lerp(keys[last - 1], keys[last], 2) : keys[i];
  };
  const tangent = (i: number, side: 1 | -1): Vec3 => {
    if (kind === 'kochanek-bartels') return keyTangent(key, i, tension, continuity * side, bias);
    return (kind === 'hermite' && options.tangents?.[i % keys.length]) || keyTangent(key, i, 0, 0, 0);
  };
  const controlsOf = (from: number, to: number): Controls => {
    if (kind === 'bezier') return bezier(key, from, to);
    if (kind === 'b-spline') return bSpline(key, from);
    // Between two keys in one place, tangents would draw a small loop where the author meant a stop.
    if (kind === 'linear' || distance(key(from), key(to)) === 0) return line(key(from), key(to));
    return hermite(key(from), tangent(from, 1), key(to), tangent(to, -1));
  };

  const end = closed ? keys.length : last;
  const stride = kind === 'bezier' ? 3 : 1;
  return Array.from({ length: Math.ceil(end / stride) }, (_, i) => {
    const from = i * stride;
    const to = Math.min(from + stride, end);
    return { from, to, controls: controlsOf(from, to) };
  });
}

export const line = (a: Vec3, b: Vec3): Controls => [a, lerp(a, b, 1 / 3), lerp(a, b, 2 / 3), b];

function hermite(a: Vec3, leaving: Vec3, b: Vec3, arriving: Vec3): Controls {
  return [a, add(a, scale(leaving, 1 / 3)), subtract(b, scale(arriving, 1 / 3)), b];
}

/** The tangent that leaves a key. The one that arrives is the same with `continuity` negated. */
function keyTangent(key: KeyAt, i: number, tension: number, continuity: number, bias: number): Vec3 {
  const before = scale(subtract(key(i), key(i - 1)), (1 + continuity) * (1 + bias));
  const after = scale(subtract(key(i + 1), key(i)), (1 - continuity) * (1 - bias));
  return scale(add(before, after), (1 - tension) / 2);
}

/** Keys left over at the end make a parabola or a line. */
function bezier(key: KeyAt, from: number, to: number): Controls {
  const [a, b] = [key(from), key(to)];
  if (to - from === 1) return line(a, b);
  if (to - from === 2) return [a, lerp(a, key(from + 1), 2 / 3), lerp(b, key(from + 1), 2 / 3), b];
  return [a, key(from + 1), key(from + 2), b];
}

function bSpline(key: KeyAt, from: number): Controls {
  const knot = (i: number): Vec3 => lerp(key(i), lerp(key(i - 1), key(i + 1), 0.5), 1 / 3);
  const [, second, third] = line(key(from), key(from + 1));
  return [knot(from), second, third, knot(from + 1)];
}

export function pointOn({ from, to, controls: [a, b, c, d] }: Segment, parameter: number): Vec3 {
  const t = (parameter - from) / (to - from);
  const middle = lerp(b, c, t);
  return lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t);
}

export function velocityOn({ from, to, controls: [a, b, c, d] }: Segment, parameter: number): Vec3 {
  const t = (parameter - from) / (to - from);
  const middle = subtract(c, b);
  return scale(lerp(lerp(subtract(b, a), middle, t), lerp(middle, subtract(d, c), t), t), 3 / (to - from));
}

/** The same line as two segments, by de Casteljau's construction. */
export function split({ from, to, controls: [a, b, c, d] }: Segment, parameter: number): [Segment, Segment] {
  const t = (parameter - from) / (to - from);
  const [leaving, middle, arriving] = [lerp(a, b, t), lerp(b, c, t), lerp(c, d, t)];
  const [before, after] = [lerp(leaving, middle, t), lerp(middle, arriving, t)];
  const joint = lerp(before, after, t);
  return [
    { from, to: parameter, controls: [a, leaving, before, joint] },
    { from: parameter, to, controls: [joint, after, arriving, d] },
  ];
}
