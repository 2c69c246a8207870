import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { unit } from '../../../../core/math/quaternion';
import { allFinite, lerp, subtract } from '../../../../core/math/vector';
import type { PackedMesh, Placement } from '../../../../core/model/meshes';
import { isSamePlace } from '../../../../core/model/meshes';
import type { SpaceConverter } from '../../../../core/space';
import type { PlacedMesh } from '../../../../core/timeline/timeline';
import type { Vec3 } from '../../../../protocol/frame';
import { UNTURNED } from '../draw/figures';
import type { Moment } from '../moment';

/** One version of a mesh, as it stands at a moment. */
export interface Solid {
  name: string;
  /** The same list for as long as it is the same version. More parts may still come. */
  parts: PackedMesh[];
  partCount: number;
  space: SpaceConverter;
  /** In the game's space. Its shape is kept about this point, so that 32 bits are enough however far out it is. */
  origin: Vec3;
  /** From its shape to the standard space. */
  matrix: Matrix4;
  bounds: Box3;
  placement: Placement | undefined;
}

const latest = new WeakMap<PackedMesh[], Solid>();
const solidsByMoment = new WeakMap<Moment, Solid[]>();

/** The same object for as long as the mesh stays as it is. Nothing, if its place is not finite. */
function solidOf({ name, parts, placement }: PlacedMesh, space: SpaceConverter): Solid | undefined {
  const known = latest.get(parts);
  if (known?.partCount === parts.length && (placement ? isSamePlace(known.placement, placement) : !known.placement))
    return known;
  const origin = lerp(parts[0].box.min, parts[0].box.max, 0.5);
  const matrix = new Matrix4().makeTranslation(...space.point(origin));
  if (placement) {
    const { position, rotation = UNTURNED, scale = [1, 1, 1] } = placement;
    const turn = new Quaternion(...unit(space.rotation(rotation)));
    matrix.premultiply(
      new Matrix4().compose(new Vector3(...space.point(position)), turn, new Vector3(...space.extents(scale))),
    );
    if (!allFinite(matrix.elements)) return undefined;
  }
  const corners = parts.flatMap(({ box }) =>
    [box.min, box.max].flatMap((corner) => space.point(subtract(corner, origin))),
  );
  const bounds = new Box3().setFromArray(corners).applyMatrix4(matrix);
  const solid = { name, parts, partCount: parts.length, space, origin, matrix, bounds, placement };
  latest.set(parts, solid);
  return solid;
}

/** The level at a moment, without the meshes that the user has hidden. */
export function solidsOf(moment: Moment): Solid[] {
  const solids =
    solidsByMoment.get(moment) ??
    moment.timeline
      .meshesAt(moment.index)
      .flatMap((mesh) => (moment.shows('mesh', mesh.name) && solidOf(mesh, moment.space)) || []);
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
