import {
  type BufferGeometry,
  DoubleSide,
  EqualStencilFunc,
  Group,
  IncrementStencilOp,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
} from 'three';
import { ARENA, LEVEL, type Material } from '../world/level';
import { block, column, joined } from '../world/shapes';
import { painted, SUN } from './paint';

export const COLORS: Record<Material, number> = {
  grass: 0x86b56b,
  paving: 0xdccfb4,
  sand: 0xecd29a,
  stone: 0xe3dfd8,
  brick: 0xe39b74,
  wood: 0x9a6a45,
  leaves: 0x559a5c,
  water: 0x62bcd9,
  roof: 0x4f7f9e,
};

const flagstone = (x: number, z: number): BufferGeometry =>
  new PlaneGeometry(2, 2).rotateX(-Math.PI / 2).translate(x + 1, 0.02, z + 1);

/** One colour of a chequered floor. */
function tiles(west: number, north: number, columns: number, rows: number, dark: boolean): BufferGeometry[] {
  return Array.from({ length: columns * rows }, (_, i) => {
    const x = west + (i % columns) * 2;
    const z = north + Math.floor(i / columns) * 2;
    return ((x + z) % 4 === 0) === dark ? [flagstone(x, z)] : [];
  }).flat();
}

/** Everything squashed onto the ground along the sun's rays. The stencil keeps overlaps from darkening twice. */
function shadows(): Mesh {
  const casters = joined(
    LEVEL.filter((piece) => piece.material && piece.name !== 'ground').map((piece) => piece.geometry),
  );
  casters.applyMatrix4(new Matrix4(1, -SUN.x / SUN.y, 0, 0, 0, 0, 0, 0.04, 0, -SUN.z / SUN.y, 1, 0, 0, 0, 0, 1));
  const material = new MeshBasicMaterial({ color: 0x1d2a55, opacity: 0.25, transparent: true, side: DoubleSide });
  material.setValues({
    stencilWrite: true,
    stencilFunc: EqualStencilFunc,
    stencilZPass: IncrementStencilOp,
    forceSinglePass: true,
  });
  return new Mesh(casters, material);
}

const paving = (dark: boolean): BufferGeometry[] => [
  ...tiles(-16, -20, 16, 21, dark),
  ...tiles(-2, -52, 2, 16, dark),
  ...tiles(2, -52, 3, 2, dark),
  ...tiles(16, 16, 14, 2, dark),
];

export function scenery(): Group {
  return new Group().add(
    ...LEVEL.flatMap(({ geometry, material }) =>
      material ? [painted([geometry], COLORS[material], material === 'brick' || material === 'stone')] : [],
    ),
    painted(paving(false), COLORS.paving),
    painted(paving(true), 0xcfc1a4),
    painted([column(ARENA.x, ARENA.z, [0, 0.02], 13.5), block([44, 48], [0, 0.015], [-36, 16])], COLORS.sand),
    shadows(),
  );
}
