import { clamp } from '../../../core/math/scalar';
import { allFinite, distance } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import { markInvalid } from '../../kit/scene/draw/camera-figures';
import { sphere } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Projection } from '../../kit/scene/draw/projection';
import { probe } from '../../kit/scene/level/probe';
import { solidsOf } from '../../kit/scene/level/solids';
import type { Layer, Moment } from '../../kit/scene/moment';
import { lastPlace, positive } from '../../kit/scene/poses';

/** Whether the level stands between the eye and a ball. */
function isCovered(view: Projection, moment: Moment, center: Vec3, radius: number): boolean {
  const solids = solidsOf(moment).filter(({ parts }) => parts[0].blocksSight !== false);
  const pixel = view.pixel(center);
  if (!pixel || !view.contains(pixel)) return false;
  const ray = view.ray(pixel);
  return Number(probe(solids, ray)?.meters) < distance(ray.origin, center) - radius;
}

/** A target is drawn over the level, so one that is behind it is hollow and dashed. */
export const targets: Layer = {
  id: 'targets',
  title: 'Targets',
  inLens: true,
  draw(pen, moment) {
    for (const target of moment.frame?.targets ?? []) {
      const { name } = target;
      const center = lastPlace(moment, 'target', target);
      if (!center || !moment.shows('target', name)) continue;
      pen.handle = { thing: { kind: 'target', name } };
      if (!allFinite(target.position)) {
        markInvalid(pen, center, `${name}: invalid position`);
        continue;
      }
      const color = moment.color('target', name);
      const selected = moment.isSelected('target', name);
      const radius = moment.space.meters(positive(target.radius) ?? 0);
      // Seen from inside, as in first person, it would cover the picture.
      if (!pen.view.eye.orthoHeight && pen.view.depth(center) < 1.5 * radius) continue;
      const pixels = radius / pen.view.meters(1, center);
      if (pixels > 4) {
        const lines = sphere(pen.view, center, radius);
        const dashed = isCovered(pen.view, moment, center, radius);
        if (!dashed) pen.fill(lines[0], { color, alpha: selected ? 0.4 : 0.22 });
        pen.lines(lines, { color, width: selected ? 2 : 1.25, dashed });
      } else pen.mark(center, 'ring', 6, { color, width: selected ? 2.5 : 1.25 });
      pen.mark(center, 'dot', 3, { color });
      pen.label(center, name, color, selected ? Rank.chosen : Rank.name, clamp(pixels + 3, 8, 60));
    }
  },
};
