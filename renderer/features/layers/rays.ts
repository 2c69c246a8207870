import { lerp } from '../../../core/math/vector';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { isBlocked } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** A clear ray is green. A blocked one is red up to a cross where it hit, and dashed from there on. */
export const rays: Layer = {
  id: 'rays',
  title: 'Rays',
  draw(pen, { frame, space, shows, isSelected }) {
    const labelled = new Set<string>();
    for (const ray of frame?.rays ?? []) {
      const { name, material } = ray;
      if (!shows('rays', name)) continue;
      const [from, to] = [space.point(ray.from), space.point(ray.to)];
      const selected = isSelected('rays', name);
      pen.handle = { thing: { kind: 'rays', name } };
      if (!isBlocked(ray)) {
        pen.line([from, to], { color: token('good'), width: selected ? 2 : 1, alpha: selected ? 1 : 0.45 });
        continue;
      }
      const color = token('error');
      const hit = lerp(from, to, Math.max(0, Number(ray.hit)));
      pen.line([from, hit], { color, width: selected ? 2.5 : 1.5 });
      pen.line([hit, to], { color, alpha: 0.5, dashed: true });
      pen.mark(hit, 'cross', 3, { color, width: 1.5 });
      // A fan of rays into one wall needs one label.
      const text = `${name}: ${material ?? 'blocked'}`;
      if (!labelled.has(text)) pen.label(hit, text, color, Rank.notice);
      labelled.add(text);
    }
  },
};
