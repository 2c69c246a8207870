import { Box3, BufferAttribute, BufferGeometry, Matrix4, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Vec3 } from '../../protocol/frame';
import { isFinitePoint } from '../math/vector';
import type { SpaceConverter } from '../space';
import type { MeshPart } from './meshes';

export interface Surface {
  name: string;
  material?: string;
  blocksCamera: boolean;
  blocksSight: boolean;
  /** It has a transform, so it may be somewhere else in the next frame. */
  moves: boolean;
  /** In the standard space. */
  box: Box3;
}

/** Vertices are kept relative to `origin`, so that 32 bits are enough far from the world's origin. */
export interface Part extends Surface {
  geometry: BufferGeometry;
  /** Built when first needed: most of a level is never near the camera. */
  bvh?: MeshBVH;
  origin: Vector3;
  localBox: Box3;
  toLocal: Matrix4;
}

export function bvhOf(part: Part): MeshBVH {
  part.bvh ??= new MeshBVH(part.geometry);
  return part.bvh;
}

/** Triangles with a corner that is missing or not finite are left out. */
export function buildPart(mesh: MeshPart, space: SpaceConverter): Part {
  const count = Math.floor(mesh.positions.length / 3);
  const vertexAt = (i: number): Vec3 =>
    space.point([mesh.positions[3 * i], mesh.positions[3 * i + 1], mesh.positions[3 * i + 2]]);
  const point = new Vector3();
  const box = new Box3();
  const usable = new Uint8Array(count);
  for (let i = 0; i < count; i++) {
    const vertex = vertexAt(i);
    usable[i] = Number(isFinitePoint(vertex));
    if (usable[i]) box.expandByPoint(point.fromArray(vertex));
  }
  const origin = box.getCenter(new Vector3());
  const vertices = new Float32Array(3 * count);
  for (let i = 0; i < count; i++)
    if (usable[i])
      point
        .fromArray(vertexAt(i))
        .sub(origin)
        .toArray(vertices, 3 * i);
  const corners = mesh.indices ?? Array.from(usable.keys());
  const indices: number[] = [];
  for (let i = 0; i + 2 < corners.length; i += 3) {
    const [a, b, c] = [corners[i], corners[i + 1], corners[i + 2]];
    if (usable[a] && usable[b] && usable[c]) indices.push(a, space.mirrors ? c : b, space.mirrors ? b : c);
  }
  if (indices.length === 0) box.makeEmpty();
  return {
    name: mesh.name,
    material: mesh.material,
    blocksCamera: mesh.blocksCamera ?? true,
    blocksSight: mesh.blocksSight ?? true,
    moves: false,
    box,
    geometry: new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3)).setIndex(indices),
    origin,
    localBox: box.clone().translate(origin.clone().negate()),
    toLocal: new Matrix4().makeTranslation(origin.clone().negate()),
  };
}
