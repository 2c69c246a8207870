import { rotate } from '../../../core/math/quaternion';
import { add, distance, lerp } from '../../../core/math/vector';
import { activeCamera, type CameraSample, targetOf, type Vec3 } from '../../../protocol/frame';
import { closed, prism, rectangle } from '../../kit/scene/draw/figures';
import { type Ink, type Pen, Rank } from '../../kit/scene/draw/pen';
import type { Eye } from '../../kit/scene/draw/projection';
import type { Layer, Moment } from '../../kit/scene/moment';
import { aspectOf, eyeOf, fovOf, isValid, lastPlace } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

/** How long a frustum is on screen, so that it suits a desk and a flight alike. */
export const FRUSTUM_PIXELS = 40;
const BODY_PIXELS = 6;

export function markInvalid(pen: Pen, at: Vec3, text: string): void {
  const ink = { color: token('error'), width: 2 };
  pen.mark(at, 'ring', 10, ink);
  pen.mark(at, 'cross', 4.5, ink);
  pen.label(at, text, ink.color, Rank.chosen, 14);
}

/** The corners of what a camera sees at some depth. */
export function section(eye: Eye, aspect: number, depth: number): Vec3[] {
  const half = eye.orthoHeight ? eye.orthoHeight / 2 : depth * Math.tan((eye.fovYDegrees * Math.PI) / 360);
  return rectangle(eye.position, eye.rotation, half * aspect, half, -depth);
}

/** A short frustum. A wide lens gets a shorter one, so that it takes no more room. */
export function frustum(pen: Pen, eye: Eye, aspect: number, pixels: number): { lines: Vec3[][]; face: Vec3[] } {
  const spread = eye.orthoHeight ? 1 : Math.max(1, aspect * Math.tan((eye.fovYDegrees * Math.PI) / 360));
  const face = section(eye, aspect, pen.view.meters(pixels, eye.position) / spread);
  return { lines: prism(section(eye, aspect, 0), face), face };
}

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
    drawBody(pen, eye, ink);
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
