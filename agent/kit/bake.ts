import type { MeshOptions, Vector3 } from '../api';
import { Box } from './box';
import type { Camera, Engine, Extent, SceneNode, Tree } from './engine';
import { determinant, multiply, transform } from './matrix';
import type { Surveyed } from './survey';

/** Corners between two looks at the clock. */
const STRIDE = 768;

/** Whether the mesh is carried along with the camera, as a first-person player's body is. */
function ridesWith(tree: Tree, node: SceneNode, camera: Camera): boolean {
  for (let above = tree.parentOf(camera); above; above = tree.parentOf(above)) {
    if (above === node || above === tree.parentOf(node)) return true;
  }
  return false;
}

/** Copies a part's triangles, a few at a time, into world space or on through `fromWorld`. */
export function* bake(
  { tree, meshes }: Engine,
  found: Surveyed,
  extent: Extent,
  fromWorld: ArrayLike<number> | undefined,
  { camera, position: eye }: { camera: Camera | undefined; position: Vector3 },
): Generator<undefined, MeshOptions> {
  const { mesh, node } = found;
  const positions: number[] = [];
  const indices: number[] = [];
  const triangles = meshes.trianglesOf(mesh);
  const meshToWorld = Float64Array.from(meshes.matrixOf(mesh));
  const matrices = meshes.instancesOf(mesh);
  const isBody = camera !== undefined && ridesWith(tree, node, camera);
  const box = new Box();
  if (!matrices && (isBody || triangles.isTwoSided)) meshes.enclose(mesh, box);
  const around = box.contains(eye);
  // Faces point to where the camera may be. A room or a sky dome is seen from the inside.
  const inward = (triangles.side === 'back') !== (around && !isBody);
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
      const vertex = triangles.vertexAt(at);
      let number = numbered.get(vertex);
      if (number === undefined) {
        number = positions.length / 3;
        numbered.set(vertex, number);
        transform(point, matrix, triangles.positionOf(vertex));
        positions.push(short(point.x), short(point.y), short(point.z));
      }
      indices.push(number);
    }
  }
  const solid = !(found.guessed && isBody && around);
  return {
    positions,
    indices,
    material: meshes.looksOf(mesh).material || undefined,
    blocksCamera: found.blocksCamera && solid,
    blocksSight: found.blocksSight && solid,
  };
}

/** Six decimals make half the JSON that seventeen digits do. */
function short(coordinate: number): number {
  return Math.round(coordinate * 1e6) / 1e6;
}
