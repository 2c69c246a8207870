import { DoubleSide, Matrix3, Ray as ThreeRay, Vector3 } from 'three';
import type { Vec3 } from '../../../../protocol/frame';
import type { Ray } from '../draw/projection';
import { levelLink } from './level-link';
import type { Solid } from './solids';

export interface SurfaceHit {
  solid: Solid;
  point: Vec3;
  /** It faces the ray. */
  normal: Vec3;
  meters: number;
}

/** The first surface along a ray. A mesh that the worker has not yet surveyed is not met. */
export function probe(solids: Solid[], { origin, direction }: Ray): SurfaceHit | undefined {
  const ray = new ThreeRay(new Vector3(...origin), new Vector3(...direction));
  let nearest: SurfaceHit | undefined;
  for (const solid of solids) {
    const { matrix, bounds } = solid;
    if (!ray.intersectsBox(bounds)) continue;
    const hit = levelLink()
      .shapeOf(solid)
      .tree?.raycastFirst(ray.clone().applyMatrix4(matrix.clone().invert()), DoubleSide);
    if (!hit?.face) continue;
    const point = hit.point.applyMatrix4(matrix);
    const meters = point.distanceTo(ray.origin);
    if (nearest && nearest.meters <= meters) continue;
    const normal = hit.face.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    if (normal.dot(ray.direction) > 0) normal.negate();
    nearest = { solid, point: point.toArray(), normal: normal.toArray(), meters };
  }
  return nearest;
}
