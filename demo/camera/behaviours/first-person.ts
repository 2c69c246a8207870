import { tilt } from '../../game/input';
import { headOf } from '../../game/player';
import { DEGREE, heading } from '../../math/angles';
import { clamp } from '../../math/damping';
import { plus, vec } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { chase, moverAt, spring } from '../motion';
import { desire, lens } from '../stages';

const LOOK_RATE = 70 * DEGREE;
const PITCH_LIMIT = 70 * DEGREE;

/** Through the player's eyes. Only height is damped: a view that trailed the body would feel drunk. */
export const firstPerson: Behaviour = {
  cutsOnly: true,
  stages: {
    desire(rig, { dt, input, state }) {
      rig.aiming = tilt(input.look) > 0;
      rig.yaw -= input.look.x * LOOK_RATE * dt;
      rig.pitch = clamp(rig.pitch + input.look.y * LOOK_RATE * dt, -PITCH_LIMIT, PITCH_LIMIT);
      const eyes = headOf(state.player);
      desire(rig, eyes, plus(eyes, heading(rig.yaw, rig.pitch), 5));
    },
    move(rig, { dt }) {
      if (rig.fresh) rig.body = moverAt(rig.goal);
      rig.position = vec(rig.goal.x, chase(rig.body, rig.goal, spring(0.1), dt).y, rig.goal.z);
      rig.focus = plus(rig.position, heading(rig.yaw, rig.pitch), 5);
    },
    lens: lens(65),
  },
};
