import { add, cross, normalize, scale } from '../../../core/math/vector';
import { arrow, circle, UP } from '../../kit/scene/draw/figures';
import type { Layer } from '../../kit/scene/moment';
import { token } from '../../kit/ui/colors';

const RADIUS_PIXELS = 34;

/** A dial at the player: a notch where the stick's forward leads, and an arrow where the stick is pushed. */
export const controls: Layer = {
  id: 'controls',
  title: 'Control frame',
  draw(pen, { frame, space }) {
    const frames = frame?.controlFrames ?? [];
    for (const { name, position, forward } of frames) {
      const center = space.point(position);
      const radius = pen.view.meters(RADIUS_PIXELS, center);
      const ahead = normalize(space.direction(forward));
      const right = normalize(cross(ahead, UP));
      const at = (x: number, y: number): typeof center =>
        add(center, add(scale(right, x * radius), scale(ahead, y * radius)));
      const ink = { color: token('text'), alpha: 0.4 };
      pen.lines([circle(pen.view, center, UP, radius), [at(0.85, 0), at(1.15, 0)]], ink);
      pen.fill([at(-0.2, 1), at(0, 1.38), at(0.2, 1)], { ...ink, alpha: 0.8 });
      const stick =
        frame?.inputs?.find((input) => input.name === name) ?? (frames.length === 1 ? frame?.inputs?.[0] : undefined);
      if (stick?.x || stick?.y)
        pen.lines(arrow(pen.view, center, at(stick.x ?? 0, stick.y ?? 0)), { ...ink, alpha: 0.95, width: 2 });
    }
  },
};
