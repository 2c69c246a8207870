import { type BufferGeometry, DoubleSide, Matrix3, Ray as ThreeRay, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { trianglesOf } from '../../../../core/model/meshes';
import type { Vec3 } from '../../../../protocol/frame';
import type { Ray } from '../draw/projection';
import type { Solid } from './meshes';

export interface SurfaceHit {
  solid: Solid;
  point: Vec3;
  /** It faces the ray. */
  normal: Vec3;
  meters: number;
}

/** Indexing a larger level takes long enough to notice, so that waits until the user asks about a surface. */
const MAX_UNASKED_TRIANGLES = 200_000;

const trees = new WeakMap<BufferGeometry, MeshBVH>();

/** Whether a layer may probe these as it draws. */
export function isQuickToProbe(solids: Solid[]): boolean {
  return solids.reduce((sum, { part }) => sum + trianglesOf(part), 0) <= MAX_UNASKED_TRIANGLES;
}

/** The first surface along a ray. A mesh's tree is built when a ray first meets its bounds. */
export function probe(solids: Solid[], { origin, direction }: Ray): SurfaceHit | undefined {
  const ray = new ThreeRay(new Vector3(...origin), new Vector3(...direction));
  let nearest: SurfaceHit | undefined;
  for (const solid of solids) {
    const { geometry, matrix, bounds } = solid;
    if (!ray.intersectsBox(bounds)) continue;
    const tree = trees.get(geometry) ?? new MeshBVH(geometry, { indirect: true });
    trees.set(geometry, tree);
    const hit = tree.raycastFirst(ray.clone().applyMatrix4(matrix.clone().invert()), DoubleSide);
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
