import { rotate } from '../../../core/math/quaternion';
import { add, distance, lerp } from '../../../core/math/vector';
import { activeCamera, type CameraSample, targetOf, type Vec3 } from '../../../protocol/frame';
import { FRUSTUM_PIXELS, frustum, markInvalid, section } from '../../kit/scene/draw/camera-figures';
import { closed, prism, rectangle } from '../../kit/scene/draw/figures';
import { type Ink, type Pen, Rank } from '../../kit/scene/draw/pen';
import type { Eye } from '../../kit/scene/draw/projection';
import type { Layer, Moment } from '../../kit/scene/moment';
import { aspectOf, eyeOf, fovOf, isValid, lastPlace } from '../../kit/scene/poses';

const BODY_PIXELS = 6;

function drawBody(pen: Pen, { position, rotation }: Eye, ink: Ink): void {
  const size = pen.view.meters(BODY_PIXELS, position);
  const [front, back] = [0, 2.4 * size].map((z) => rectangle(position, rotation, 0.7 * size, 0.8 * size, z));
  const sides = front.map((corner, i) => [corner, front[(i + 1) % 4], back[(i + 1) % 4], back[i]]);
  for (const face of [front, back, ...sides]) pen.fill(face, { ...ink, alpha: 0.4 * (ink.alpha ?? 1) });
  pen.lines(prism(front, back), { ...ink, width: 1 });
}

function drawLens(pen: Pen, { frame, space }: Moment, camera: CameraSample, eye: Eye, ink: Ink, inFull: boolean): void {
  const aspect = aspectOf(camera);
  const pixels = inFull ? FRUSTUM_PIXELS : 0.6 * FRUSTUM_PIXELS;
  if (!fovOf(camera) && !eye.orthoHeight) {
    // With no lens there is no frustum, only the way it faces and its up.
    const size = pen.view.meters(pixels, eye.position);
    const tip = (way: Vec3): Vec3 => add(eye.position, rotate(eye.rotation, way));
    pen.line([tip([0, size / 2.5, 0]), eye.position, tip([0, 0, -size])], ink);
    pen.mark(tip([0, 0, -size]), 'dot', 2, ink);
    return;
  }
  if (space.space.flat) {
    pen.line(closed(section(eye, aspect, 0)), ink);
    return;
  }
  const { lines, face } = frustum(pen, eye, aspect, pixels);
  pen.fill(face, { ...ink, alpha: inFull ? 0.14 : 0.05 });
  pen.lines(lines, ink);
  const top = lerp(face[0], face[1], 0.5);
  const peak = add(top, rotate(eye.rotation, [0, pen.view.meters(pixels / 5, top), 0]));
  const halfBase = Math.min(0.2, distance(top, peak) / distance(face[0], face[1]));
  pen.fill([lerp(face[0], face[1], 0.5 - halfBase), peak, lerp(face[0], face[1], 0.5 + halfBase)], ink);
  if (!inFull) return;
  if (camera.near !== undefined && !eye.orthoHeight)
    pen.line(closed(section(eye, aspect, eye.near)), { ...ink, width: 1 });
  const subject = camera.lookAt ?? (frame && targetOf(frame, camera)?.position);
  // What it takes in at the depth of its subject.
  if (subject && (eye.orthoHeight || Number(ink.width) > 2))
    pen.lines(prism(face, section(eye, aspect, distance(space.point(subject), eye.position))), {
      color: ink.color,
      alpha: 0.4,
    });
}

function drawCamera(pen: Pen, moment: Moment, camera: CameraSample, isActive: boolean): void {
  const { name } = camera;
  const place = lastPlace(moment, 'camera', camera);
  if (!place || !moment.shows('camera', name)) return;
  pen.handle = { thing: { kind: 'camera', name } };
  if (!isValid(camera)) {
    markInvalid(pen, place, `${name}: invalid pose`);
    return;
  }
  const selected = moment.isSelected('camera', name);
  const inFull = selected || isActive;
  const ink = {
    color: moment.color('camera', name),
    width: selected ? 2.25 : inFull ? 1.5 : 1,
    alpha: inFull ? 1 : 0.6,
  };
  const eye = eyeOf(camera, moment.space);
  if (eye) {
    drawLens(pen, moment, camera, eye, ink, inFull);
    if (!moment.space.space.flat) drawBody(pen, eye, ink);
  }
  pen.mark(place, 'dot', eye ? 2.5 : 5, ink);
  pen.label(place, camera.cut ? `${name}: cut` : name, ink.color, inFull ? Rank.chosen : Rank.name, 16);
}

export const cameras: Layer = {
  id: 'cameras',
  title: 'Cameras',
  draw(pen, moment) {
    const active = moment.frame && activeCamera(moment.frame);
    for (const camera of moment.frame?.cameras ?? []) if (camera !== active) drawCamera(pen, moment, camera, false);
    if (active) drawCamera(pen, moment, active, true);
  },
};
