import { multiply } from './matrix';
import type { Mesh } from './objects';

/** The scope copies and checks a mesh in one call, which cannot be spread over frames. */
const PIECE_TRIANGLES = 8000;
/** Instances that are sent together are sent again together, so a group is kept small. */
const GROUP_TRIANGLES = 4000;

/** The part of a mesh that is sent under one name: some of its triangles, for one or more of its instances. */
export interface Extent {
  firstCorner: number;
  corners: number;
  firstInstance: number;
  instances: number;
}

export const trianglesOf = ({ corners, instances }: Extent): number => (corners / 3) * instances;

/** Divides a mesh. An entry is `undefined` where an instance of a batch is deleted or hidden. */
export function* extentsOf(mesh: Mesh, singly: boolean): Generator<Extent | undefined> {
  const { index, attributes, drawRange } = mesh.geometry;
  if (!attributes.position) return;
  if (mesh.getGeometryRangeAt) {
    for (const [id, { active, visible, geometryIndex }] of (mesh._instanceInfo ?? []).entries()) {
      const range = active && visible && mesh.getGeometryRangeAt(geometryIndex);
      if (range) yield* slices(range.start, range.count, id, 1);
      else yield;
    }
    return;
  }
  const corners = Math.min(drawRange.count, (index ?? attributes.position).count - drawRange.start);
  if (!(corners >= 3)) return;
  const count = mesh.instanceMatrix ? Math.min(mesh.count ?? 0, mesh.instanceMatrix.array.length / 16) : 1;
  const together = singly ? 1 : Math.ceil((GROUP_TRIANGLES * 3) / corners);
  for (let first = 0; first < count; first += together) {
    yield* slices(drawRange.start, corners, first, Math.min(together, count - first));
  }
}

function* slices(start: number, count: number, firstInstance: number, instances: number): Generator<Extent> {
  const whole = count - (count % 3);
  for (let done = 0; done < whole; done += PIECE_TRIANGLES * 3) {
    yield { firstCorner: start + done, corners: Math.min(PIECE_TRIANGLES * 3, whole - done), firstInstance, instances };
  }
}

export function instanceMatrices(mesh: Mesh): ArrayLike<number> | undefined {
  return mesh.instanceMatrix?.array ?? mesh._matricesTexture?.image.data;
}

/** What the piece moves with: its one instance, or else the mesh that holds them all. */
export function placeOf(out: Float64Array, mesh: Mesh, extent: Extent): Float64Array {
  const matrices = extent.instances === 1 && instanceMatrices(mesh);
  if (matrices) return multiply(out, mesh.matrixWorld.elements, matrices, extent.firstInstance * 16);
  out.set(mesh.matrixWorld.elements);
  return out;
}

/** A number that changes when the piece changes in a way that `placeOf` does not show. */
export function shapeOf(mesh: Mesh, { firstCorner, corners, firstInstance, instances }: Extent): number {
  const { id, index, attributes } = mesh.geometry;
  const version = attributes.position?.data?.version ?? attributes.position?.version ?? 0;
  // Irrational weights, so that no likely change of several terms cancels out.
  let shape = id * Math.PI + version * Math.E + (index?.version ?? 0) * Math.SQRT2;
  shape += firstCorner * Math.LN2 + corners * Math.LN10 + instances * Math.LOG2E;
  const matrices = instances > 1 ? instanceMatrices(mesh) : undefined;
  for (let i = 0; matrices && i < instances * 16; i++)
    shape += (matrices[firstInstance * 16 + i] || 0) * Math.sqrt(i + 2);
  return shape;
}
