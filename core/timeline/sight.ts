import { type CameraSample, type Frame, type RaySample, targetOf } from '../../protocol/frame';
import { distance, lerp } from '../math/vector';

/** A ray to the head or the feet ends about this far from a target's centre, if its radius does not say more. */
const BODY_METERS = 1.2;
/** A sight ray starts at the camera, give or take a part of the way to the target. A whisker ends further off. */
const NEAR_CAMERA = 0.1;
/** Of a hit's fraction. A camera that is put right on the hit is not behind it. */
const ROUNDING = 1e-4;

/** The game's own rays between a camera and its target, cast in either direction, each cut to that stretch. */
export function sightRays(frame: Frame, camera: CameraSample, unitsPerMeter: number): RaySample[] {
  const target = targetOf(frame, camera);
  if (!target || !frame.rays) return [];
  const body = Math.max(BODY_METERS * unitsPerMeter, 2 * (target.radius ?? 0));
  const slack = NEAR_CAMERA * distance(camera.position, target.position);
  return frame.rays.flatMap((ray) => {
    const { from, to, hit } = ray;
    if (distance(from, camera.position) <= slack) return distance(to, target.position) <= body ? ray : [];
    if (distance(from, target.position) > body) return [];
    if (distance(to, camera.position) <= slack) return ray;
    // A boom's ray runs on to where the camera would like to be. What it hits behind the camera hides nothing.
    const share = distance(from, camera.position) / distance(from, to);
    const passed = lerp(from, to, share);
    if (!(share < 1 && distance(passed, camera.position) <= slack)) return [];
    return { ...ray, to: passed, hit: hit !== undefined && hit < share - ROUNDING ? hit / share : undefined };
  });
}

export type Sight = 'visible' | 'partly hidden' | 'hidden';

export function sightOf(rays: RaySample[]): Sight | undefined {
  if (rays.length === 0) return undefined;
  const blocked = rays.filter(({ hit }) => hit !== undefined && hit < 1).length;
  if (blocked === 0) return 'visible';
  return blocked === rays.length ? 'hidden' : 'partly hidden';
}
