import type { Quat, Vec3 } from '../../protocol/frame';
import type { Gizmo, TunableMessage, TunedValue } from '../../protocol/messages';
import { norm, rotate, unit } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { allFinite, length, scale } from '../math/vector';
import type { SpaceConverter } from '../space';
import type { TunedValues } from '../tuning/values';
import { moved, tidyLength } from './drag';

/** One tunable of a shape, in the game's own numbers. */
export interface Part<Value> {
  path: string;
  value: Value;
  min?: number;
  max?: number;
}

/** A gizmo with the values of its tunables. A part that is missing, or cannot be used, is left out. */
export interface Shape {
  kind: Gizmo['kind'];
  position: Part<Vec3>;
  size?: Part<Vec3>;
  rotation?: Part<Quat>;
  radius?: Part<number>;
  height?: Part<number>;
  /** A plane's normal, or a cylinder's axis. */
  direction?: Part<Vec3>;
  /** From an arrow's foot to its tip. */
  vector?: Part<Vec3>;
}

export function readShape(
  { path, gizmo }: TunableMessage,
  tunables: { get(path: string): TunableMessage | undefined },
  valueAt: (path: string) => TunedValue | undefined,
): Shape | undefined {
  const group = path.slice(0, path.lastIndexOf('/') + 1);
  function part<Value>(name: string | undefined, count: number): Part<Value> | undefined {
    const tunable = name === undefined ? undefined : tunables.get(group + name);
    const value = tunable && valueAt(tunable.path);
    const numbers = [value].flat() as number[];
    if (!tunable || numbers.length !== count || !allFinite(numbers)) return undefined;
    return { path: tunable.path, value: value as Value, min: tunable.min, max: tunable.max };
  }
  const position = part<Vec3>(path.slice(group.length), 3);
  if (!gizmo || !position) return undefined;
  const names: Record<string, string | undefined> = gizmo;
  const rotation = part<Quat>(names.rotation, 4);
  const direction = part<Vec3>(names.normal ?? names.axis, 3);
  return {
    kind: gizmo.kind,
    position,
    size: part(names.size, 3),
    rotation: rotation && norm(rotation.value) > 0 ? rotation : undefined,
    radius: part(names.radius, 1),
    height: part(names.height, 1),
    vector: part(names.vector, 3),
    direction: direction && length(direction.value) > 0 ? direction : undefined,
  };
}

/** A length that has grown by some metres, within its range and never below nothing. */
export function grown({ value, min = 0, max = Infinity }: Part<number>, meters: number, space: SpaceConverter): number {
  return clamp(tidyLength(value + meters * space.space.unitsPerMeter, space), Math.max(0, min), max);
}

/** Which way a face of a box looks, in the standard space. `axis` is one of the game's. */
export function faceNormal({ rotation }: Shape, axis: number, side: number, space: SpaceConverter): Vec3 {
  const own: Vec3 = [0, 0, 0];
  own[axis] = side;
  return space.direction(rotation ? rotate(unit(rotation.value), own) : own);
}

/** Pulls one face of a box outward. The face across from it stays, also when the size meets its limit. */
export function pullFace(shape: Shape, axis: number, side: number, meters: number, space: SpaceConverter): TunedValues {
  const { position, size } = shape;
  if (!size) return {};
  const before = size.value[axis];
  const after = grown({ ...size, value: before }, meters, space);
  const shift = scale(faceNormal(shape, axis, side, space), space.meters(after - before) / 2);
  return {
    [size.path]: size.value.map((old, i) => (i === axis ? after : old)),
    [position.path]: moved(position.value, shift, space),
  };
}
