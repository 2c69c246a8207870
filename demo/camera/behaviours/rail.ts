import { createCurve } from 'camscope/curves';
import { headOf } from '../../game/player';
import { toArray, vec } from '../../math/vector';
import type { Behaviour } from '../rig';
import { aim, desire, lens, move } from '../stages';

/** It sways from side to side down the corridor, under the beams. */
// biome-ignore format: a row of points
export const RAIL = createCurve([[0, 2.8, -12], [0, 2.6, -20], [0.7, 2.3, -27], [-0.5, 2.3, -34], [0, 2.6, -41], [0, 3, -48]]);

const TRAIL_METERS = 3;

/** Rides a path, a little behind the point on it that is nearest to the player. */
export const rail: Behaviour = {
  target: 'player',
  stages: {
    desire(rig, { state }) {
      const head = headOf(state.player);
      rig.along = RAIL.nearest(toArray(head), rig.fresh ? undefined : rig.along);
      desire(rig, vec(...RAIL.pointAt(RAIL.parameterAt(RAIL.distanceAt(rig.along) - TRAIL_METERS))), head);
    },
    move: move(0.25),
    aim: aim(0.2),
    lens: lens(62),
  },
};
