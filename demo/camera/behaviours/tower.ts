import { headOf } from '../../game/player';
import { DEGREE, heading, yawOf } from '../../math/angles';
import { flat, minus, plus, raised, size } from '../../math/vector';
import type { Behaviour } from '../behaviour';
import { collide } from '../boom';
import { aim, desire, lens, move } from '../stages';

/** It trails the player round the axis, to show the ramp ahead. */
const TRAIL = 14 * DEGREE;

/** Slides on a cylinder round the tower, outside the player, so that the tower never comes between them. */
export const tower: Behaviour = {
  target: 'player',
  stages: {
    desire(rig, { state, settings, probes }) {
      const head = headOf(state.player);
      const { center, minRadius, distance } = settings.tower;
      const outward = flat(minus(head, center));
      const radius = Math.max(minRadius, size(outward) + distance);
      const onCylinder = plus(center, heading(yawOf(outward) + TRAIL), radius);
      desire(rig, raised(onCylinder, head.y + settings.tower.height), head);
      probes.surfaces.cylinder(center, raised(center, 10), radius);
    },
    move: move(0.35),
    collide,
    aim: aim(0.2),
    lens: lens(55),
  },
};
