import { lerp } from '../../../core/math/vector';
import { cameraNamed } from '../../../protocol/frame';
import { arrow } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { fixed } from '../../kit/ui/format';

/** A line from a blend's source, through the blended camera, to its destination, in their colours. */
export const blend: Layer = {
  id: 'blend',
  title: 'Blends',
  draw(pen, { frame, space, color, shows }) {
    for (const { name, position, blendFrom, blendTo, blendWeight } of frame?.cameras ?? []) {
      if ((blendFrom ?? blendTo) === undefined || !shows('camera', name)) continue;
      const place = space.point(position);
      const [from, to] = [blendFrom, blendTo].map((end) => cameraNamed(frame, end));
      const goal = to ? space.point(to.position) : place;
      pen.handle = { thing: { kind: 'camera', name } };
      if (from)
        pen.line([space.point(from.position), place], { color: color('camera', from.name), width: 1.5, dashed: true });
      if (to) pen.lines(arrow(pen.view, place, goal), { color: color('camera', to.name), width: 1.5 });
      const weight = blendWeight === undefined ? '' : `, ${fixed(100 * blendWeight, 0)}%`;
      pen.label(
        lerp(place, goal, 0.5),
        `${blendFrom ?? '?'} → ${blendTo ?? '?'}${weight}`,
        color('camera', blendTo ?? name),
        Rank.notice,
      );
    }
  },
};
