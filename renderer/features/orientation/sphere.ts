import { DEGREES_PER_RADIAN, rotate } from '../../../core/math/quaternion';
import { add, allFinite, dot, scale } from '../../../core/math/vector';
import { seriesKey } from '../../../core/timeline/series';
import type { Vec3 } from '../../../protocol/frame';
import { arrow, circle, UP } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import { drawBySpeed, SPEED_COLORS, topSpeed } from '../../kit/scene/draw/speed-colors';
import type { Moment } from '../../kit/scene/moment';
import { rotationOf, seriesOwner } from '../../kit/scene/poses';
import { token } from '../../kit/ui/colors';

const ORIGIN: Vec3 = [0, 0, 0];
const FORWARD: Vec3 = [0, 0, -1];
/** What is on the far side is drawn this faintly. */
const FAR_SIDE = 0.3;

function direction(yawDegrees: number, pitchDegrees: number): Vec3 {
  const [yaw, pitch] = [yawDegrees / DEGREES_PER_RADIAN, pitchDegrees / DEGREES_PER_RADIAN];
  return [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

function series(moment: Moment, quantity: string, first: number): Float64Array {
  return moment.timeline.values(seriesKey(...seriesOwner(moment), quantity), first, moment.index);
}

/** Where the camera faced in each frame from `first` to the cursor. */
export function facings(moment: Moment, first: number): Vec3[] {
  const pitches = series(moment, 'pitch', first);
  const signs = moment.space.angleSigns;
  return Array.from(series(moment, 'yaw', first), (yaw, i) => direction(signs.yaw * yaw, signs.pitch * pitches[i]));
}

/** Calls `draw` for the far side and then the near, with a function that drops the points of the other side. */
function bySide(pen: Pen, draw: (keep: (points: Vec3[]) => Vec3[]) => void): void {
  for (const side of [1, -1]) {
    pen.opacity = side > 0 ? FAR_SIDE : 1;
    const isOn = (point: Vec3 | undefined): boolean => point !== undefined && dot(point, pen.view.forward) * side >= 0;
    draw((points) => points.map((point, i) => (isOn(point) || isOn(points[i - 1]) ? point : scale(point, Number.NaN))));
  }
}

function drawGlobe(pen: Pen, { space }: Moment): void {
  const { view } = pen;
  const color = token('text-dim');
  const rim = circle(view, ORIGIN, view.forward, 1);
  pen.fill(rim, { color, alpha: 0.06 });
  pen.line(rim, { color, alpha: 0.5 });
  const parallels = [-60, -30, 30, 60]
    .map((pitch) => direction(0, pitch))
    .map(([, y, z]) => circle(view, [0, y, 0], UP, -z));
  const meridians = [0, 30, 60, 90, 120, 150].map((yaw) => circle(view, ORIGIN, direction(yaw, 0), 1));
  bySide(pen, (keep) => {
    pen.lines([...parallels, ...meridians].map(keep), { color, alpha: 0.2 });
    pen.line(keep(circle(view, ORIGIN, UP, 1)), { color, alpha: 0.7 });
  });
  for (let i = 0; i < 6; i++) {
    const axis = space.direction([0, 1, 2].map((k) => (k === i % 3 ? (i < 3 ? 1 : -1) : 0)));
    if (dot(axis, view.forward) > 0.05) continue;
    pen.mark(axis, 'dot', 2, { color });
    pen.label(axis, `${i < 3 ? '+' : '−'}${'xyz'[i % 3]}`, color, Rank.detail, 4);
  }
}

/** The way that the camera faces, as a point on a unit sphere, with its history coloured by turn rate. */
export function drawSphere(pen: Pen, moment: Moment): void {
  const { camera, space, trailStart } = moment;
  drawGlobe(pen, moment);
  const points = facings(moment, trailStart);
  const rates = series(moment, 'turnRate', trailStart);
  const top = topSpeed(rates);
  bySide(pen, (keep) => drawBySpeed(pen, keep(points), rates, top, 2));
  if (points.some(allFinite)) pen.legend('Turn rate', SPEED_COLORS, '0', `${top} °/s`);
  if (!camera) return;
  const ink = { color: moment.color('camera', camera.name), width: 1.5 };
  const desired = camera.desiredRotation && rotationOf({ ...camera, rotation: camera.desiredRotation }, space);
  if (desired) pen.mark(rotate(desired, FORWARD), 'diamond', 8, ink);
  const rotation = rotationOf(camera, space);
  if (!rotation) return;
  const facing = rotate(rotation, FORWARD);
  const tip = (way: Vec3): Vec3 => add(facing, scale(rotate(rotation, way), pen.view.meters(18, facing)));
  pen.line([ORIGIN, facing], { ...ink, width: 1, alpha: 0.6 });
  // Its wings and its up show roll, which a point cannot.
  pen.lines([[tip([-1, 0, 0]), tip([1, 0, 0])], ...arrow(pen.view, facing, tip(UP))], ink);
  pen.mark(facing, 'dot', 4, ink);
}
