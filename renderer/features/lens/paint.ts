import { clamp } from '../../../core/math/scalar';
import { distance } from '../../../core/math/vector';
import {
  activeCamera,
  type CameraSample,
  cameraNamed,
  followsBreak,
  isOnScreen,
  targetOf,
  transitionOf,
} from '../../../protocol/frame';
import { outline, paintComposition } from '../../kit/scene/composition';
import { Painter } from '../../kit/scene/draw/painter';
import { type Pixel, Projection } from '../../kit/scene/draw/projection';
import { drawLayers, levelPicture } from '../../kit/scene/layers';
import { BACKGROUND } from '../../kit/scene/level/messages';
import type { Moment } from '../../kit/scene/moment';
import { eyeOf, isValid } from '../../kit/scene/poses';
import { lensGuides, showsLayer } from '../../kit/scene/settings';
import type { Picture } from '../../kit/scene/use-picture';
import { token } from '../../kit/ui/colors';

const TRAIL_SECONDS = 2;
/** In a narrower picture, names would cover what they name. */
const LABELS_FROM_PIXELS = 280;
const MAX_LENSES = 6;

/** The camera that panels speak of, and then each other one that is on screen. */
export function lensCameras({ frame, camera }: Pick<Moment, 'frame' | 'camera'>): CameraSample[] {
  const active = frame && activeCamera(frame);
  const isDrawn = (other: CameraSample): unknown =>
    frame && (isOnScreen(frame, other, active) || transitionOf(frame, other.name));
  const others = frame?.cameras?.filter((other) => other !== camera && isDrawn(other)) ?? [];
  return [...(camera ? [camera] : []), ...others].slice(0, MAX_LENSES);
}

function paintGuides(
  context: CanvasRenderingContext2D,
  { frame }: Moment,
  camera: CameraSample,
  { width, height }: Projection,
): void {
  Object.assign(context, { strokeStyle: token('edit'), fillStyle: token('edit'), lineWidth: 1 });
  for (const { name, rect } of frame?.guides?.filter((guide) => guide.camera === camera.name) ?? []) {
    context.globalAlpha = 0.1;
    context.fillRect(rect[0] * width, rect[1] * height, rect[2] * width, rect[3] * height);
    context.globalAlpha = 1;
    outline(context, rect, width, height);
    if (width >= LABELS_FROM_PIXELS) context.fillText(name, rect[0] * width, Math.max(8, rect[1] * height - 8));
  }
}

/** Where the target was on screen in each recent frame of this shot, seen by the camera as it was then. */
function screenTrail({ timeline, index, time, space }: Moment, name: string, { width, height }: Projection): Pixel[] {
  const pixels: Pixel[] = [];
  for (let i = index, first = timeline.indexAt(time - TRAIL_SECONDS); i >= first; i--) {
    const frame = timeline.frame(i);
    const camera = cameraNamed(frame, name);
    const target = frame && camera && targetOf(frame, camera);
    const eye = camera && eyeOf(camera, space, true);
    const pixel = eye && target && new Projection(eye, width, height).pixel(space.point(target.position));
    if (!pixel) break;
    pixels.push(pixel);
    if (camera.cut || followsBreak(frame)) break;
  }
  return pixels;
}

function paintTrail(context: CanvasRenderingContext2D, pixels: Pixel[], color: string): void {
  Object.assign(context, { strokeStyle: color, lineWidth: 1.5 });
  // It fades with age, in a few strokes.
  const stride = Math.ceil(pixels.length / 4);
  for (let start = 0; start < pixels.length; start += stride) {
    context.globalAlpha = 1 - (0.9 * start) / pixels.length;
    context.beginPath();
    for (const [x, y] of pixels.slice(start, start + stride + 1)) context.lineTo(x, y);
    context.stroke();
  }
}

/** What a camera sees, shake included. A picture that `isBare` has no guides or words, which would show through another. */
export function composeLens(
  width: number,
  height: number,
  moment: Moment,
  camera: CameraSample,
  isBare = false,
): Picture {
  const { frame, space } = moment;
  const eye = eyeOf(camera, space, true);
  if (!eye) {
    return {
      draw(context) {
        context.fillStyle = BACKGROUND;
        context.fillRect(0, 0, width, height);
        Object.assign(context, { textAlign: 'center', fillStyle: token(isValid(camera) ? 'text-dim' : 'error') });
        context.fillText(isValid(camera) ? 'No rotation recorded' : 'Invalid pose', width / 2, height / 2);
      },
    };
  }
  const view = new Projection(eye, width, height);
  const target = frame && targetOf(frame, camera);
  const subjectMeters = (target && distance(space.point(target.position), eye.position)) || 0;
  return {
    level: levelPicture(moment, view, clamp(1.5 * subjectMeters, 12, 1e9)),
    draw(context) {
      const pen = new Painter(view, context);
      drawLayers(pen, moment, { inLens: true });
      pen.finish(!isBare && width >= LABELS_FROM_PIXELS && showsLayer('labels'));
      if (isBare) return;
      if (lensGuides.get()) paintComposition(context, width, height);
      paintGuides(context, moment, camera, view);
      if (target && showsLayer('trail'))
        paintTrail(context, screenTrail(moment, camera.name, view), moment.color('target', target.name));
    },
  };
}
