import { centerOf } from '../../game/player';
import { plus, ZERO } from '../../math/vector';
import { weightsOf } from '../aids';
import type { Behaviour } from '../behaviour';
import { aim, desire, lens, move } from '../stages';

/** Stands where the garden's influence map says: among its places, each weighted by how near the player is to its point. */
export const overlook: Behaviour = {
  target: 'player',
  stages: {
    desire(rig, { state: { player }, settings, probes }) {
      const { garden } = settings.aids;
      let position = ZERO;
      for (const [point, weight] of weightsOf(garden, player.feet).entries()) {
        position = plus(position, garden.points[point].camera, weight);
        probes.aids.garden.weight(point, weight);
      }
      desire(rig, position, centerOf(player));
    },
    move: move(0.5),
    aim: aim(0.25),
    lens: lens(50),
  },
};
