import { allFinite } from '../../../core/math/vector';
import { targetOf, type Vec3 } from '../../../protocol/frame';
import { circle, UP } from '../../kit/scene/draw/figures';
import { gridHeight } from '../../kit/scene/framing';
import { probe } from '../../kit/scene/level/probe';
import { solidsOf } from '../../kit/scene/level/solids';
import type { Layer } from '../../kit/scene/moment';

/** A line from the camera and its target down to the ground, without which their depth cannot be judged. */
export const plumbLines: Layer = {
  id: 'plumb-lines',
  title: 'Height lines',
  draw(pen, moment) {
    const { frame, camera, space } = moment;
    const solids = solidsOf(moment);
    if (!frame || !camera) return;
    for (const [kind, thing] of [
      ['camera', camera],
      ['target', targetOf(frame, camera)],
    ] as const) {
      if (!thing || !allFinite(thing.position) || !moment.shows(kind, thing.name)) continue;
      const origin = space.point(thing.position);
      const foot: Vec3 | undefined =
        solids.length > 0
          ? probe(solids, { origin, direction: [0, -1, 0] })?.point
          : [origin[0], gridHeight(moment), origin[2]];
      if (!foot) continue;
      const color = moment.color(kind, thing.name);
      pen.line([origin, foot], { color, alpha: 0.35 });
      pen.fill(circle(pen.view, foot, UP, pen.view.meters(5, foot)), { color, alpha: 0.35 });
    }
  },
};
