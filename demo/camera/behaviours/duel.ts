import { centerOf } from '../../game/player';
import { GOLEM_CENTER } from '../../game/props';
import { DEGREE, heading, wrapped, yawOf } from '../../math/angles';
import { approach } from '../../math/damping';
import { gap, minus, mix, plus } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { collide } from '../boom';
import { aim, desire, lens, move } from '../stages';

const FOV = 55;
const PITCH = -24 * DEGREE;

/** Frames the player and the golem together, and stays on one side of the line between them. */
export const duel: Behaviour = {
  target: 'player',
  stages: {
    desire(rig, { dt, state, settings, probes }) {
      const player = centerOf(state.player);
      const middle = mix(player, GOLEM_CENTER, 0.5);
      const yaw = yawOf(minus(GOLEM_CENTER, player)) + settings.duel.angle * DEGREE;
      rig.yaw += wrapped(yaw - rig.yaw) * (rig.fresh ? 1 : approach(dt, 0.4));
      // From this far, a sphere round both just fills the height of the picture.
      const radius = gap(player, GOLEM_CENTER) / 2 + settings.duel.padding;
      desire(rig, plus(middle, heading(rig.yaw, PITCH), -radius / Math.sin((FOV / 2) * DEGREE)), middle);
      probes.notes.line(player, GOLEM_CENTER);
      probes.notes.label(middle, 'line of action');
    },
    move: move(0.4),
    collide,
    aim: aim(0.3),
    lens: lens(FOV),
  },
};
