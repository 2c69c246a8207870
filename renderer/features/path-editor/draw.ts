import type { CameraPathPose } from '../../../core/curves/camera-path';
import { moved, turned } from '../../../core/editing/drag';
import { changeKey } from '../../../core/editing/keys';
import { rotate } from '../../../core/math/quaternion';
import { add, scale } from '../../../core/math/vector';
import type { TunedValues } from '../../../core/tuning/values';
import { breakdownOf, type CameraKey } from '../../../protocol/camera-path';
import type { Vec3 } from '../../../protocol/frame';
import { canEdit } from '../../kit/edits/edits';
import { axisColor, HANDLE_CLEARANCE, Handles } from '../../kit/edits/handles';
import { heldOf, isInView } from '../../kit/edits/held';
import { frustum } from '../../kit/scene/draw/camera-figures';
import { across, UP } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import type { Eye } from '../../kit/scene/draw/projection';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { type Draft, draftOf, editorOf, holdPart, isInEditor, pathNames } from './store';
import { chooseKey, clipsOf, lensOf, surveyOf } from './survey';

const KEY_PIXELS = 16;
const PREVIEW_PIXELS = 30;
const FAR_METERS = 1e5;

export function eyeFrom({ position, rotation, fov }: CameraPathPose, session: Session): Eye {
  return { position, rotation, fovYDegrees: fov, near: lensOf(session).nearMeters, far: FAR_METERS };
}

/** A camera that the debug camera looks through would only be clutter. */
function drawCamera(pen: Pen, session: Session, pose: CameraPathPose, pixels: number, color: string): void {
  if (!pen.view.pixel(pose.position)) return;
  pen.lines(frustum(pen, eyeFrom(pose, session), lensOf(session).aspect, pixels).lines, { color, alpha: 0.8 });
}

function drawKeyHandles(pen: Pen, draft: Draft, index: number): void {
  const { session, name, data } = draft;
  const handles = new Handles(pen, session, `the drag of key ${index + 1}`);
  const { space } = handles;
  const key = data.keys[index];
  const { position, rotation } = surveyOf(draft).keyPose(index);
  if (!pen.view.pixel(position)) return;
  const changed = (change: Partial<CameraKey>): TunedValues => ({ [name]: changeKey(data, index, change) });
  if (data.aim !== 'target' || !data.target) {
    const back = rotate(rotation, [0, 0, 1]);
    // Each has the colour of the axis that it is about while the camera is not turned.
    const rings: [name: string, axis: Vec3, unturned: Vec3][] = [
      ['pitch', across(back)[0], [1, 0, 0]],
      ['yaw', UP, UP],
      ['roll', back, [0, 0, 1]],
    ];
    for (const [angle, axis, unturned] of rings)
      handles.turn(position, axis, axisColor(unturned, space), angle, (by) =>
        changed({ rotation: turned(key.rotation, by) }),
      );
  }
  if (data.curve === 'hermite') {
    const tangent = key.tangent ?? surveyOf(draft).tangentAt(index);
    // A third of the tangent is the Bézier handle that artists know.
    for (const side of [3, -3]) {
      const tip = add(position, scale(space.point(tangent), 1 / side));
      pen.handle = undefined;
      pen.line([position, tip], { color: token('cursor'), alpha: 0.6 });
      handles.float(tip, (by) => changed({ tangent: moved(tangent, scale(by, side), space) }), pen.view.forward);
    }
  }
  handles.move(key.position, (point) => changed({ position: point }));
}

export function drawPaths(pen: Pen, session: Session): void {
  for (const name of pathNames(session))
    if (isInView(session, name) || isInEditor(session, name)) drawPath(pen, session, name);
}

function drawPath(pen: Pen, session: Session, name: string): void {
  const draft = draftOf(session, name);
  if (!draft) return;
  const { data, index } = draft;
  const { samples, keyPose, poseAt } = surveyOf(draft);
  const color = token('edit');
  const points = samples.map(({ position }) => position);
  const poses = data.keys.map((_, i) => keyPose(i));
  const target = data.aim === 'target' ? data.target : undefined;
  const targetPlace = target && session.timeline.model.space.point(target);

  pen.handle = undefined;
  if (data.curve === 'bezier' || data.curve === 'b-spline')
    pen.line(
      poses.filter((_, i) => !breakdownOf(data, i)).map(({ position }) => position),
      { color, alpha: 0.5, dashed: true },
    );
  pen.line(points, { color, width: 2 });
  for (const { first, last, mesh } of clipsOf(draft)) {
    const middle = points[Math.round((first + last) / 2)];
    pen.line(points.slice(first, last + 1), { color: token('error'), width: 4 });
    pen.mark(middle, 'alert', 6, { color: token('error') });
    pen.label(middle, `clips ${mesh}`, token('error'), Rank.notice);
  }
  if (isInEditor(session, name)) {
    const pose = poseAt(editorOf(session).getState().seconds);
    drawCamera(pen, session, pose, PREVIEW_PIXELS, token('cursor'));
    if (targetPlace) pen.line([pose.position, targetPlace], { color, alpha: 0.5, dashed: true });
  }
  const middle = index !== undefined && canEdit(session) ? pen.view.pixel(poses[index].position) : undefined;
  const isUnderHandles = (at: Vec3): boolean => {
    const pixel = pen.view.pixel(at);
    return !!middle && !!pixel && Math.hypot(pixel[0] - middle[0], pixel[1] - middle[1]) < HANDLE_CLEARANCE;
  };
  for (const [i, pose] of poses.entries()) {
    pen.handle = { click: () => chooseKey(draft, i) };
    drawCamera(pen, session, pose, KEY_PIXELS, color);
    pen.mark(pose.position, breakdownOf(data, i) ? 'ring' : 'dot', 4, { color, width: 1.75 });
    if (!isUnderHandles(pose.position)) pen.label(pose.position, i === 0 ? `1 ${name}` : `${i + 1}`, color, Rank.name);
  }
  if (targetPlace) {
    pen.handle = { click: () => holdPart(draft, 'target') };
    pen.mark(targetPlace, 'diamond', 6, { color, width: 1.75 });
    pen.label(targetPlace, 'target', color, Rank.name);
  }

  if (!canEdit(session)) return;
  const held = heldOf(session);
  if (index !== undefined) drawKeyHandles(pen, draft, index);
  else if (target && held?.path === name && held.part === 'target')
    new Handles(pen, session, 'the drag of the target').move(target, (point) => ({
      [name]: { ...data, target: point },
    }));
}
