import { createCurve } from 'camscope/curves';

/** The corridor camera's path. It sways from side to side down the corridor, under the beams. */
// biome-ignore format: a row of points
export const RAIL = createCurve([[0, 2.8, -12], [0, 2.6, -20], [0.7, 2.3, -27], [-0.5, 2.3, -34], [0, 2.6, -41], [0, 3, -48]]);
