import { lerp, subtract } from '../../../core/math/vector';
import { box } from '../../kit/scene/draw/figures';
import type { Layer } from '../../kit/scene/moment';
import { token } from '../../kit/ui/colors';

export const bounds: Layer = {
  id: 'bounds',
  title: 'World bounds',
  draw(pen, { timeline, index, space }) {
    const declared = timeline.boundsAt(index);
    if (!declared) return;
    const [min, max] = [space.point(declared.min), space.point(declared.max)];
    pen.lines(box(lerp(min, max, 0.5), subtract(max, min)), { color: token('text-faint'), alpha: 0.45, dashed: true });
  },
};
