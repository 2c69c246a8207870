import { Box3, Vector3 } from 'three';
import { add, allFinite, distance, length, scale, subtract } from '../../../core/math/vector';
import { aidEffects, noEffect, placedPoints } from '../../../core/model/aids';
import { envelope } from '../../../core/timeline/envelope';
import { seriesKey } from '../../../core/timeline/series';
import { targetOf, type Vec3 } from '../../../protocol/frame';
import type { AidPoint } from '../../../protocol/messages';
import type { Thing } from '../session/session';
import type { Ball } from './debug-camera';
import type { Projection } from './draw/projection';
import { shapeLines } from './draw/shape-figures';
import { boundsOf, solidsOf } from './level/solids';
import type { Moment } from './moment';
import { lastPlace, positive, track } from './poses';
import { roundUp } from './units';

/** What the debug camera should look at, as balls in the standard space. */

/** For something that has no size of its own. */
const USUAL_RADIUS_METERS = 2.5;
/** Following averages the camera's offset over this long, so that the view does not share the camera's own jolts. */
const STEADY_SECONDS = 1;

function ballOfBox(box: Box3): Ball | undefined {
  const [center, size] = [box.getCenter(new Vector3()).toArray(), box.getSize(new Vector3()).length()];
  return box.isEmpty() || !allFinite([...center, size])
    ? undefined
    : { center, radius: size / 2 || USUAL_RADIUS_METERS };
}

/** A level is far flatter than the ball around it. */
function snug(ball: Ball | undefined): Ball | undefined {
  return ball && { ...ball, radius: 0.78 * ball.radius };
}

function boxOf(points: Vec3[]): Box3 {
  return points.filter(allFinite).reduce((box, point) => box.expandByPoint(new Vector3(...point)), new Box3());
}

/** Around everywhere that the active camera has been. */
export function routeBox({ timeline, space }: Moment): Box3 {
  const range = { start: timeline.startTime, end: timeline.endTime + 1 };
  const axes = ['x', 'y', 'z'].map((axis) => {
    // In many slices, so that one infinite position spoils only its own.
    const { least, greatest } = envelope(timeline, seriesKey('view', '', axis), range, 64);
    const values = [...least, ...greatest].filter(Number.isFinite);
    return [Math.min(...values), Math.max(...values)];
  });
  return boxOf([0, 1].map((end) => space.point([axes[0][end], axes[1][end], axes[2][end]])));
}

export function everything(moment: Moment): Ball | undefined {
  const targets = (moment.frame?.targets ?? []).map(({ position }) => moment.space.point(position));
  const box = routeBox(moment).union(boundsOf(solidsOf(moment)));
  return snug(ballOfBox(box.union(boxOf(targets))));
}

/** The camera's whole route, with enough of the level around it to say where that is. With no route, the level. */
export function overview(moment: Moment): Ball | undefined {
  const [route, level] = [ballOfBox(routeBox(moment)), ballOfBox(boundsOf(solidsOf(moment)))];
  if (!route) return everything(moment);
  const setting = level ? Math.min(level.radius, 2 * USUAL_RADIUS_METERS) : 0;
  return { ...route, radius: Math.max(route.radius, setting) };
}

/** A camera together with its target. Nothing if it has none. */
export function shot(moment: Moment, camera = moment.camera): Ball | undefined {
  const { timeline, frame, index, time, space } = moment;
  const target = frame && camera && targetOf(frame, camera);
  const [subject, place] = [
    target && lastPlace(moment, 'target', target),
    camera && lastPlace(moment, 'camera', camera),
  ];
  if (!target || !subject) return undefined;
  const first = timeline.indexAt(time - STEADY_SECONDS);
  const subjects = track(timeline, 'target', target.name, first, index);
  const cameras =
    camera === moment.camera
      ? track(timeline, 'view', '', first, index)
      : track(timeline, 'camera', camera.name, first, index);
  const offsets = cameras.map((point, i) => subtract(point, subjects[i])).filter(allFinite);
  const half = scale(offsets.reduce(add, [0, 0, 0]), 0.5 / (offsets.length || 1));
  const center = add(subject, half);
  const least = 6 * (positive(space.meters(Number(target.radius))) ?? 0);
  const radius = Math.max(1.6 * length(half), place ? 1.1 * distance(place, center) : 0, least);
  return { center, radius: radius > 1e-3 ? radius : USUAL_RADIUS_METERS };
}

/** What a flat game's camera takes in, with a margin in which the level goes on. */
export function screenOf(moment: Moment): Ball | undefined {
  const { camera, space } = moment;
  const center = camera && lastPlace(moment, 'camera', camera);
  const height = positive(space.meters(Number(camera?.orthoHeight)));
  return center && height ? { center, radius: 0.7 * height } : undefined;
}

/** Of a box round all that belongs to one point of an aid. */
function cornersOf({ position, radius = 0, camera = position }: AidPoint): Vec3[] {
  return [camera, ...[-radius, radius].map((by) => position.map((part) => part + by) as Vec3)];
}

/** Around a thing, as it is at the moment. */
export function ballOf(moment: Moment, { kind, name }: Thing, view: Projection): Ball | undefined {
  const { frame, space, timeline, index } = moment;
  const named = <T extends { name: string }>(list: T[] = []): T[] => list.filter((each) => each.name === name);
  const around = (points: Vec3[]): Ball | undefined => ballOfBox(boxOf(points.map((point) => space.point(point))));
  if (kind === 'mesh') return ballOfBox(boundsOf(named(solidsOf(moment))));
  if (kind === 'path') return around(named(timeline.pathsAt(index)).flatMap(({ points }) => points));
  if (kind === 'aid') {
    const effect = aidEffects(frame).get(name) ?? noEffect();
    return around(named(timeline.aidsAt(index)).flatMap((aid) => placedPoints(aid, effect).flatMap(cornersOf)));
  }
  if (kind === 'rays') return around(named(frame?.rays).flatMap(({ from, to }) => [from, to]));
  if (kind === 'shapes' || kind === 'hint')
    return ballOfBox(
      boxOf(
        named(frame?.shapes).flatMap((shape) => [
          space.point(shape.position),
          ...shapeLines(view, shape, space).flat(),
        ]),
      ),
    );
  if (kind === 'finding') {
    const position = moment.findings.find(({ id }) => id === name)?.position;
    return position && { center: space.point(position), radius: closeRadius(moment) };
  }
  const [camera] = kind === 'camera' ? named(frame?.cameras) : [];
  const [target] = kind === 'target' ? named(frame?.targets) : [];
  const center = camera ? lastPlace(moment, 'camera', camera) : target && lastPlace(moment, 'target', target);
  return (camera && shot(moment, camera)) ?? (center && { center, radius: closeRadius(moment) });
}

/** How much to show around one place, going by the scale of this run. */
export function closeRadius(moment: Moment): number {
  const both = shot(moment);
  return both ? 1.3 * both.radius : (overview(moment)?.radius ?? USUAL_RADIUS_METERS) / 2;
}

/** The height of the grid: zero if the run is near that, and otherwise just under the run. */
export function gridHeight(moment: Moment): number {
  const { min, max } = routeBox(moment);
  const size = min.distanceTo(max);
  if (!Number.isFinite(size)) return 0;
  const followsSomething = moment.timeline.history.names('target').length > 0;
  if (min.y >= 0 && min.y <= Math.max(size / 2, followsSomething || size === 0 ? 10 : 0)) return 0;
  const step = roundUp(size / 10 || 1);
  return step * Math.floor(min.y / step - 0.5);
}
