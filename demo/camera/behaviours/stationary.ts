import { centerOf } from '../../game/player';
import { GOLEM_CENTER } from '../../game/props';
import { DEGREE, heading } from '../../math/angles';
import { clamp } from '../../math/damping';
import { gap, plus, vec } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { aim, desire, lens, zoomTo } from '../stages';

const BEHIND_A_TREE = vec(14, 5, -32.5);
/** The height of the picture at the player. */
const FRAMED_METERS = 8;

/** Stands by the stairs, turns to track the player, and zooms to keep the player the same size. */
export const stairs: Behaviour = {
  target: 'player',
  stages: {
    desire(rig, { settings, state, fault }) {
      // A copy, since the viewer edits the setting in place.
      const position = fault === 'occluded' ? BEHIND_A_TREE : { ...settings.stairs.position };
      desire(rig, position, fault === 'off-screen' && !rig.fresh ? rig.goalFocus : centerOf(state.player));
    },
    aim: aim(0.3),
    lens(rig, tick) {
      const fitted = (2 * Math.atan2(FRAMED_METERS / 2, gap(rig.position, rig.goalFocus))) / DEGREE;
      zoomTo(rig, clamp(fitted, 25, 60), tick);
    },
  },
};

const DRIFT_DEGREES_A_SECOND = 5;

/** The close-up in the second viewport, which drifts slowly round the golem. */
export const closeUp: Behaviour = {
  target: 'golem',
  stages: {
    desire(rig, { fault }) {
      const drift = rig.seconds * DRIFT_DEGREES_A_SECOND * (fault === 'fast-turn' ? 1 : DEGREE);
      desire(rig, plus(GOLEM_CENTER, heading(40 * DEGREE + drift, 14 * DEGREE), 4.5), GOLEM_CENTER);
      if (fault === 'drift') rig.position = plus(rig.position, vec(0, 0.08, 0), rig.seconds);
    },
    lens: lens(50),
  },
};
