import type { Vec3 } from '../../../protocol/frame';
import { conjugate, DEGREES_PER_RADIAN, rotate } from '../../math/quaternion';
import { angleBetween, distance, isFinitePoint, length, normalize, scale, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Explanation, FrameRule, RuleContext } from '../rule';
import { isOutOfView } from '../signals/framing';
import { type Sample, viewHeight } from '../signals/sample';
import { degrees, moment, quoted } from '../words/units';

type Context = RuleContext<'bad-cut'>;

/** m/s. A slower subject has no screen direction to speak of. */
const MOVING = 0.8;
/** The sine of 15°. A camera nearer to the line than this is on it, and may cut to either side. */
const OFF_THE_LINE = 0.26;

export const badCut: FrameRule<'bad-cut'> = (context) => {
  let before: Sample | undefined;
  return (frame, main) => {
    const from = before;
    before = main;
    if (main?.target || main?.lookAt) context.judged();
    if (!from || !main || frame.dropped || (!main.camera.cut && main.camera.name === from.camera.name)) return;
    // A shot of one frame is a camera being put in place.
    const explanation = from.dt > 0 && judgeCut(context, from, main);
    if (!explanation) return;
    context.report({
      start: from.time,
      end: main.time,
      size: 0,
      at: main,
      joinWithin: 0.1,
      explain: () => explanation,
    });
  };
};

function judgeCut({ limits, world }: Context, from: Sample, to: Sample): Explanation | undefined {
  if (from.target?.embodied || to.target?.embodied || from.offScreen || to.offScreen) return undefined;
  const [a, b] = [from, to].map((sample) => sample.target?.position ?? sample.lookAt);
  if (!a || !b) return undefined;
  const at = `The cut at ${moment(to.time)}`;
  const isSame = from.target?.name === to.target?.name;
  const elapsed = (to.time - from.time) / from.dt;
  // After a teleport the scene is new, whatever the angle.
  if (isSame && distance(a, b) > 0.5 + 2 * length(from.targetStep) * elapsed) return undefined;
  const [oldView, newView] = [subtract(a, from.position), subtract(b, to.position)];
  const line = lineOfAction(from, to, isSame, world.space);
  if (line) {
    const [was, is] = [from, to].map(({ position }) => sideOf(line.direction, subtract(position, line.through)));
    if (was * is < 0 && Math.min(Math.abs(was), Math.abs(is)) > OFF_THE_LINE) {
      return {
        message: `${at} crossed the line of action, so left and right changed places.`,
        cause: { kind: 'crossed-line', text: `The two shots are on opposite sides of ${line.name}.` },
        fix: 'Keep both shots on one side of the line, or pass through a shot that is on it.',
        evidence: ['distance'],
      };
    }
  }
  if (!isSame) return undefined;
  const angle = angleBetween(oldView, newView) * DEGREES_PER_RADIAN;
  const frameOf = (sample: Sample, view: Vec3): number =>
    viewHeight(sample.camera, length(view), world.space) ?? length(view);
  const sizeChange = Math.exp(Math.abs(Math.log(frameOf(from, oldView) / frameOf(to, newView))));
  // A handover between cameras at one pose shows nothing, though the camera and its subject go on moving through it.
  const carried = ((length(from.step) * elapsed + distance(a, b)) * 1.5) / length(oldView);
  const isSeen = angle > 2 + carried * DEGREES_PER_RADIAN || sizeChange > 1.08 + carried;
  if (!isSeen || angle >= limits.angle || sizeChange >= limits.sizeChange) return undefined;
  return {
    message: `${at} moved only ${degrees(angle)} round ${to.target ? quoted(to.target.name) : 'its subject'}.`,
    cause: { kind: 'jump-cut', text: 'The two shots are so alike that the cut reads as a glitch.' },
    fix: `Move at least ${degrees(limits.angle)} round the subject, change the size of the shot, or blend instead.`,
    evidence: ['distance', 'fov'],
  };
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
): { name: string; through: Vec3; direction: Vec3 } | undefined {
  const { target } = from;
  if (!target) return undefined;
  const velocity = scale(from.targetStep, 1 / from.dt);
  if (isSame && Math.hypot(velocity[0], velocity[2]) > MOVING) {
    return { name: `the path of ${quoted(target.name)}`, through: target.position, direction: velocity };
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
  const name = `the line from ${quoted(target.name)} to ${quoted(others[0].name)}`;
  return { name, through: target.position, direction: subtract(other, target.position) };
}
