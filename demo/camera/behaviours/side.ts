import { centerOf } from '../../game/player';
import { DEGREE, heading } from '../../math/angles';
import { approach, clamp } from '../../math/damping';
import { plus, raised, vec } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { desire } from '../stages';

/** It faces south, and a little down, so that the ground shows. */
const FORWARD = heading(180 * DEGREE, -12 * DEGREE);
const DISTANCE_METERS = 12;
/** The dead zone lies this far below the middle of the picture, since more happens above the player than below. */
export const HEADROOM_METERS = 1;
/** Pixel art, at 16 pixels a metre. */
const PIXEL_METERS = 1 / 16;

/** Orthographic scrolling. The player moves freely in a dead zone, and pushes the picture along at its edges. */
export const side: Behaviour = {
  target: 'player',
  cutsOnly: true,
  stages: {
    desire(rig, { dt, state, settings, fault, probes }) {
      const wanted = raised(centerOf(state.player), HEADROOM_METERS);
      const { x: width, y: height } = settings.side.deadZone;
      // It starts with the player at the leading edge, so that the picture is already scrolling after the cut.
      const last = rig.fresh ? plus(wanted, vec(-Math.sign(state.player.velocity.x) * width, 0, 0)) : rig.goalFocus;
      let x = clamp(last.x, wanted.x - width / 2, wanted.x + width / 2);
      if (fault === 'jitter-uneven-dt' && !rig.fresh) {
        rig.along += (dt - rig.along) * (rig.along ? approach(dt, 0.5) : 1);
        x = last.x + state.player.velocity.x * rig.along;
      }
      const focus = vec(x, clamp(last.y, wanted.y - height / 2, wanted.y + height / 2), wanted.z);
      desire(rig, plus(focus, FORWARD, fault === 'out-of-world' ? -200 : -DISTANCE_METERS), focus);
      probes.surfaces.plane(rig.position, vec(0, 0, 1), 4);
    },
    lens(rig, { settings, fault }) {
      rig.orthoHeight = settings.side.height;
      if (fault !== 'jitter-rounding') return;
      rig.position = { ...rig.position, x: Math.round(rig.position.x / PIXEL_METERS) * PIXEL_METERS };
    },
  },
};
