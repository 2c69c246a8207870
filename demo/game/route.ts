import { type Vec, vec } from '../math/vector';
import { onTowerRamp } from '../world/level';
import type { Input } from './input';

/** Walk to within some metres of a place, or hold some controls for a time. */
export type Leg = { to: Vec; within?: number; jump?: boolean } | { seconds: number; hold?: Partial<Input> };

const walk = (...places: [x: number, z: number][]): Leg[] => places.map(([x, z]) => ({ to: vec(x, 0, z) }));
const wait = (seconds: number, hold?: Partial<Input>): Leg => ({ seconds, hold });
const look = (seconds: number, x: number, y: number, peer = false): Leg => wait(seconds, { look: { x, y }, peer });
const edgeTo = (z: number): Leg => ({ to: vec(0, 0, z), within: 0.15 });

/** The scripted walk, once round the level. It does what players do, including what is hard on a camera. */
export const ROUTE: readonly Leg[] = [
  // Round the fountain. Facing south, where yaw has its seam, stop and recentre the camera.
  ...walk([0, 2], [-3, -2], [-8, -2], [-11.5, 1], [-12, 5], [-11, 7.5]),
  wait(0.6),
  wait(0.1, { recenter: true }),
  wait(3),
  ...walk([-8, 11], [2, 10], [7, 7], [8.5, 2]),
  // Swing the camera along the wall and past its end, then look down from above.
  wait(1),
  look(4.8, -0.8, 0),
  wait(1),
  look(1.1, 0, -1),
  wait(0.8),
  look(0.6, 0, 1),
  // Dither on the edge of the colonnade's trigger.
  ...walk([2, 0], [0, -3]),
  ...[-7.2, -6.8, -7.2, -6.8, -7.2, -6.8].map(edgeTo),
  ...walk([0, -46], [3, -50], [31, -50]),
  // Take in the view from the ledge.
  wait(1),
  wait(0.5, { peer: true }),
  look(1.5, 0.8, -0.1, true),
  wait(0.6, { peer: true }),
  look(1.4, -0.8, 0.1, true),
  wait(0.5),
  ...walk([46, -50]),
  ...[0.15, 0.3, 0.45, 0.6, 0.75, 0.9].map((along) => ({ to: onTowerRamp(along, 6) })),
  // The cutscene holds the player at the gate. Then circle the golem.
  ...walk([46, -35], [46, -23], [42, -21], [40, -17]),
  wait(2),
  ...walk([41, -12], [46, -8], [47, 12], [45, 17], [41, 18], [35.6, 18]),
  { to: vec(27.6, 0, 18), jump: true },
  { to: vec(16.3, 0, 18), jump: true },
  // Through the garden, and home.
  ...walk([14, 21.5], [7, 21.5], [3, 20], [0, 17.5], [0, 14]),
];
