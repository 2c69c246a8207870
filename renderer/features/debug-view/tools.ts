import { add, allFinite, distance, lerp, scale } from '../../../core/math/vector';
import type { Vec3 } from '../../../protocol/frame';
import type { DebugView } from '../../kit/scene/debug-view';
import { arrow, circle, UP } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import { meetPlane, type Pixel, type Ray } from '../../kit/scene/draw/projection';
import { gridHeight } from '../../kit/scene/framing';
import { probe, type SurfaceHit } from '../../kit/scene/level/probe';
import { solidsOf } from '../../kit/scene/level/solids';
import type { Moment } from '../../kit/scene/moment';
import { showsLayer } from '../../kit/scene/settings';
import { lengthText } from '../../kit/scene/units';
import { token } from '../../kit/ui/colors';

const SNAP_PIXELS = 10;

export function surfaceAt(moment: Moment, ray: Ray): SurfaceHit | undefined {
  return showsLayer('level') ? probe(solidsOf(moment), ray) : undefined;
}

/** The place that a ray means: on the level, or else on the grid, or else as far away as the pivot. */
export function placeAt(moment: Moment, { debugCamera, projection }: DebugView, ray: Ray): Vec3 {
  const onGrid = solidsOf(moment).length === 0 ? meetPlane(ray, [0, gridHeight(moment), 0], UP) : undefined;
  return (
    surfaceAt(moment, ray)?.point ??
    onGrid ??
    meetPlane(ray, debugCamera.pivot, projection.forward) ??
    debugCamera.pivot
  );
}

/** Measuring snaps to cameras and targets. */
export function measuredPlace(moment: Moment, view: DebugView, ray: Ray): Vec3 {
  const { frame, space } = moment;
  const { projection } = view;
  const place = placeAt(moment, view, ray);
  const [x, y] = projection.pixel(place) ?? [Number.NaN, 0];
  const isNear = (pixel: Pixel | undefined): boolean =>
    pixel !== undefined && Math.hypot(pixel[0] - x, pixel[1] - y) < SNAP_PIXELS;
  const things = [...(frame?.cameras ?? []), ...(frame?.targets ?? [])].map(({ position }) => space.point(position));
  return things.filter(allFinite).find((point) => isNear(projection.pixel(point))) ?? place;
}

/** The probed spot, and the measuring line, whose ends can be dragged. */
export function drawTools(pen: Pen, moment: Moment, view: DebugView): void {
  const ink = { color: token('cursor'), width: 1.5 };
  const { probed, measured } = view;
  if (probed) {
    const { point, normal } = probed;
    const size = pen.view.meters(10, point);
    pen.lines(
      [circle(pen.view, point, normal, size), ...arrow(pen.view, point, add(point, scale(normal, 3.5 * size)))],
      ink,
    );
  }
  if (measured.length === 2) {
    const [from, to] = measured;
    pen.line(measured, ink);
    pen.line([from, [to[0], from[1], to[2]], to], { ...ink, width: 1, alpha: 0.4, dashed: true });
    pen.label(lerp(from, to, 0.5), lengthText(distance(from, to), moment.space), ink.color, Rank.chosen);
  }
  for (const [i, end] of measured.entries()) {
    pen.handle = {
      drag(ray) {
        measured[i] = measuredPlace(moment, view, ray);
      },
    };
    pen.mark(end, 'dot', 4, ink);
  }
}
