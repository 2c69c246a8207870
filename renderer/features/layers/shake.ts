import { FRUSTUM_PIXELS, frustum } from '../../kit/scene/draw/camera-figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { aspectOf, eyeOf } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** The pose that the game drew from, as a pale frustum beside the real one. */
export const shake: Layer = {
  id: 'shake',
  title: 'Shake',
  draw(pen, { frame, space, shows }) {
    for (const camera of frame?.cameras ?? []) {
      const shakes = camera.shakePosition?.some(Boolean) || camera.shakeRotation?.slice(0, 3).some(Boolean);
      const eye = shakes && shows('camera', camera.name) && eyeOf(camera, space, true);
      if (!eye) continue;
      const ink = { color: token('text'), alpha: 0.75 };
      const { lines, face } = frustum(pen, eye, aspectOf(camera), 1.25 * FRUSTUM_PIXELS);
      pen.lines([...lines, [space.point(camera.position), eye.position]], ink);
      pen.label(face[2], 'shake', ink.color, Rank.name);
    }
  },
};
