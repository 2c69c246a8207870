import type { Vec3 } from '../../../protocol/frame';
import type { AidMessage } from '../../../protocol/messages';
import { add, dot, length, normalize, scale, subtract } from '../../math/vector';
import { type AidEffect, actsOn, aidEffects, netForce, noEffect } from '../../model/aids';
import type { World } from '../../model/world';
import type { Jump } from '../detectors/patterns/jump';
import { ZERO } from '../signals/sample';
import type { CauseOf } from './kinds';
import { MOST_OF_IT } from './stage';

/** The cosine of 25°, within which a force changed the way that the camera jumped. */
const IN_LINE = 0.9;
/** A force that changes by more than this part of itself within a jump was switched, and did not fade. */
const SWITCHED = 0.5;

/** Where an influence map's weights put the camera. */
function weightedPlace(aid: AidMessage | undefined, { weights, origin }: AidEffect): Vec3 | undefined {
  let [sum, total] = [ZERO, 0];
  for (const [point, weight] of weights) {
    const place = aid?.points[point]?.camera;
    if (place) [sum, total] = [add(sum, scale(place, weight)), total + weight];
  }
  return total > 0 ? add(origin, scale(sum, 1 / total)) : undefined;
}

/** The navigation aid whose force or weights jumped with the camera, and the same way. */
export function aidThatJumped(
  { from, to, excess, size }: Jump,
  stage: string | undefined,
  { aids, space }: World,
): CauseOf<'pop'> | undefined {
  const [before, after] = [aidEffects(from.frame), aidEffects(to.frame)];
  const way = normalize(excess);
  const usualStep = subtract(subtract(to.position, from.position), excess);
  for (const aid of new Set([...before.keys(), ...after.keys()])) {
    if (!actsOn(aids.get(aid), to.camera.name)) continue;
    const effects = [before.get(aid) ?? noEffect(), after.get(aid) ?? noEffect()];
    const [was, is] = effects.map(netForce);
    const change = space.direction(subtract(is, was));
    const isSwitched = length(change) > SWITCHED * Math.max(length(was), length(is));
    if (isSwitched && dot(normalize(change), way) > IN_LINE) return { kind: 'aid', stage, aid, what: 'force' };
    const [left, reached] = effects.map((effect) => weightedPlace(aids.get(aid), effect));
    const leap = left && reached && subtract(subtract(space.point(reached), space.point(left)), usualStep);
    if (leap && dot(leap, way) > MOST_OF_IT * size) return { kind: 'aid', stage, aid, what: 'weights' };
  }
  return undefined;
}
