import { sum } from '../../../core/math/statistics';
import { add, length, normalize, scale } from '../../../core/math/vector';
import { type AidEffect, aidEffects, heaviestFirst, noEffect, placedPoints } from '../../../core/model/aids';
import { seriesKey } from '../../../core/timeline/series';
import { cameraNamed } from '../../../protocol/frame';
import type { AidMessage, AidPoint } from '../../../protocol/messages';
import { arrow } from '../../kit/scene/draw/figures';
import { type Pen, Rank } from '../../kit/scene/draw/pen';
import type { Layer, Moment } from '../../kit/scene/moment';
import { fixed } from '../../kit/ui/format';
import { drawPoints, nearestPoints } from './aid-figures';

/** A force may be in any unit, so its arrow is measured against the aid's strongest within these seconds of the cursor. */
const COMPARED_SECONDS = 5;
const FORCE_PIXELS = { weakest: 24, strongest: 100 };
/** Only so many of an aid's forces, and of its heaviest points, are drawn with their figures. */
const MOST_FIGURES = 8;
/** The radius of a point that has all the weight. A dot's area is its share. */
const WEIGHT_PIXELS = 11;

function drawForces(pen: Pen, moment: Moment, name: string, { forces }: AidEffect, unit = ''): void {
  const { timeline, time, space, camera } = moment;
  if (forces.length === 0) return;
  const [first, last] = [-1, 1].map((way) => timeline.indexAt(time + way * COMPARED_SECONDS));
  const strongest = timeline
    .values(seriesKey('aid', name, 'force'), first, last)
    .reduce((a, b) => Math.max(a, b || 0), 0);
  const color = moment.color('aid', name);
  for (const { force, position = camera?.position } of forces.slice(0, MOST_FIGURES)) {
    const size = length(force);
    if (!position || !(size > 0)) continue;
    const from = space.point(position);
    const pixels =
      FORCE_PIXELS.weakest + (FORCE_PIXELS.strongest - FORCE_PIXELS.weakest) * Math.min(size / strongest, 1);
    const tip = add(from, scale(normalize(space.direction(force)), pen.view.meters(pixels, from)));
    pen.mark(from, 'dot', 3, { color });
    pen.lines(arrow(pen.view, from, tip), { color, width: 3 });
    pen.label(tip, `${name}: ${fixed(size)} ${unit}`.trim(), color, Rank.notice);
  }
}

/** Each point swells with its weight, and a line as thick joins its place for the camera to the camera. */
function drawWeights(
  pen: Pen,
  { space, camera, color: colorOf }: Moment,
  name: string,
  effect: AidEffect,
  points: AidPoint[],
): void {
  const weights = heaviestFirst(effect);
  const total = sum(weights.map(([, weight]) => weight));
  const color = colorOf('aid', name);
  for (const [index, weight] of weights.slice(0, MOST_FIGURES)) {
    const point = points[index];
    if (!point) continue;
    const share = weight / total;
    const center = space.point(point.position);
    pen.mark(center, 'dot', WEIGHT_PIXELS * Math.sqrt(share), { color, alpha: 0.7 });
    if (point.camera && camera)
      pen.line([center, space.point(point.camera), space.point(camera.position)], {
        color,
        width: 4 * share,
        alpha: Math.sqrt(share),
      });
    pen.label(center, `${name} ${index}: weight ${fixed(weight)}`, color, Rank.notice, WEIGHT_PIXELS + 2);
  }
}

function drawAid(pen: Pen, moment: Moment, name: string, aid: AidMessage | undefined, effect = noEffect()): void {
  const points = aid ? placedPoints(aid, effect) : [];
  const selected = moment.isSelected('aid', name);
  const acts = effect.weights.size > 0 || effect.forces.some(({ force }) => length(force) > 0);
  const ink = { color: moment.color('aid', name), width: selected ? 2 : 1.25, alpha: selected || acts ? 1 : 0.5 };
  pen.handle = { thing: { kind: 'aid', name } };
  if (aid) {
    const drawn = nearestPoints(points, moment.camera?.position);
    drawPoints(pen, moment.space, aid.kind, drawn, points, ink);
    const rank = selected ? Rank.chosen : Rank.detail;
    if (selected || (acts && effect.weights.size === 0))
      pen.label(moment.space.point(drawn[0].position), `${aid.kind.replace('-', ' ')}: ${name}`, ink.color, rank, 24);
  }
  const steered = {
    ...moment,
    camera: cameraNamed(moment.frame, aid?.steers) ?? moment.camera,
  };
  drawWeights(pen, steered, name, effect, points);
  drawForces(pen, steered, name, effect, aid?.unit);
}

/** Attractors, repulsors, flow fields and influence maps, with the force or the weights that act in this frame. */
export const aids: Layer = {
  id: 'aids',
  title: 'Navigation aids',
  draw(pen, moment) {
    const declared = new Map(moment.timeline.aidsAt(moment.index).map((aid) => [aid.name, aid]));
    const effects = aidEffects(moment.frame);
    for (const name of new Set([...declared.keys(), ...effects.keys()]))
      if (moment.shows('aid', name)) drawAid(pen, moment, name, declared.get(name), effects.get(name));
  },
};
