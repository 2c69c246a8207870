import { tidyParts, tidyPoint, turned } from '../../../core/editing/drag';
import { faceNormal, grown, type Part, pullFace, readShape, type Shape } from '../../../core/editing/shape';
import { rotate } from '../../../core/math/quaternion';
import { add, length, normalize, scale, subtract } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import type { ShapeSample, Vec3 } from '../../../protocol/frame';
import type { TunableMessage } from '../../../protocol/messages';
import { canEdit, shownValue } from '../../kit/edits/edits';
import { axisColor, Handles } from '../../kit/edits/handles';
import { hold } from '../../kit/edits/held';
import type { Ball } from '../../kit/scene/debug-camera';
import { AXIS_COLORS, across, arrow, UP } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import { shapeLines } from '../../kit/scene/draw/shape-figures';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';

/** How much to show around a point or a plane, which have no size. */
const AROUND_METERS = 5;
/** A shape is framed with room to pull it larger. */
const ROOM = 1.25;
/** An arrow needs more, for the handles at its tip. */
const ARROW_ROOM = 1.6;
/** A plane is drawn this far each way while it is held, so that it shows around its handles. */
const HELD_PLANE_PIXELS = 120;

export function shapeOf(session: Session, tunable: TunableMessage): Shape | undefined {
  return readShape(tunable, session.timeline.model.tunables, (path) => shownValue(session, path));
}

/** In the standard space. */
function axisOf({ direction }: Shape, space: SpaceConverter): Vec3 {
  return direction ? normalize(space.direction(direction.value)) : UP;
}

/** As a game would report it. A cylinder with no height is drawn as high as its radius. */
function asSample(shape: Shape, space: SpaceConverter): ShapeSample {
  const { kind, position, size, rotation, radius, height = radius } = shape;
  const normal = space.toGameDirection(axisOf(shape, space));
  const to = add(position.value, scale(normal, height?.value ?? 0));
  const sizes = { size: size?.value, rotation: rotation?.value, radius: radius?.value };
  return { name: position.path, kind, position: position.value, normal, to, ...sizes } as ShapeSample;
}

export function ballAround(shape: Shape, space: SpaceConverter): Ball {
  const { kind, position, size, vector, radius, height = radius } = shape;
  if (vector)
    return {
      center: space.point(position.value),
      radius: ARROW_ROOM * space.meters(length(vector.value)) || AROUND_METERS,
    };
  const halfHeight = kind === 'cylinder' ? (height?.value ?? 0) / 2 : 0;
  const reach = size ? length(size.value) / 2 : Math.hypot(radius?.value ?? 0, halfHeight);
  const center = add(space.point(position.value), scale(axisOf(shape, space), space.meters(halfHeight)));
  return { center, radius: ROOM * space.meters(reach) || AROUND_METERS };
}

function drawBoxHandles(handles: Handles, shape: Shape, center: Vec3): void {
  const { size, rotation } = shape;
  const { space } = handles;
  for (const [axis, color] of AXIS_COLORS.entries()) {
    if (rotation)
      handles.turn(center, faceNormal(shape, axis, 1, space), color, 'turn', (by) => ({
        [rotation.path]: turned(rotation.value, by),
      }));
    if (!size) continue;
    for (const side of [1, -1]) {
      const normal = faceNormal(shape, axis, side, space);
      const face = add(center, scale(normal, space.meters(size.value[axis]) / 2));
      handles.slide(face, normal, 'size', (meters) => pullFace(shape, axis, side, meters, space));
    }
  }
}

function drawHandles(handles: Handles, shape: Shape): void {
  const { kind, position, radius, height, direction, vector } = shape;
  const { space } = handles;
  const center = space.point(position.value);
  const axis = axisOf(shape, space);
  const stretch = (name: string, part: Part<number>, way: Vec3): void =>
    handles.slide(add(center, scale(way, space.meters(part.value))), way, name, (meters) => ({
      [part.path]: grown(part, meters, space),
    }));
  if (direction)
    for (const way of across(axis))
      handles.turn(center, way, axisColor(way, space), 'turn', (by) => ({
        [direction.path]: tidyParts(rotate(by, direction.value)),
      }));
  if (kind === 'box') drawBoxHandles(handles, shape, center);
  if (radius) for (const way of across(axis)) for (const side of [1, -1]) stretch('radius', radius, scale(way, side));
  if (height) stretch('height', height, axis);
  handles.move(position.value, (point) => ({ [position.path]: point }));
  // Last, so that an arrow of no length can be drawn out of its foot.
  if (vector)
    handles.move(add(position.value, vector.value), (tip) => ({
      [vector.path]: tidyPoint(subtract(tip, position.value), space),
    }));
}

export function drawShape(pen: Pen, session: Session, shape: Shape, isHeld: boolean): void {
  const { space } = session.timeline.model;
  const { path, value } = shape.position;
  const center = space.point(value);
  const ink = { color: token('edit'), width: isHeld ? 1.75 : 1, alpha: isHeld ? 1 : 0.7 };
  const hasHandles = isHeld && canEdit(session);
  const sample = asSample(shape, space);
  const isPlane = shape.kind === 'plane';
  if (isPlane && isHeld) sample.radius = pen.view.meters(HELD_PLANE_PIXELS, center) * space.space.unitsPerMeter;
  pen.handle = { click: () => hold(session, { path }) };
  pen.lines(shapeLines(pen.view, sample, space), isPlane ? { ...ink, width: 1, alpha: 0.7 } : ink);
  if (shape.vector) pen.lines(arrow(pen.view, center, space.point(add(value, shape.vector.value))), ink);
  pen.mark(center, 'diamond', 6, { ...ink, width: 1.75 });
  if (hasHandles) drawHandles(new Handles(pen, session, path), shape);
  else pen.label(center, path, ink.color, isHeld ? Rank.chosen : Rank.detail, 12);
}
