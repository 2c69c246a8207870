import { closed } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { token } from '../../kit/ui/colors';

export const paths: Layer = {
  id: 'paths',
  title: 'Paths',
  draw(pen, { timeline, index, space, shows, isSelected }) {
    for (const path of timeline.pathsAt(index)) {
      const { name } = path;
      if (!shows('path', name) || path.points.length === 0) continue;
      const points = path.points.map((point) => space.point(point));
      const selected = isSelected('path', name);
      const ink = { color: token('info'), width: selected ? 2.5 : 1.25, alpha: selected ? 1 : 0.6 };
      pen.handle = { thing: { kind: 'path', name } };
      pen.line(path.closed ? closed(points) : points, ink);
      for (const end of path.closed ? [] : [points[0], points[points.length - 1]]) pen.mark(end, 'square', 2, ink);
      pen.label(points[0], name, ink.color, selected ? Rank.chosen : Rank.detail);
    }
  },
};
