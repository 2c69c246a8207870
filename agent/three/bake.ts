import type { MeshOptions } from '../api';
import { Box } from './box';
import { type Extent, instanceMatrices } from './extents';
import { determinant, multiply, transform } from './matrix';
import { BACK_SIDE, type Camera, DOUBLE_SIDE, type Mesh, materialOf, type SceneObject, vertexReader } from './objects';
import type { Surveyed } from './survey';

/** Corners between two looks at the clock. */
const STRIDE = 768;

/** Whether the mesh is carried along with the camera, as a first-person player's body is. */
function ridesWith(mesh: Mesh, camera: Camera): boolean {
  for (let above: SceneObject | null = camera.parent; above && !above.isScene; above = above.parent) {
    if (above === mesh || above === mesh.parent) return true;
  }
  return false;
}

/** Copies a piece's triangles, a few at a time, into world space or on through `fromWorld`. */
export function* bake(
  found: Surveyed,
  extent: Extent,
  fromWorld: ArrayLike<number> | undefined,
  camera: Camera,
): Generator<undefined, MeshOptions> {
  const { mesh } = found;
  const { index, attributes } = mesh.geometry;
  const material = materialOf(mesh);
  const positions: number[] = [];
  const indices: number[] = [];
  if (!attributes.position) return { positions };
  const read = vertexReader(mesh, attributes.position);
  const meshToWorld = Float64Array.from(mesh.matrixWorld.elements);
  const matrices = instanceMatrices(mesh);
  const { 12: x, 13: y, 14: z } = camera.matrixWorld.elements;
  const isBody = ridesWith(mesh, camera);
  const around =
    !matrices && (isBody || material?.side === DOUBLE_SIDE) && new Box().addMesh(mesh).contains({ x, y, z });
  // Faces point to where the camera may be. A room or a sky dome is seen from the inside.
  const inward = material?.side === BACK_SIDE || (around && !isBody);
  const point = { x: 0, y: 0, z: 0 };
  const numbered = new Map<number, number>();
  let work = 0;

  for (let instance = extent.firstInstance; instance < extent.firstInstance + extent.instances; instance++) {
    let matrix = matrices ? multiply(new Float64Array(16), meshToWorld, matrices, instance * 16) : meshToWorld;
    if (fromWorld) matrix = multiply(new Float64Array(16), fromWorld, matrix);
    const volume = determinant(matrix);
    // Games hide an instance by scaling it to nothing.
    if (!volume && extent.instances > 1) continue;
    const flipped = inward !== volume < 0;
    numbered.clear();
    for (let corner = 0; corner < extent.corners; corner++) {
      if (++work % STRIDE === 0) yield;
      const at = extent.firstCorner + (flipped ? extent.corners - 1 - corner : corner);
      const vertex = index ? index.getX(at) : at;
      let number = numbered.get(vertex);
      if (number === undefined) {
        number = positions.length / 3;
        numbered.set(vertex, number);
        transform(point, matrix, read(vertex));
        positions.push(short(point.x), short(point.y), short(point.z));
      }
      indices.push(number);
    }
  }
  const solid = !(found.guessed && isBody && around);
  return {
    positions,
    indices,
    material: material?.name || undefined,
    blocksCamera: found.blocksCamera && solid,
    blocksSight: found.blocksSight && solid,
  };
}

/** Six decimals make half the JSON that seventeen digits do. */
function short(coordinate: number): number {
  return Math.round(coordinate * 1e6) / 1e6;
}
