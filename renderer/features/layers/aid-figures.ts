import { add, distance, length, scale } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import type { Vec3 } from '../../../protocol/frame';
import type { AidPoint } from '../../../protocol/messages';
import { across, arrow, circle, sightLine, sphere, UP } from '../../kit/scene/draw/figures';
import type { Ink, Pen } from '../../kit/scene/draw/pen';

/** How a navigation aid is drawn as it was placed, apart from what it does in a frame. */

/** Of a larger field, those nearest to the game's camera are drawn. More would cost more than the rest of the picture. */
const MOST_POINTS = 600;
/** The reaches of more points than this would hide one another. */
const MOST_REACHES = 24;
/** A pole's arrows lie between these distances from it. */
const POLE_PIXELS = { inner: 7, outer: 22 };
/** A flow is drawn true to size if the longest is within these shares of the points' spacing, and else at the `usual` one. */
const FLOW_SPACINGS = { least: 0.1, usual: 0.7, most: 1.5 };

/** Arrows that point in to an attractor, or out from a repulsor. */
function poleArrows({ view }: Pen, center: Vec3, attracts: boolean): Vec3[][] {
  const [u, v] = across(sightLine(view, center));
  return [u, v, scale(u, -1), scale(v, -1)].flatMap((way) => {
    const [inner, outer] = Object.values(POLE_PIXELS).map((pixels) =>
      add(center, scale(way, view.meters(pixels, center))),
    );
    return attracts ? arrow(view, outer, inner) : arrow(view, inner, outer);
  });
}

/** What a field's vectors are multiplied by, since they may be in any unit. */
function flowScale(points: AidPoint[]): number {
  const gaps = points.map(({ position }) => distance(position, points[0].position));
  const spacing = Math.min(...gaps.filter((gap) => gap > 0));
  const spacings = Math.max(...points.map(({ vector }) => (vector ? length(vector) : 0))) / spacing;
  const isReadable = spacings >= FLOW_SPACINGS.least && spacings <= FLOW_SPACINGS.most;
  return isReadable || spacings === 0 ? 1 : FLOW_SPACINGS.usual / spacings;
}

export function nearestPoints(points: AidPoint[], to: Vec3 | undefined): AidPoint[] {
  if (points.length <= MOST_POINTS || !to) return points.slice(0, MOST_POINTS);
  const ranked = points.map((point) => ({ point, gap: distance(point.position, to) })).sort((a, b) => a.gap - b.gap);
  return ranked.slice(0, MOST_POINTS).map(({ point }) => point);
}

/** `all` are the aid's points, and `points` those of them to draw. */
export function drawPoints(
  pen: Pen,
  space: SpaceConverter,
  kind: string,
  points: AidPoint[],
  all: AidPoint[],
  ink: Ink,
): void {
  const { view } = pen;
  const isPole = kind === 'attractor' || kind === 'repulsor';
  const stretch = flowScale(all);
  const [solid, faint]: Vec3[][][] = [[], []];
  for (const { position, radius, vector, camera } of points) {
    const center = space.point(position);
    pen.mark(center, camera ? 'ring' : 'dot', camera ? 4 : 2, ink);
    if (isPole) solid.push(...poleArrows(pen, center, kind === 'attractor'));
    if (vector) solid.push(...arrow(view, center, space.point(add(position, scale(vector, stretch)))));
    if (camera) {
      pen.mark(space.point(camera), 'diamond', 5, ink);
      faint.push([center, space.point(camera)]);
    }
    // The reaches of a flow's points overlap by design.
    if (!radius || vector || points.length > MOST_REACHES) continue;
    const meters = space.meters(radius);
    faint.push(...(isPole || space.space.flat ? sphere(view, center, meters) : [circle(view, center, UP, meters)]));
  }
  pen.lines(faint, { ...ink, width: 1, alpha: 0.5 * (ink.alpha ?? 1), dashed: true });
  pen.lines(solid, ink);
}
