import { add, lerp, subtract } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import { section } from '../../kit/scene/draw/camera-figures';
import { closed } from '../../kit/scene/draw/figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { aspectOf, eyeOf } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** The rectangles of an orthographic camera's screen, such as its dead zone, where they lie in the world. */
export const screenGuides: Layer = {
  id: 'guides',
  title: 'Dead zones',
  draw(pen, { frame, camera, space }) {
    const eye = camera && eyeOf(camera, space);
    if (!eye?.orthoHeight || !camera) return;
    const [topLeft, topRight, , bottomLeft] = section(eye, aspectOf(camera), 0);
    const at = (x: number, y: number): Vec3 =>
      add(lerp(topLeft, topRight, x), subtract(lerp(topLeft, bottomLeft, y), topLeft));
    for (const { name, rect } of frame?.guides?.filter((guide) => guide.camera === camera.name) ?? []) {
      const [x, y, width, height] = rect;
      const corners = [at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height)];
      pen.fill(corners, { color: token('edit'), alpha: 0.1 });
      pen.line(closed(corners), { color: token('edit') });
      pen.label(corners[0], name, token('edit'), Rank.detail);
    }
  },
};
