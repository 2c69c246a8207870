import { type Vec, vec } from '../math/vector';
import { onTowerRamp } from '../world/level';
import type { Input } from './input';

/** Walk to a place, or hold some controls for a time. */
export type Leg = { to: Vec; jump?: boolean } | { seconds: number; hold?: Partial<Input> };

const walk = (...places: [x: number, z: number][]): Leg[] => places.map(([x, z]) => ({ to: vec(x, 0, z) }));

/** The scripted walk, once round the level. */
export const ROUTE: readonly Leg[] = [
  ...walk([0, 2], [-3, -2], [-8, -2], [-11.5, 2], [-11, 8], [-6, 11], [2, 10], [7, 6], [7, 2]),
  { seconds: 1 },
  ...walk([1, -3], [0, -8], [0, -46], [3, -50], [46, -50]),
  ...[0.15, 0.3, 0.45, 0.6, 0.75, 0.9].map((along) => ({ to: onTowerRamp(along, 6) })),
  ...walk([46, -35], [46, 14], [42, 18], [35.6, 18]),
  { to: vec(27.6, 0, 18), jump: true },
  { to: vec(14, 0, 18), jump: true },
  ...walk([4, 18], [0, 14]),
];
