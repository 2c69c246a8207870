import { rotate } from '../../../../core/math/quaternion';
import { add, cross, distance, length, normalize, scale, subtract } from '../../../../core/math/vector';
import type { Quat, Vec3 } from '../../../../protocol/frame';
import type { Projection } from './projection';

/** Wire figures, as lines for a pen. */

export const UP: Vec3 = [0, 1, 0];
export const UNTURNED: Quat = [0, 0, 0, 1];

/** The game's x, y and z, in the corner of the view and on handles. */
export const AXIS_COLORS = ['#e5827d', '#8fc98a', '#7fa9f0'];
export const GAME_AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Two unit vectors square to an axis and to each other. The first is level. */
export function across(axis: Vec3): [Vec3, Vec3] {
  const level = cross(UP, normalize(axis));
  const first: Vec3 = length(level) < 1e-6 ? [1, 0, 0] : normalize(level);
  return [first, cross(normalize(axis), first)];
}

/** From `u` towards `v`, with as many corners as its size on screen needs. */
function arc(view: Projection, center: Vec3, u: Vec3, v: Vec3, radius: number, turns = 1): Vec3[] {
  const pixels = Math.abs(radius) / view.meters(1, center) || 0;
  const steps = Math.ceil(turns * Math.min(64, 6 + 4 * Math.sqrt(pixels)));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / steps;
    return add(center, add(scale(u, radius * Math.cos(angle)), scale(v, radius * Math.sin(angle))));
  });
}

export function circle(view: Projection, center: Vec3, axis: Vec3, radius: number): Vec3[] {
  return arc(view, center, ...across(axis), radius);
}

export function sightLine(view: Projection, point: Vec3): Vec3 {
  return view.eye.orthoHeight ? view.forward : normalize(subtract(point, view.eye.position));
}

/** The sine of the angle that a radius spans as seen from some distance. From inside, nothing is in outline. */
function nearness(view: Projection, radius: number, meters: number): number {
  return view.eye.orthoHeight || !(Math.abs(radius) < meters) ? 0 : radius / meters;
}

/** Its outline and its equator. In perspective, the outline lies nearer to the eye than the centre does. */
export function sphere(view: Projection, center: Vec3, radius: number): Vec3[][] {
  const sight = sightLine(view, center);
  const sine = nearness(view, radius, distance(center, view.eye.position));
  const outline = circle(view, subtract(center, scale(sight, radius * sine)), sight, radius * Math.sqrt(1 - sine ** 2));
  return [outline, circle(view, center, UP, radius)];
}

/** The outline of a cylinder, or with `rounded` of a capsule, and a ring at each end. */
export function tube(view: Projection, from: Vec3, to: Vec3, radius: number, rounded: boolean): Vec3[][] {
  if (distance(from, to) === 0) return rounded ? sphere(view, from, radius) : [circle(view, from, UP, radius)];
  const axis = normalize(subtract(to, from));
  const sight = sightLine(view, from);
  const edge = cross(axis, sight);
  const side = length(edge) < 1e-6 ? across(axis)[0] : normalize(edge);
  const lines = [from, to].map((end) => circle(view, end, axis, radius));
  // The straight sides of a capsule must meet the arcs of its ends, which are drawn flat.
  const sine = rounded ? 0 : nearness(view, radius, length(edge) * distance(from, view.eye.position));
  for (const sign of [radius, -radius]) {
    const offset = add(scale(side, sign * Math.sqrt(1 - sine ** 2)), scale(cross(axis, side), radius * sine));
    lines.push([add(from, offset), add(to, offset)]);
  }
  const outward = cross(sight, side);
  if (rounded)
    lines.push(arc(view, to, side, outward, radius, 0.5), arc(view, from, side, scale(outward, -1), radius, 0.5));
  return lines;
}

/** The corners of a rectangle that faces along a rotation's Z, clockwise from the top left. */
export function rectangle(origin: Vec3, rotation: Quat, halfWidth: number, halfHeight: number, z: number): Vec3[] {
  return [-1, 1, 1, -1].map((x, i) =>
    add(origin, rotate(rotation, [x * halfWidth, i < 2 ? halfHeight : -halfHeight, z])),
  );
}

export function closed(points: Vec3[]): Vec3[] {
  return [...points, ...points.slice(0, 1)];
}

/** Two rings of corners, and the edges that join them. */
export function prism(front: Vec3[], back: Vec3[]): Vec3[][] {
  return [closed(front), closed(back), ...front.map((corner, i) => [corner, back[i]])];
}

export function box(center: Vec3, [x, y, z]: Vec3, rotation = UNTURNED): Vec3[][] {
  return prism(rectangle(center, rotation, x / 2, y / 2, z / 2), rectangle(center, rotation, x / 2, y / 2, -z / 2));
}

export function arrow(view: Projection, from: Vec3, to: Vec3): Vec3[][] {
  const way = normalize(subtract(to, from));
  const size = Math.min(view.meters(7, to), distance(from, to) / 2);
  const side = scale(normalize(cross(way, sightLine(view, to))), size / 2);
  const base = subtract(to, scale(way, size));
  return [
    [from, to],
    [add(base, side), to, subtract(base, side)],
  ];
}
