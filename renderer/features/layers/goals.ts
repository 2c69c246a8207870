import { turnBetween } from '../../../core/math/quaternion';
import { distance } from '../../../core/math/vector';
import { FRUSTUM_PIXELS, frustum } from '../../kit/scene/draw/camera-figures';
import { Rank } from '../../kit/scene/draw/pen';
import type { Layer } from '../../kit/scene/moment';
import { aspectOf, eyeOf } from '../../kit/scene/poses';
import { lengthText } from '../../kit/scene/units';

/** A goal nearer than this on screen, or in angle, has been reached, and would only blur the camera's own lines. */
const APART_PIXELS = 12;
const APART_RADIANS = 0.03;

/** What the camera wants: its desired position and orientation, and the point that it aims at. */
export const goals: Layer = {
  id: 'goals',
  title: 'Desired pose, look-at',
  draw(pen, { camera, space, color: colorOf, shows }) {
    if (!camera || !shows('camera', camera.name)) return;
    const { name, desiredPosition, desiredRotation, lookAt } = camera;
    const color = colorOf('camera', name);
    const place = space.point(camera.position);
    const goal = desiredPosition ? space.point(desiredPosition) : place;
    const isApart = distance(place, goal) > pen.view.meters(APART_PIXELS, place);
    // The look-at point cannot be clicked, since it often lies on the target.
    if (lookAt) {
      pen.line([place, space.point(lookAt)], { color, alpha: 0.55, dashed: true });
      pen.mark(space.point(lookAt), 'plus', 5, { color, width: 1.5 });
    }
    pen.handle = { thing: { kind: 'camera', name } };
    if (desiredPosition) {
      pen.line([place, goal], { color, alpha: 0.7, dashed: true });
      pen.mark(goal, 'diamond', 5, { color, width: 1.5 });
      if (isApart) pen.label(goal, `desired, ${lengthText(distance(place, goal), space)} off`, color, Rank.detail);
    }
    const wanted = desiredRotation && eyeOf({ ...camera, rotation: desiredRotation, orthoHeight: undefined }, space);
    if (wanted && (isApart || !camera.rotation || turnBetween(camera.rotation, desiredRotation) > APART_RADIANS)) {
      const { lines } = frustum(
        pen,
        { ...wanted, position: goal },
        aspectOf(camera),
        FRUSTUM_PIXELS * (isApart ? 0.5 : 1),
      );
      pen.lines(lines, { color, alpha: 0.45, dashed: true });
    }
  },
};
