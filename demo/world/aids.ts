import { raised, type Vec, vec } from '../math/vector';
import { OBELISK } from './level';

/** The navigation aids, as the designer placed them. Forces are in m/s², and each fades to nothing at its `radius`. */

interface Point {
  position: Vec;
  radius: number;
}

export interface Pole {
  kind: 'attractor' | 'repulsor';
  points: (Point & { strength: number })[];
}

export interface FlowField {
  kind: 'flow-field';
  points: (Point & { vector: Vec })[];
}

/** While the player is near a point, the camera should be at that point's `camera`. */
export interface InfluenceMap {
  kind: 'influence-map';
  points: (Point & { camera: Vec })[];
}

export type Aids = { draught: FlowField; obelisk: Pole; vista: Pole; garden: InfluenceMap };

export const AIDS: Aids = {
  // It carries the camera out from the wall of the ledge, and lifts it to look past the wall's end.
  draught: {
    kind: 'flow-field',
    points: [
      { position: vec(15, 7, -48.5), radius: 5, vector: vec(0, 0.5, 2) },
      { position: vec(19, 7, -48.5), radius: 5, vector: vec(0, 1, 3) },
      { position: vec(23, 7, -48.5), radius: 5, vector: vec(0, 2, 2) },
      { position: vec(27, 7, -48.5), radius: 5, vector: vec(0, 2, 0.5) },
    ],
  },
  obelisk: { kind: 'repulsor', points: [{ position: raised(OBELISK, 3.4), radius: 6.5, strength: 8 }] },
  vista: { kind: 'attractor', points: [{ position: vec(49, 6.5, 8), radius: 7, strength: 8 }] },
  garden: {
    kind: 'influence-map',
    points: [
      { position: vec(15, 0, 19), radius: 7, camera: vec(14, 3, 11.5) },
      { position: vec(10, 0, 21.5), radius: 7, camera: vec(9, 6, 14) },
      { position: vec(5, 0, 20.5), radius: 7, camera: vec(2, 3.5, 12) },
    ],
  },
};

export const AID_NAMES = Object.keys(AIDS) as (keyof Aids)[];
