import { alongLine, gameTurn, moved } from '../../../core/editing/drag';
import { add, cross, dot, normalize, scale, subtract } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import type { TunedValues } from '../../../core/tuning/values';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { AXIS_COLORS, arrow, circle, GAME_AXES, UP } from '../scene/draw/figures';
import type { Handle, Pen } from '../scene/draw/pen';
import { meetPlane, type Ray } from '../scene/draw/projection';
import type { Session } from '../session/session';
import { token } from '../ui/colors';
import { beginDrag, type Drag } from './edits';

const ARROW_PIXELS = { from: 10, to: 62 };
const RING_PIXELS = 36;
/** The cosine with the line of sight below which a plane is too nearly edge on to drag in: about 12 degrees. */
const EDGE_ON = 0.2;
/** The cosine above which an arrow is seen from its end. */
const END_ON = 0.97;

/** Draws handles. Each says which values a drag gives, from those that were there when it was grabbed. */
export class Handles {
  readonly space: SpaceConverter;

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
      if (this.facing(at, way) > END_ON) continue;
      const out = (pixels: number): Vec3 => add(at, scale(way, pen.view.meters(pixels, at)));
      pen.handle = this.along(at, way, (meters) => valuesAt(moved(point, scale(way, meters), space)));
      pen.lines(arrow(pen.view, out(ARROW_PIXELS.from), out(ARROW_PIXELS.to)), { color: AXIS_COLORS[i], width: 2.25 });
    }
    this.float(at, (by) => valuesAt(moved(point, by, space)));
  }

  /** It moves over the ground when that is seen from above or below, and else across the picture. */
  float(at: Vec3, valuesAfter: (byMeters: Vec3) => TunedValues, normal = this.groundOrPicture(at)): void {
    this.pen.handle = this.dragging(
      (ray) => meetPlane(ray, at, normal),
      (from, to) => valuesAfter(subtract(to, from)),
    );
    this.pen.mark(at, 'square', 3.5, { color: token('cursor') });
  }

  /** A dot that slides along a line, for a size. */
  slide(at: Vec3, way: Vec3, valuesAfter: (meters: number) => TunedValues): void {
    if (this.facing(at, way) > END_ON) return;
    this.pen.handle = this.along(at, way, valuesAfter);
    this.pen.mark(at, 'dot', 4.5, { color: token('edit') });
    this.pen.mark(at, 'ring', 4.5, { color: token('cursor') });
  }

  /** A ring about an axis. The turn is given in the game's space. */
  turn(at: Vec3, axis: Vec3, color: string, valuesAfter: (turn: Quat) => TunedValues): void {
    if (this.facing(at, axis) < EDGE_ON) return;
    const { pen } = this;
    pen.handle = this.dragging(
      (ray) => meetPlane(ray, at, axis),
      (from, to) => {
        const [a, b] = [subtract(from, at), subtract(to, at)];
        return valuesAfter(gameTurn(axis, Math.atan2(dot(cross(a, b), axis), dot(a, b)), this.space));
      },
    );
    pen.line(circle(pen.view, at, axis, pen.view.meters(RING_PIXELS, at)), { color, width: 1.5, alpha: 0.75 });
  }

  private groundOrPicture(at: Vec3): Vec3 {
    return this.facing(at, UP) > EDGE_ON ? UP : this.pen.view.forward;
  }

  private facing(at: Vec3, way: Vec3): number {
    const { eye, forward } = this.pen.view;
    return Math.abs(dot(eye.orthoHeight ? forward : normalize(subtract(at, eye.position)), way));
  }

  private along(at: Vec3, way: Vec3, valuesAfter: (meters: number) => TunedValues): Handle {
    return this.dragging(
      (ray) => alongLine(ray, at, way),
      (from, to) => valuesAfter(to - from),
    );
  }

  /** One drag is one step of undo, and Escape gives it up. */
  private dragging<Place>(
    placeOf: (ray: Ray) => Place | undefined,
    valuesOf: (from: Place, to: Place) => TunedValues,
  ): Handle {
    let from: Place | undefined;
    let drag: Drag | undefined;
    const finish = (how: 'end' | 'cancel'): void => {
      removeEventListener('keydown', onKey, true);
      void drag?.[how]();
      [from, drag] = [undefined, undefined];
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      finish('cancel');
    };
    return {
      click() {},
      grab(ray) {
        from = placeOf(ray);
      },
      drag: (ray) => {
        const to = placeOf(ray);
        if (from === undefined || to === undefined) return;
        addEventListener('keydown', onKey, true);
        drag ??= beginDrag(this.session, this.label);
        for (const [path, value] of Object.entries(valuesOf(from, to))) drag.set(path, value);
      },
      drop: () => finish('end'),
    };
  }
}
