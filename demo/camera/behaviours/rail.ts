import { headOf } from '../../game/player';
import { toArray, vec } from '../../math/vector';
import { RAIL } from '../../world/rail';
import type { Behaviour } from '../behaviour';
import { aim, desire, lens, move } from '../stages';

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
