import { allFinite } from '../../../core/math/vector';
import { targetOf } from '../../../protocol/frame';
import { FRUSTUM_PIXELS, frustum } from '../../kit/scene/draw/camera-figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { aspectOf, eyeOf, seriesOwner, track } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** The camera of the second take, dashed, with its trail and a line to the camera that it is compared with. */
export const ghost: Layer = {
  id: 'ghost',
  title: 'Second take',
  draw(pen, { second, camera: first, space }) {
    const camera = second?.camera;
    if (!second?.frame || !camera || !allFinite(camera.position)) return;
    const ink = { color: token('second'), width: 1.5, dashed: true };
    const place = second.space.point(camera.position);
    const eye = eyeOf(camera, second.space);
    pen.line(track(second.timeline, ...seriesOwner(second), second.trailStart, second.index), { ...ink, alpha: 0.8 });
    if (first) pen.line([space.point(first.position), place], { color: ink.color, alpha: 0.35 });
    if (eye) {
      const { lines, face } = frustum(pen, eye, aspectOf(camera), FRUSTUM_PIXELS);
      pen.fill(face, { color: ink.color, alpha: 0.12 });
      pen.lines(lines, ink);
    }
    const target = targetOf(second.frame, camera);
    if (target) pen.mark(second.space.point(target.position), 'ring', 7, { ...ink, width: 1 });
    pen.mark(place, 'ring', 4, { color: ink.color, width: 1.5 });
    pen.label(place, 'second take', ink.color, Rank.chosen, 16);
  },
};
