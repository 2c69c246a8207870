import { rotate, unit } from '../../../../core/math/quaternion';
import { add, normalize, scale, subtract } from '../../../../core/math/vector';
import type { SpaceConverter } from '../../../../core/space';
import type { ShapeSample, Vec3 } from '../../../../protocol/frame';
import { across, arrow, box, sphere, tube, UNTURNED, UP } from './figures';
import type { Projection } from './projection';

/** A plane has no edge. With no size of its own, it is drawn as a patch of this many pixels each way. */
const PLANE_PIXELS = 60;

function plane(view: Projection, center: Vec3, normal: Vec3, half: number): Vec3[][] {
  const [u, v] = across(normal);
  const at = (i: number, k: number): Vec3 => add(center, add(scale(u, i * half), scale(v, k * half)));
  const mesh = [-1, -0.5, 0, 0.5, 1].flatMap((i) => [
    [at(i, -1), at(i, 1)],
    [at(-1, i), at(1, i)],
  ]);
  return [...mesh, ...arrow(view, center, add(center, scale(normal, half / 2)))];
}

/** No lines for a label, an unknown kind, or a shape that lacks a size. */
export function shapeLines(view: Projection, shape: ShapeSample, space: SpaceConverter): Vec3[][] {
  const { kind, size, height, normal } = shape;
  const center = space.point(shape.position);
  const to = shape.to && space.point(shape.to);
  const rotation = shape.rotation ? unit(space.rotation(shape.rotation)) : UNTURNED;
  const radius = shape.radius === undefined ? undefined : space.meters(shape.radius);
  if (kind === 'line') return to ? [[center, to]] : [];
  if (kind === 'box') return size ? box(center, scale(space.extents(size), space.meters(1)), rotation) : [];
  if (kind === 'plane') {
    const facing = normal ? normalize(space.direction(normal)) : shape.rotation && rotate(rotation, UP);
    const half = radius ?? (size ? space.meters(Math.max(...size)) / 2 : view.meters(PLANE_PIXELS, center));
    return facing ? plane(view, center, facing, half) : [];
  }
  if (radius === undefined) return [];
  if (kind === 'sphere') return sphere(view, center, radius);
  if (kind !== 'capsule' && kind !== 'cylinder') return [];
  const half = rotate(rotation, [0, space.meters(height ?? 0) / 2, 0]);
  return tube(view, to ? center : subtract(center, half), to ?? add(center, half), radius, kind === 'capsule');
}
