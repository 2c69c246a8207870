import { alongLine, gameTurn, moved } from '../../../core/editing/drag';
import { DEGREES_PER_RADIAN } from '../../../core/math/quaternion';
import { add, cross, distance, dot, normalize, scale, subtract } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import type { TunedValues } from '../../../core/tuning/values';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { viewOf } from '../scene/debug-view';
import { AXIS_COLORS, across, arrow, circle, GAME_AXES, sightLine, UP } from '../scene/draw/figures';
import { type Handle, type Pen, Rank } from '../scene/draw/pen';
import { meetPlane, type Ray } from '../scene/draw/projection';
import { lengthText, roundUp } from '../scene/units';
import type { Session } from '../session/session';
import { token } from '../ui/colors';
import { fixed } from '../ui/format';
import { beginDrag, type Drag } from './edits';

const ARROW_PIXELS = { from: 10, to: 74 };
const RING_PIXELS = 46;
/** A label that keeps this far from the middle of some handles covers none of them. */
export const HANDLE_CLEARANCE = 66;
/** The cosine with the line of sight below which a plane is too nearly edge on to drag in: about 12 degrees. */
const EDGE_ON = 0.2;
/** The cosine above which an arrow is seen from its end. */
const END_ON = 0.97;
/** How far behind its middle a ring can still be grabbed, in radii. So all of it can, when it is seen nearly face on. */
const RING_DEPTH = 0.3;
const SNAP_DEGREES = 15;
/** A length snaps to the first round number that spans at least this much of the picture. */
const SNAP_PIXELS = 12;

/** What a drag has come to: the values, and a few words for beside the handle. */
interface Result {
  values: TunedValues;
  reading: string;
}

/** The colour of the game's axis that is nearest to a standard direction. */
export function axisColor(way: Vec3, space: SpaceConverter): string {
  const sizes = space.toGameDirection(way).map(Math.abs);
  return AXIS_COLORS[sizes.indexOf(Math.max(...sizes))];
}

const snapped = (value: number, step: number): number => Math.round(value / step) * step;

/** In radians about its axis. A ring that is edge on to a line of `sight` is rolled like a wheel, by its near side. */
function angleOnRing(
  ray: Ray,
  { at, axis, radius }: { at: Vec3; axis: Vec3; radius: number },
  sight?: Vec3,
): number | undefined {
  if (sight) {
    const meters = alongLine(ray, at, normalize(cross(sight, axis)));
    return meters && meters / radius;
  }
  const point = meetPlane(ray, at, axis);
  const [u, v] = across(axis);
  return point && Math.atan2(dot(subtract(point, at), v), dot(subtract(point, at), u));
}

/** Draws handles. Each says which values a drag gives, from those that were there when it was grabbed. */
export class Handles {
  readonly space: SpaceConverter;
  private count = 0;

  constructor(
    readonly pen: Pen,
    private readonly session: Session,
    /** Names the step of undo. */
    private readonly label: string,
  ) {
    this.space = session.timeline.model.space;
  }

  /** An arrow for each of the game's axes, and a square that moves freely. */
  move(point: Vec3, valuesAt: (point: Vec3) => TunedValues): void {
    const { pen, space } = this;
    const at = space.point(point);
    for (const [i, axis] of GAME_AXES.entries()) {
      const way = space.direction(axis);
      const out = (pixels: number): Vec3 => add(at, scale(way, pen.view.meters(pixels, at)));
      const handle = this.along(at, way, 'xyz'[i], (meters) => valuesAt(moved(point, scale(way, meters), space)));
      if (this.facing(at, way) > END_ON) continue;
      const isLit = this.take(handle, at, HANDLE_CLEARANCE);
      const ink = { color: AXIS_COLORS[i], width: isLit ? 4 : 2.25 };
      pen.lines(arrow(pen.view, out(ARROW_PIXELS.from), out(ARROW_PIXELS.to)), ink);
    }
    this.float(at, (by) => valuesAt(moved(point, by, space)));
  }

  /** It moves over the ground when that is seen from above or below, and else across the picture. */
  float(at: Vec3, valuesAfter: (byMeters: Vec3) => TunedValues, normal = this.groundOrPicture(at)): void {
    const handle = this.dragging(
      (ray) => meetPlane(ray, at, normal),
      (from, to) => ({ values: valuesAfter(subtract(to, from)), reading: lengthText(distance(from, to), this.space) }),
    );
    this.pen.mark(at, 'square', this.take(handle, at, HANDLE_CLEARANCE) ? 5 : 3.5, { color: token('cursor') });
  }

  /** A dot that slides along a line, for the size that it names. */
  slide(at: Vec3, way: Vec3, name: string, valuesAfter: (meters: number) => TunedValues): void {
    const handle = this.along(at, way, name, valuesAfter);
    if (this.facing(at, way) > END_ON) return;
    const radius = this.take(handle, at) ? 6 : 4.5;
    this.pen.mark(at, 'dot', radius, { color: token('edit') });
    this.pen.mark(at, 'ring', radius, { color: token('cursor') });
  }

  /** A ring about an axis. The turn is given in the game's space. */
  turn(at: Vec3, axis: Vec3, color: string, name: string, valuesAfter: (turn: Quat) => TunedValues): void {
    const { pen } = this;
    const radius = pen.view.meters(RING_PIXELS, at);
    const sight = this.sight(at);
    const isEdgeOn = this.facing(at, axis) < EDGE_ON;
    const handle = this.dragging(
      (ray) => angleOnRing(ray, { at, axis, radius }, isEdgeOn ? sight : undefined),
      (from, to, snaps) => {
        const exact = (to - from) * DEGREES_PER_RADIAN;
        const short = exact - snapped(exact, 360);
        const degrees = snaps ? snapped(short, SNAP_DEGREES) : short;
        const values = valuesAfter(gameTurn(axis, degrees / DEGREES_PER_RADIAN, this.space));
        return { values, reading: `${name} ${fixed(Math.abs(degrees), 1)}°` };
      },
    );
    // Seen along an axis, it would lie on an arrow.
    if (isEdgeOn && pen.view.eye.orthoHeight) return;
    const points = circle(pen.view, at, axis, radius);
    const front = points
      .slice(1)
      .map((point, i) => [points[i], point])
      .filter((ends) => ends.every((end) => dot(subtract(end, at), sight) < RING_DEPTH * radius));
    pen.handle = undefined;
    pen.line(points, { color, alpha: 0.25 });
    pen.lines(front, { color, width: this.take(handle, at, HANDLE_CLEARANCE) ? 3.5 : 2 });
  }

  /** Gives what is drawn next to a handle, and says whether the pointer is on that. */
  private take(handle: Handle, at: Vec3, clearance?: number): boolean {
    const { pointed } = viewOf(this.session);
    this.pen.handle = handle;
    if (pointed?.id !== handle.id) return false;
    if (pointed?.reading) this.pen.label(at, pointed.reading, token('cursor'), Rank.chosen, clearance);
    return true;
  }

  private groundOrPicture(at: Vec3): Vec3 {
    return this.facing(at, UP) > EDGE_ON ? UP : this.pen.view.forward;
  }

  private sight(at: Vec3): Vec3 {
    return sightLine(this.pen.view, at);
  }

  private facing(at: Vec3, way: Vec3): number {
    return Math.abs(dot(this.sight(at), way));
  }

  private along(at: Vec3, way: Vec3, name: string, valuesAfter: (meters: number) => TunedValues): Handle {
    const { pen, space } = this;
    const step = space.meters(roundUp(pen.view.meters(SNAP_PIXELS, at) * space.space.unitsPerMeter));
    return this.dragging(
      (ray) => alongLine(ray, at, way),
      (from, to, snaps) => {
        const meters = snaps ? snapped(to - from, step) : to - from;
        return { values: valuesAfter(meters), reading: `${name} ${meters < 0 ? '' : '+'}${lengthText(meters, space)}` };
      },
    );
  }

  /** One drag is one step of undo, and Escape gives it up. */
  private dragging<Place>(
    placeOf: (ray: Ray) => Place | undefined,
    resultOf: (from: Place, to: Place, snaps: boolean) => Result,
  ): Handle {
    const id = `${this.label} ${this.count++}`;
    const view = viewOf(this.session);
    let from: Place | undefined;
    let drag: Drag | undefined;
    const finish = (how: 'end' | 'cancel'): void => {
      removeEventListener('keydown', onKey, true);
      void drag?.[how]();
      [from, drag] = [undefined, undefined];
      view.pointed = undefined;
      view.changed();
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      finish('cancel');
    };
    return {
      id,
      click() {},
      grab(ray) {
        from = placeOf(ray);
      },
      drag: (ray, snaps) => {
        const to = placeOf(ray);
        if (from === undefined || to === undefined) return;
        addEventListener('keydown', onKey, true);
        drag ??= beginDrag(this.session, this.label);
        const { values, reading } = resultOf(from, to, snaps);
        view.pointed = { id, reading };
        for (const [path, value] of Object.entries(values)) drag.set(path, value);
      },
      drop: () => finish('end'),
    };
  }
}
