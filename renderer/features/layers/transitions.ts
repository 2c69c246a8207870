import { lerp } from '../../../core/math/vector';
import { cameraNamed } from '../../../protocol/frame';
import { arrow } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { transitionText } from '../../kit/ui/format';

/** A dashed arrow from the camera that is going out to the one that is coming in. No camera travels along it. */
export const transitions: Layer = {
  id: 'transitions',
  title: 'Transitions',
  draw(pen, { frame, space, color: colorOf }) {
    for (const transition of frame?.transitions ?? []) {
      const [from, to] = [transition.from, transition.to].map((end) => cameraNamed(frame, end));
      if (!to) continue;
      const [start, end] = [from ?? to, to].map(({ position }) => space.point(position));
      const color = colorOf('camera', to.name);
      pen.handle = { thing: { kind: 'camera', name: to.name } };
      pen.lines(arrow(pen.view, start, end), { color, dashed: true, alpha: 0.7 });
      pen.label(lerp(start, end, 0.5), transitionText(transition), color, Rank.notice);
    }
  },
};
