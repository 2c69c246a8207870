import { DEGREES_PER_RADIAN } from '../../../core/math/quaternion';
import { clamp } from '../../../core/math/scalar';
import { allFinite } from '../../../core/math/vector';
import {
  activeCamera,
  type CameraSample,
  cameraNamed,
  type Rect,
  type TransitionSample,
  transitionOf,
} from '../../../protocol/frame';
import type { Moment } from '../../kit/scene/moment';
import { aspectOf } from '../../kit/scene/poses';
import type { Picture } from '../../kit/scene/use-picture';
import { token } from '../../kit/ui/colors';
import { composeLens } from './paint';

/** The screen in a transition, as two pictures, of which the upper is partly clear. */

/** How many frames back the last picture of a camera that has stopped is looked for. */
const LOOK_BACK = 1200;
const WHOLE: Rect = [0, 0, 1, 1];

/** One camera's picture, and where on the screen it is. */
interface Side {
  moment: Moment;
  camera: CameraSample;
  rect: Rect;
}

export interface Mix {
  transition: TransitionSample;
  progress: number;
  /** The part of the screen that is shown: all that the two cover. */
  bounds: Rect;
  aspect: number;
  outgoing?: Side;
  incoming: Side;
}

function sideOf(moment: Moment, camera: CameraSample): Side {
  const { viewport = WHOLE } = camera;
  return { moment, camera, rect: allFinite(viewport) && viewport[2] > 0 && viewport[3] > 0 ? viewport : WHOLE };
}

/** The camera that is going out, or if only a still of it is, that camera in its last frame. */
function outgoingOf(moment: Moment, { from, to }: TransitionSample): Side | undefined {
  const { timeline } = moment;
  for (let index = moment.index; index >= Math.max(0, moment.index - LOOK_BACK); index--) {
    const frame = timeline.frame(index);
    if (!frame) return undefined;
    const camera = cameraNamed(frame, from);
    if (camera && (from !== to || !transitionOf(frame, to)))
      return sideOf({ ...moment, index, frame, time: frame.time }, camera);
  }
  return undefined;
}

function boundsOf(rects: Rect[]): Rect {
  const [left, top] = [0, 1].map((axis) => Math.min(...rects.map((rect) => rect[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...rects.map((rect) => rect[axis] + rect[axis + 2])));
  return [left, top, right - left, bottom - top];
}

const areaOf = (side: Side | undefined): number => (side ? side.rect[2] * side.rect[3] : 0);

/** The transition of the camera that panels speak of, if the game has said how far it has got. */
export function mixOf(moment: Moment): Mix | undefined {
  const { frame, camera = frame && activeCamera(frame) } = moment;
  const transition = frame && camera && transitionOf(frame, camera.name);
  const to = transition && cameraNamed(frame, transition.to);
  if (!transition || !to || !Number.isFinite(transition.progress)) return undefined;
  const [incoming, outgoing] = [sideOf(moment, to), outgoingOf(moment, transition)];
  const bounds = boundsOf([incoming.rect, outgoing?.rect ?? WHOLE]);
  const larger = outgoing && areaOf(outgoing) > areaOf(incoming) ? outgoing : incoming;
  const aspect = (aspectOf(larger.camera) * larger.rect[3] * bounds[2]) / (larger.rect[2] * bounds[3]);
  return { transition, progress: clamp(Number(transition.progress), 0, 1), bounds, aspect, outgoing, incoming };
}

/** Traces the part of a picture that a wipe or an iris has uncovered. Any other kind leaves all of it. */
function traceUncovered(
  context: CanvasRenderingContext2D,
  { transition, progress }: Mix,
  width: number,
  height: number,
): void {
  const reach = Math.hypot(width, height);
  context.beginPath();
  context.translate(width / 2, height / 2);
  if (transition.kind === 'iris') context.arc(0, 0, (progress * reach) / 2, 0, 2 * Math.PI);
  else if (transition.kind === 'wipe') {
    const radians = (transition.angle ?? 0) / DEGREES_PER_RADIAN;
    const travel = Math.abs(width * Math.cos(radians)) + Math.abs(height * Math.sin(radians));
    context.rotate(radians);
    context.rect(travel * (progress - 0.5), -reach, -2 * reach, 2 * reach);
  } else context.rect(-width / 2, -height / 2, width, height);
}

/** Clears what the upper picture does not cover yet, and marks its edge. */
function uncover(context: CanvasRenderingContext2D, mix: Mix, width: number, height: number): void {
  const fades = !['wipe', 'iris', 'morph'].includes(mix.transition.kind);
  traceUncovered(context, mix, width, height);
  Object.assign(context, {
    globalCompositeOperation: 'destination-in',
    globalAlpha: fades ? mix.progress : 1,
    fillStyle: '#000',
  });
  context.fill();
  if (fades) return;
  Object.assign(context, { globalCompositeOperation: 'source-over', strokeStyle: token('cursor'), lineWidth: 2 });
  context.stroke();
}

/** In a morph the smaller picture is the upper one, whichever way it is going. */
export function composeMix(width: number, height: number, mix: Mix, layer: 'lower' | 'upper'): Picture | undefined {
  const { transition, outgoing, incoming, bounds } = mix;
  const shrinks = transition.kind === 'morph' && areaOf(outgoing) < areaOf(incoming) && outgoing !== undefined;
  const side = (layer === 'upper') === shrinks ? outgoing : incoming;
  if (!side) return undefined;
  const [across, down] = [width / bounds[2], height / bounds[3]];
  const [x, y, w, h] = side.rect;
  const within: Rect = [
    (x - bounds[0]) * across,
    (y - bounds[1]) * down,
    Math.max(1, w * across),
    Math.max(1, h * down),
  ];
  const { level, draw } = composeLens(within[2], within[3], side.moment, side.camera, true);
  return {
    level,
    within,
    draw(context) {
      draw(context);
      if (layer === 'upper') uncover(context, mix, within[2], within[3]);
    },
  };
}
