import type { BufferGeometry } from 'three';
import { DEGREE, heading } from '../math/angles';
import { plus, raised, type Vec, vec } from '../math/vector';
import { ball, block, column, joined, mound } from './shapes';

/** The level is a ring, walked clockwise: yard, corridor, stairs, ledge, tower, arena, meadow, side-on stretch, garden. */

export type Material = 'grass' | 'paving' | 'sand' | 'stone' | 'brick' | 'wood' | 'leaves' | 'water' | 'roof';
export type Blocked = 'player' | 'camera' | 'sight';

export interface Piece {
  name: string;
  /** A piece with no material is not drawn. */
  material?: Material;
  blocks: readonly Blocked[];
  geometry: BufferGeometry;
}

export const START = vec(0, 0, 14);
export const WALKABLE = { min: vec(-21, 0, -59), max: vec(61, 20, 25) };
export const BOUNDS = { min: vec(-45, -1, -83), max: vec(85, 40, 49) };
export const TOWER = vec(46, 0, -44);
export const ARENA = vec(46, 0, -16);
export const OBELISK = vec(44, 0, 1);
const LEDGE_HEIGHT = 4;
/** Where the door stands when shut. It opens by sinking into the floor. */
const DOORWAY = vec(0, 0, -30);
const DOOR_HEIGHT = 3.6;

const ALL = ['player', 'camera', 'sight'] as const;
const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

function piece(name: string, material: Material | undefined, blocks: Piece['blocks'], parts: BufferGeometry[]): Piece {
  return { name, material, blocks, geometry: joined(parts) };
}

function pillar(x: number, z: number, height: number): BufferGeometry[] {
  const slab = (y: number): BufferGeometry => block([x - 0.6, x + 0.6], [y, y + 0.3], [z - 0.6, z + 0.6]);
  return [slab(0), column(x, z, [0.3, height], 0.48, 0.4), slab(height)];
}

/** A point on the ramp that winds down round the tower, from its north side (0) to its south side (1). */
export function onTowerRamp(along: number, radius: number): Vec {
  return raised(plus(TOWER, heading(-along * 180 * DEGREE), radius), LEDGE_HEIGHT * (1 - along));
}

const RAMP_SLICES = 24;
const towerRamp = times(RAMP_SLICES, (i) =>
  mound([i, i + 1].flatMap((edge) => [3.5, 8].map((radius) => onTowerRamp(edge / RAMP_SLICES, radius)))),
);

const arenaPosts = times(18, (i) => plus(ARENA, heading(i * 20 * DEGREE), 12.5))
  .filter(({ x }) => Math.abs(x - ARENA.x) > 1)
  .map(({ x, z }) => column(x, z, [0, 1.1], 0.6, 0.45));

// biome-ignore format: a row of pairs
const TREES = [[-27, -12], [-26, 20], [-13, -27], [-20, -40], [13, -36], [22, -18], [24, -8], [29, -27], [-10, -55],
  [20, 28.5], [29, 30], [38, 28.5], [56, 4], [70, -22], [68, 10], [-31, 4], [10, -64], [30, -65], [66, -64], [-8, 33]];

export const LEVEL: readonly Piece[] = [
  piece('ground', 'grass', ALL, [block([-45, 85], [-1, 0], [-83, 49])]),
  piece('parapet', 'stone', ALL, [
    block([-22, -21.4], [0, 0.6], [-60, 26]),
    block([61.4, 62], [0, 0.6], [-60, 26]),
    block([-21.4, 61.4], [0, 0.6], [-60, -59.4]),
    block([-21.4, 61.4], [0, 0.6], [25.4, 26]),
  ]),
  piece(
    'pillars',
    'stone',
    ALL,
    [-16, -12, -8].flatMap((z) => [...pillar(-3.2, z, 4), ...pillar(3.2, z, 4)]),
  ),
  piece('fountain', 'stone', ALL, [column(-6, 4, [0, 0.5], 2.2), column(-6, 4, [0.5, 0.9], 0.4, 0.7)]),
  piece('pool', 'water', [], [column(-6, 4, [0.5, 0.53], 2.01)]),
  piece('yard wall', 'brick', ALL, [block([12, 12.8], [0, 5], [1, 9])]),
  piece('corridor', 'brick', ALL, [block([-2.6, -1.8], [0, 4.2], [-42, -22]), block([1.8, 2.6], [0, 4.2], [-42, -22])]),
  piece(
    'beams',
    'wood',
    ALL,
    times(6, (i) => block([-3, 3], [4.2, 4.55], [-41.5 + i * 3.2, -41.1 + i * 3.2])),
  ),
  piece(
    'stairs',
    'stone',
    ['camera', 'sight'],
    times(16, (i) => block([8 + i * 0.625, 8.625 + i * 0.625], [0, (i + 1) / 4], [-52, -48])),
  ),
  // The player glides up a ramp, since a target that hops from step to step shakes every camera that tracks it.
  piece(
    'stair ramp',
    undefined,
    ['player'],
    [mound([-52, -48].flatMap((z) => [vec(7.6, 0, z), vec(17.6, 4, z), vec(18, 4, z)]))],
  ),
  piece('ledge', 'stone', ALL, [block([18, 46], [0, LEDGE_HEIGHT], [-52, -48])]),
  piece('ledge wall', 'brick', ALL, [block([18, 30], [0, 7.5], [-53, -52])]),
  piece('tower', 'brick', ALL, [
    column(TOWER.x, TOWER.z, [0, 13], 3.6, 3.2),
    column(TOWER.x, TOWER.z, [13, 14], 3.2, 4),
  ]),
  piece('tower roof', 'roof', ALL, [column(TOWER.x, TOWER.z, [14, 18.5], 4.4, 0)]),
  piece('tower ramp', 'stone', ALL, towerRamp),
  piece('golem', undefined, ['player'], [column(ARENA.x, ARENA.z, [0, 3], 1.3)]),
  piece('arena posts', 'stone', ALL, arenaPosts),
  piece('obelisk', 'stone', ALL, [column(OBELISK.x, OBELISK.z, [0, 5.5], 0.6, 0.3)]),
  piece('backdrop', 'brick', ALL, [
    block([17, 41], [0, 3.4], [20.6, 21.2]),
    ...times(7, (i) => block([17 + i * 3.8, 18.2 + i * 3.8], [0, 4.2], [20.3, 21.4])),
  ]),
  piece('crates', 'wood', ALL, [block([33.5, 34.3], [0, 0.6], [17, 19]), block([25.5, 26.3], [0, 0.6], [17, 19])]),
  piece(
    'trunks',
    'wood',
    ALL,
    TREES.map(([x, z]) => column(x, z, [0, 3.4], 0.4, 0.28)),
  ),
  // A camera that dodged every leaf would never rest, so foliage hides things but stops nothing.
  piece(
    'foliage',
    'leaves',
    ['sight'],
    [
      ...TREES.flatMap(([x, z]) => [ball(x, 4.8, z, 2.3), ball(x + 1.3, 3.7, z + 0.8, 1.4)]),
      ...times(5, (i) => ball(-11 + i * 1.1, 0.05, 13.6 + (i % 2) * 0.3, 0.65)),
      ...times(7, (i) => ball(5.5 + i * 1.5, 0.2, 24 - (i % 2) * 0.3, 0.8)),
      ...[20.5, 21.4, 29.5, 30.4, 37.5].map((x) => ball(x, 0.1, 16.9, 0.55)),
    ],
  ),
];

/** Its vertices are relative to where it stands. */
export const DOOR = piece('door', 'wood', ALL, [block([-1.8, 1.8], [0, DOOR_HEIGHT], [-0.15, 0.15])]);
export const doorPosition = (shut: number): Vec => raised(DOORWAY, (shut - 1) * (DOOR_HEIGHT + 0.05));
