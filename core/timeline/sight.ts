import { type CameraSample, type Frame, type RaySample, targetOf } from '../../protocol/frame';
import { distance } from '../math/vector';

/** A ray to the head or the feet ends about this far from a target's centre, if its radius does not say more. */
const BODY_METERS = 1.2;
/** A sight ray starts at the camera, give or take a part of the way to the target. A whisker ends further off. */
const NEAR_CAMERA = 0.1;

/** The game's own rays between a camera and its target, cast in either direction. */
export function sightRays(frame: Frame, camera: CameraSample, unitsPerMeter: number): RaySample[] {
  const target = targetOf(frame, camera);
  if (!target || !frame.rays) return [];
  const body = Math.max(BODY_METERS * unitsPerMeter, 2 * (target.radius ?? 0));
  const slack = NEAR_CAMERA * distance(camera.position, target.position);
  return frame.rays.filter(
    ({ from, to }) =>
      (distance(from, camera.position) <= slack && distance(to, target.position) <= body) ||
      (distance(to, camera.position) <= slack && distance(from, target.position) <= body),
  );
}

export type Sight = 'visible' | 'partly hidden' | 'hidden';

export function sightOf(rays: RaySample[]): Sight | undefined {
  if (rays.length === 0) return undefined;
  const blocked = rays.filter(({ hit }) => hit !== undefined && hit < 1).length;
  if (blocked === 0) return 'visible';
  return blocked === rays.length ? 'hidden' : 'partly hidden';
}
