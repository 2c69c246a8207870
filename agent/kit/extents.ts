import type { Extent, Mesh, Meshes } from './engine';
import { multiply } from './matrix';

/** Divides a mesh into the parts that are sent under one name each. */

/** The scope copies and checks a mesh in one call, which cannot be spread over frames. */
const PIECE_TRIANGLES = 8000;
/** Instances that are sent together are sent again together, so a group is kept small. */
const GROUP_TRIANGLES = 4000;

export const trianglesOf = ({ corners, instances }: Extent): number => (corners / 3) * instances;

/** The extents of a mesh that is all of one piece. */
export function wholeMesh(firstCorner: number, corners: number, instances = 1): Extent[] {
  return corners >= 3 ? [{ firstCorner, corners, firstInstance: 0, instances }] : [];
}

/** An entry is `undefined` where an instance is deleted or hidden. */
export function* partsOf(meshes: Meshes, mesh: Mesh, singly: boolean): Generator<Extent | undefined> {
  for (const extent of meshes.extentsOf(mesh)) {
    if (!extent) {
      yield;
      continue;
    }
    const corners = extent.corners - (extent.corners % 3);
    const together = singly ? 1 : Math.ceil((GROUP_TRIANGLES * 3) / corners);
    for (let instance = 0; instance < extent.instances; instance += together) {
      for (let corner = 0; corner < corners; corner += PIECE_TRIANGLES * 3) {
        yield {
          firstCorner: extent.firstCorner + corner,
          corners: Math.min(PIECE_TRIANGLES * 3, corners - corner),
          firstInstance: extent.firstInstance + instance,
          instances: Math.min(together, extent.instances - instance),
        };
      }
    }
  }
}

/** Whether a triangle of an instance is in the part. What is not known is in any. */
export function holds(extent: Extent, triangle: number | undefined, instance: number | undefined): boolean {
  const isWithin = (place: number | undefined, first: number, count: number): boolean =>
    typeof place !== 'number' || (place >= first && place < first + count);
  return (
    isWithin(triangle, extent.firstCorner / 3, extent.corners / 3) &&
    isWithin(instance, extent.firstInstance, extent.instances)
  );
}

/** What the part moves with: its one instance, or else the mesh that holds them all. */
export function placeOf(out: Float64Array, meshes: Meshes, mesh: Mesh, extent: Extent): Float64Array {
  const matrices = extent.instances === 1 && meshes.instancesOf(mesh);
  if (matrices) return multiply(out, meshes.matrixOf(mesh), matrices, extent.firstInstance * 16);
  out.set(meshes.matrixOf(mesh));
  return out;
}

/** A number that changes when the part changes in a way that `placeOf` does not show. */
export function shapeOf(
  meshes: Meshes,
  mesh: Mesh,
  { firstCorner, corners, firstInstance, instances }: Extent,
): number {
  // Irrational weights, so that no likely change of several terms cancels out.
  let shape = meshes.versionOf(mesh) + firstCorner * Math.LN2 + corners * Math.LN10 + instances * Math.LOG2E;
  const matrices = instances > 1 ? meshes.instancesOf(mesh) : undefined;
  for (let i = 0; matrices && i < instances * 16; i++)
    shape += (matrices[firstInstance * 16 + i] || 0) * Math.sqrt(i + 2);
  return shape;
}
