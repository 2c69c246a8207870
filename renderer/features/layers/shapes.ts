import { rotate, unit } from '../../../core/math/quaternion';
import { add, normalize, scale, subtract } from '../../../core/math/vector';
import type { SpaceConverter } from '../../../core/space';
import type { Timeline } from '../../../core/timeline/timeline';
import type { ShapeSample, Vec3 } from '../../../protocol/frame';
import { across, arrow, box, sphere, tube, UNTURNED, UP } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import type { Projection } from '../../kit/scene/draw/projection';
import type { Layer, Moment } from '../../kit/scene/moment';

/** A plane has no edge. With no size of its own, it is drawn as a patch of this many pixels each way. */
const PLANE_PIXELS = 60;
/** A shape smaller than this on screen is a dot. */
const TINY_PIXELS = 2;
const OWN_LAYERS = ['volume', 'surface', 'note'];

function plane(view: Projection, center: Vec3, normal: Vec3, half: number): Vec3[][] {
  const [u, v] = across(normal);
  const at = (i: number, k: number): Vec3 => add(center, add(scale(u, i * half), scale(v, k * half)));
  const mesh = [-1, -0.5, 0, 0.5, 1].flatMap((i) => [
    [at(i, -1), at(i, 1)],
    [at(-1, i), at(1, i)],
  ]);
  return [...mesh, ...arrow(view, center, add(center, scale(normal, half / 2)))];
}

/** No lines for a label, an unknown kind, or a shape that lacks a size. */
export function shapeLines(view: Projection, shape: ShapeSample, space: SpaceConverter): Vec3[][] {
  const { kind, size, height, normal } = shape;
  const center = space.point(shape.position);
  const to = shape.to && space.point(shape.to);
  const rotation = shape.rotation ? unit(space.rotation(shape.rotation)) : UNTURNED;
  const radius = shape.radius === undefined ? undefined : space.meters(shape.radius);
  if (kind === 'line') return to ? [[center, to]] : [];
  if (kind === 'box') return size ? box(center, scale(space.extents(size), space.meters(1)), rotation) : [];
  if (kind === 'plane') {
    const facing = normal ? normalize(space.direction(normal)) : shape.rotation && rotate(rotation, UP);
    const half = radius ?? (size ? space.meters(Math.max(...size)) / 2 : view.meters(PLANE_PIXELS, center));
    return facing ? plane(view, center, facing, half) : [];
  }
  if (radius === undefined) return [];
  if (kind === 'sphere') return sphere(view, center, radius);
  if (kind !== 'capsule' && kind !== 'cylinder') return [];
  const half = rotate(rotation, [0, space.meters(height ?? 0) / 2, 0]);
  return tube(view, to ? center : subtract(center, half), to ?? add(center, half), radius, kind === 'capsule');
}

/** A volume that has a hint's name is its trigger, and is that hint wherever it is listed, selected or coloured. */
export function isHint({ model, history }: Timeline, name: string): boolean {
  return model.hints.has(name) || history.rank('hint', name) >= 0;
}

function drawShape(pen: Pen, moment: Moment, shape: ShapeSample, usualAlpha: number): void {
  const { name, text, layer } = shape;
  const { timeline, frame, space } = moment;

  const kind = layer === 'volume' && isHint(timeline, name) ? 'hint' : 'shapes';
  if (!moment.shows(kind, name)) return;
  const selected = moment.isSelected(kind, name);
  const wins = kind === 'hint' && frame?.hints?.some((hint) => hint.name === name && hint.active);
  const color = moment.color(kind, name);
  const ink = {
    color,
    alpha: selected ? 1 : wins ? 0.75 : usualAlpha,
    width: selected ? 2 : 1,
    dashed: layer === 'volume' && !wins,
  };
  const center = space.point(shape.position);
  pen.handle = { thing: { kind, name } };
  const isTiny = shape.kind === 'sphere' && space.meters(Number(shape.radius)) < pen.view.meters(TINY_PIXELS, center);
  if (isTiny || shape.kind === 'label') pen.mark(center, 'dot', TINY_PIXELS, ink);
  else pen.lines(shapeLines(pen.view, shape, space), ink);
  if (text) pen.label(center, text, color, selected ? Rank.chosen : Rank.name);
  else if (selected || wins)
    pen.label(center, wins ? `hint: ${name}` : name, color, selected ? Rank.chosen : Rank.detail);
}

function shapeLayer(id: string, title: string, alpha: number): Layer {
  return {
    id,
    title,
    inLens: id === 'note',
    draw(pen, moment) {
      for (const shape of moment.frame?.shapes ?? []) {
        const layer = OWN_LAYERS.find((other) => other === shape.layer) ?? 'collision';
        if (layer === id) drawShape(pen, moment, shape, alpha);
      }
    },
  };
}

export const collisionShapes = shapeLayer('collision', 'Collision shapes', 0.75);
export const volumes = shapeLayer('volume', 'Volumes', 0.3);
export const surfaces = shapeLayer('surface', 'Surfaces', 0.45);
export const notes = shapeLayer('note', 'Notes', 0.9);
