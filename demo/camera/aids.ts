import { gap, minus, plus, scaled, size, type Vec, ZERO } from '../math/vector';
import { AID_NAMES, type FlowField, type InfluenceMap, type Pole } from '../world/aids';
import type { Stage } from './behaviour';

/** Navigation aids move the place that a camera makes for. They come before its smoothing, and never after. */

/** The camera is tied to its place as by a spring of this stiffness, in 1/s². So 4 m/s² holds it a metre off. */
const LEASH = 4;
/** A pole's force dies away within about this many metres of its centre, where it would otherwise turn about at once. */
const CORE_METERS = 1;
/** Each point of an influence map keeps a trace of weight beyond its reach, so that the nearest wins when none reaches. */
const TRACE = 1e-3;

/** From 1 at a point to 0 at its reach. It has no corner at either end, which would show as a kick. */
const falloff = (meters: number, radius: number): number => Math.max(1 - (meters / radius) ** 2, 0) ** 2;

function forcesOf(aid: Pole | FlowField, place: Vec): Vec[] {
  if (aid.kind === 'flow-field')
    return aid.points.map(({ position, radius, vector }) => scaled(vector, falloff(gap(place, position), radius)));
  return aid.points.map(({ position, radius, strength }) => {
    const toward = aid.kind === 'attractor' ? minus(position, place) : minus(place, position);
    return scaled(toward, (strength * falloff(size(toward), radius)) / Math.hypot(size(toward), CORE_METERS));
  });
}

/** Each force is taken where the camera would be with no aid. One that fed on its own push could ring. */
export const aids: Stage = (rig, { settings, probes }) => {
  const place = rig.position;
  for (const name of AID_NAMES) {
    const aid = settings.aids[name];
    if (aid.kind === 'influence-map') continue;
    const force = forcesOf(aid, place).reduce((a, b) => plus(a, b), ZERO);
    if (size(force) === 0) continue;
    probes.aids[name].force(place, force);
    rig.position = plus(rig.position, force, 1 / LEASH);
    rig.goal = plus(rig.goal, force, 1 / LEASH);
  }
};

/** The weight of each point while the target is here. They add up to 1. */
export function weightsOf({ points }: InfluenceMap, target: Vec): number[] {
  const weights = points.map(({ position, radius }) => {
    const meters = gap(target, position);
    return falloff(meters, radius) + TRACE / (1 + meters ** 2);
  });
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}
