import type { ShapeSample } from '../../../protocol/frame';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import { shapeLines } from '../../kit/scene/draw/shape-figures';
import type { Layer, Moment } from '../../kit/scene/moment';
import { isHint } from '../../kit/scene/poses';

/** A shape smaller than this on screen is a dot. */
const TINY_PIXELS = 2;
const OWN_LAYERS = ['volume', 'surface', 'note'];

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
