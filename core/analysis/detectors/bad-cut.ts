import type { Vec3 } from '../../../protocol/frame';
import { conjugate, DEGREES_PER_RADIAN, rotate } from '../../math/quaternion';
import { angleBetween, distance, isFinitePoint, length, normalize, scale, subtract } from '../../math/vector';
import { isHandedOver } from '../../model/transitions';
import type { SpaceConverter } from '../../space';
import { isOutOfView } from '../signals/framing';
import { type Sample, viewHeight } from '../signals/sample';
import type { Context, FrameDetector, Observation } from './detector';

type Flaw = Pick<Observation<'bad-cut'>, 'symptom' | 'cause'>;

/** m/s. A slower subject has no screen direction to speak of. */
const MOVING = 0.8;
/** The sine of 15°. A camera nearer to the line than this is on it, and may cut to either side. */
const OFF_THE_LINE = 0.26;
/** Metres. A subject that is farther than this from where it was going has teleported. */
const SAME_PLACE = 0.5;
/** A cut shows from these degrees, or this change of size, beyond this many times the motion of one frame. */
const SEEN = { degrees: 2, size: 1.08 };
const CARRIED = 1.5;
/** Seconds within which cuts are one finding. */
const ONE_CUT = 0.1;

export const badCut: FrameDetector<'bad-cut'> = (context) => {
  let before: Sample | undefined;
  return (frame, main) => {
    const from = before;
    before = main;
    if (main?.target || main?.lookAt) context.judged();
    if (!from || !main || frame.dropped || (!main.camera.cut && main.camera.name === from.camera.name)) return;
    if (isHandedOver(from.frame, frame)) return;
    // A shot of one frame is a camera being put in place.
    const flaw = from.dt > 0 && judgeCut(context, from, main);
    if (flaw) context.report({ start: from.time, end: main.time, size: 0, ...flaw, at: main, joinWithin: ONE_CUT });
  };
};

function judgeCut({ limits, world }: Context<'bad-cut'>, from: Sample, to: Sample): Flaw | undefined {
  if (from.target?.embodied || to.target?.embodied || from.offScreen || to.offScreen) return undefined;
  const [a, b] = [from, to].map((sample) => sample.target?.position ?? sample.lookAt);
  if (!a || !b) return undefined;
  const isSame = from.target?.name === to.target?.name;
  const elapsed = (to.time - from.time) / from.dt;
  // After a teleport the scene is new, whatever the angle.
  if (isSame && distance(a, b) > SAME_PLACE + 2 * length(from.targetStep) * elapsed) return undefined;
  const [oldView, newView] = [subtract(a, from.position), subtract(b, to.position)];
  const angle = angleBetween(oldView, newView) * DEGREES_PER_RADIAN;
  const symptom = { time: to.time, angle, subject: to.target?.name };
  const line = lineOfAction(from, to, isSame, world.space);
  if (line) {
    const [was, is] = [from, to].map(({ position }) => sideOf(line.direction, subtract(position, line.through)));
    if (was * is < 0 && Math.min(Math.abs(was), Math.abs(is)) > OFF_THE_LINE) {
      return { symptom, cause: { kind: 'crossed-line', subjects: line.subjects } };
    }
  }
  if (!isSame) return undefined;
  const frameOf = (sample: Sample, view: Vec3): number =>
    viewHeight(sample.camera, length(view), world.space) ?? length(view);
  const sizeChange = Math.exp(Math.abs(Math.log(frameOf(from, oldView) / frameOf(to, newView))));
  // A handover between cameras at one pose shows nothing, though the camera and its subject go on moving through it.
  const carried = ((length(from.step) * elapsed + distance(a, b)) * CARRIED) / length(oldView);
  const isSeen = angle > SEEN.degrees + carried * DEGREES_PER_RADIAN || sizeChange > SEEN.size + carried;
  if (!isSeen || angle >= limits.angle || sizeChange >= limits.sizeChange) return undefined;
  return { symptom, cause: { kind: 'jump-cut', leastAngle: limits.angle } };
}

/** The sine of the level angle from a line to an offset. */
function sideOf(line: Vec3, offset: Vec3): number {
  const [a, b] = [line, offset].map(([x, , z]) => normalize([x, 0, z]));
  return a[2] * b[0] - a[0] * b[2];
}

/** The path of a moving subject, or else the line between the two that the shots share. */
function lineOfAction(
  from: Sample,
  to: Sample,
  isSame: boolean,
  space: SpaceConverter,
): { subjects: string[]; through: Vec3; direction: Vec3 } | undefined {
  const { target } = from;
  if (!target) return undefined;
  const velocity = scale(from.targetStep, 1 / from.dt);
  if (isSame && Math.hypot(velocity[0], velocity[2]) > MOVING) {
    return { subjects: [target.name], through: target.position, direction: velocity };
  }
  const others = to.frame?.targets?.filter(({ name, position }) => name !== target.name && isFinitePoint(position));
  if (others?.length !== 1) return undefined;
  const other = space.point(others[0].position);
  const shows = (sample: Sample, point: Vec3): boolean => {
    const local = sample.rotation && rotate(conjugate(sample.rotation), subtract(point, sample.position));
    return local !== undefined && isOutOfView(sample, local, 0, space) === false;
  };
  const isPair = [from, to].every((sample) => shows(sample, other) && shows(sample, target.position));
  if (!isPair) return undefined;
  return {
    subjects: [target.name, others[0].name],
    through: target.position,
    direction: subtract(other, target.position),
  };
}
