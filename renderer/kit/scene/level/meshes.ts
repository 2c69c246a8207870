import { Box3, BufferAttribute, BufferGeometry, EdgesGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { unit } from '../../../../core/math/quaternion';
import { allFinite } from '../../../../core/math/vector';
import { type PackedMesh, trianglesOf } from '../../../../core/model/meshes';
import type { SpaceConverter } from '../../../../core/space';
import type { PlacedMesh } from '../../../../core/timeline/timeline';
import type { Moment } from '../moment';

/** Finding the creases of this many triangles takes about a tenth of a second. Larger levels go without. */
const MAX_OUTLINED_TRIANGLES = 40_000;
const CREASE_DEGREES = 35;

/** One part of a mesh, as it stands at a moment. */
export interface Solid {
  name: string;
  part: PackedMesh;
  /** About its own centre, so that 32 bits are enough however far from the origin it is. */
  geometry: BufferGeometry;
  center: Vector3;
  /** From the geometry to the standard space. */
  matrix: Matrix4;
  bounds: Box3;
  moves: boolean;
}

const shapes = new WeakMap<PackedMesh, { geometry: BufferGeometry; center: Vector3 }>();
const outlines = new WeakMap<BufferGeometry, BufferGeometry>();
const solidsByMoment = new WeakMap<Moment, Solid[]>();

function shapeOf(part: PackedMesh, space: SpaceConverter): { geometry: BufferGeometry; center: Vector3 } {
  const known = shapes.get(part);
  if (known) return known;
  const { positions, indices } = part;
  const middle = new Box3().setFromArray(positions).getCenter(new Vector3());
  const local = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i += 3)
    local.set(space.point([positions[i] - middle.x, positions[i + 1] - middle.y, positions[i + 2] - middle.z]), i);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(local, 3));
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1));
  geometry.computeBoundingBox();
  const shape = { geometry, center: new Vector3(...space.point(middle.toArray())) };
  shapes.set(part, shape);
  return shape;
}

/** Gives the creases of each of these solids, or nothing if they are too many. */
export function outlinesOf(solids: Solid[]): BufferGeometry[] | undefined {
  if (solids.reduce((sum, { part }) => sum + trianglesOf(part), 0) > MAX_OUTLINED_TRIANGLES) return undefined;
  return solids.map(({ geometry }) => {
    const outline = outlines.get(geometry) ?? new EdgesGeometry(geometry, CREASE_DEGREES);
    outlines.set(geometry, outline);
    return outline;
  });
}

function place({ space }: Moment, { name, parts, placement: transform }: PlacedMesh): Solid[] {
  const placement = new Matrix4();
  if (transform) {
    const { position, rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = transform;
    const turn = new Quaternion(...unit(space.rotation(rotation)));
    placement.compose(new Vector3(...space.point(position)), turn, new Vector3(...space.extents(scale)));
    if (!allFinite(placement.elements)) return [];
  }
  return parts.map((part) => {
    const { geometry, center } = shapeOf(part, space);
    const matrix = new Matrix4().makeTranslation(center).premultiply(placement);
    const bounds = (geometry.boundingBox as Box3).clone().applyMatrix4(matrix);
    return { name, part, geometry, center, matrix, bounds, moves: transform !== undefined };
  });
}

/** The level at a moment, without the meshes that the user has hidden. */
export function solidsOf(moment: Moment): Solid[] {
  const solids =
    solidsByMoment.get(moment) ??
    moment.timeline
      .meshesAt(moment.index)
      .filter(({ name }) => moment.shows('mesh', name))
      .flatMap((mesh) => place(moment, mesh));
  solidsByMoment.set(moment, solids);
  return solids;
}

export function boundsOf(solids: Solid[]): Box3 {
  return solids.reduce((all, { bounds }) => all.union(bounds), new Box3());
}

/** What a mesh blocks, in words. */
export function blocking({ blocksCamera = true, blocksSight = true }: PackedMesh): string {
  if (blocksCamera) return blocksSight ? 'blocks camera and sight' : 'blocks camera only';
  return blocksSight ? 'blocks sight only' : 'blocks nothing';
}

/** The level is grey, so that colour is left for what happens in it. A tint says what is special about a mesh. */
export function tintOf({ blocksCamera = true, blocksSight = true }: PackedMesh, moves: boolean): string {
  if (!blocksCamera) return blocksSight ? '#4f8570' : '#52789e';
  if (!blocksSight) return '#8a76ad';
  return moves ? '#9a8468' : '#69738a';
}
