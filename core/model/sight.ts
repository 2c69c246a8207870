import type { CameraSample, Frame, RaySample, Vec3 } from '../../protocol/frame';
import { isPositive } from '../math/scalar';
import { add, cross, distance, length, lerp, normalize, scale, subtract } from '../math/vector';
import { isBodyOf } from './level';
import type { Surface } from './level-part';
import type { World } from './world';

/** Whether a camera can see its target. The rules, the timeline and the inspector all show this one answer. */
export interface Sight {
  state: 'visible' | 'partly hidden' | 'hidden';
  /** What hides it, when it is hidden. */
  blocker?: string;
  /** The level blocks the view while the game's own rays say that it is clear. */
  raysDisagree?: boolean;
}

/** A camera in one frame, in the standard space. `step` is its move since the frame before. */
export interface Viewpoint {
  camera: CameraSample;
  frame?: Frame;
  position: Vec3;
  forward?: Vec3;
  step: Vec3;
}

/** A target, in the standard space. */
export interface Sighted {
  name: string;
  position: Vec3;
  radius?: number;
  distance: number;
  /** In the camera's own axes. */
  local?: Vec3;
}

/** Metres, for a target with no radius. */
const LEAST_RADIUS = 0.1;
/** Metres by which a ray's end may miss a camera that stands still. */
const AT_THE_EYE = 0.05;
const VISIBLE: Sight = { state: 'visible' };
const PARTLY_HIDDEN: Sight = { state: 'partly hidden' };

/** By the level's geometry and by the game's own rays: whichever hides more. Absent with neither. */
export function sightOf(view: Viewpoint, target: Sighted, world: World): Sight | undefined {
  const byRays = askRays(view, target, world);
  if (world.level.isEmpty) return byRays;
  // An orthographic camera sees along parallel lines.
  const { forward } = view;
  const parallel = forward && target.local && isPositive(view.camera.orthoHeight);
  const eye = parallel ? add(target.position, scale(forward, target.local?.[2] ?? 0)) : view.position;
  const byLevel = askLevel(eye, target, world);
  if (byLevel.state === 'hidden') return { ...byLevel, raysDisagree: byRays && byRays.state !== 'hidden' };
  return byRays && byRays !== VISIBLE ? byRays : byLevel;
}

/** Hidden when its centre is, and its top, bottom and both sides too. */
function askLevel(eye: Vec3, target: Sighted, { level }: World): Sight {
  const radius = target.radius ?? LEAST_RADIUS;
  const range = distance(eye, target.position);
  if (range <= radius) return VISIBLE;
  const counts = (surface: Surface): boolean => surface.blocksSight && !isBodyOf(surface, target);
  // Lines stop short, since a target may be sunk into the ground that it stands on.
  const blockerOf = (spot: Vec3): Surface | undefined =>
    level.between(eye, lerp(spot, eye, Math.min(radius, 0.25) / range), counts);
  const blocker = blockerOf(target.position);
  if (!blocker) return VISIBLE;
  const line = normalize(subtract(target.position, eye));
  const side = normalize(cross(line, Math.abs(line[1]) > 0.999 ? [1, 0, 0] : [0, 1, 0]));
  const isHidden = (way: Vec3): boolean =>
    [0.7, -0.7].every((by) => blockerOf(add(target.position, scale(way, by * radius))));
  const wholly = target.radius === undefined || (isHidden(cross(side, line)) && isHidden(side));
  return wholly ? { state: 'hidden', blocker: blocker.name } : PARTLY_HIDDEN;
}

/** Only rays that join the camera to the target count: whiskers and other probes are meant to hit things. */
function askRays({ camera, frame, step }: Viewpoint, target: Sighted, { space, level }: World): Sight | undefined {
  if (!frame?.rays) return undefined;
  const { unitsPerMeter } = space.space;
  const eye = camera.position;
  const centre = space.toGamePoint(target.position);
  const radius = target.radius ?? LEAST_RADIUS;
  // A ray may be cast before the camera's last move, and at the head or the feet.
  const nearEye = (AT_THE_EYE + length(step)) * unitsPerMeter;
  const nearTarget = Math.min(Math.max(2 * radius, 1), target.distance / 2) * unitsPerMeter;
  /** The share of a ray that lies between the two. A boom's runs on to where the camera would like to be. */
  const shareOf = ({ from, to }: RaySample): number | undefined => {
    if (distance(from, eye) <= nearEye && distance(to, centre) <= nearTarget) return 1;
    if (!(distance(from, centre) <= nearTarget)) return undefined;
    const share = distance(to, eye) <= nearEye ? 1 : Math.min(1, distance(from, eye) / distance(from, to));
    return distance(lerp(from, to, share), eye) <= nearEye ? share : undefined;
  };
  const isBlocked = ({ from, to, hit, material }: RaySample, share: number): boolean => {
    if (hit === undefined || !(hit < share) || material === target.name) return false;
    const spot = lerp(from, to, hit);
    const hitsAnEnd = distance(spot, centre) <= 1.05 * radius * unitsPerMeter || distance(spot, eye) <= nearEye;
    return !hitsAnEnd && !(material !== undefined && level.isSeeThrough(material));
  };
  let blocked: RaySample | undefined;
  let clear = false;
  for (const ray of frame.rays) {
    const share = shareOf(ray);
    if (share === undefined) continue;
    if (isBlocked(ray, share)) blocked = ray;
    else clear = true;
  }
  if (clear) return blocked ? PARTLY_HIDDEN : VISIBLE;
  return blocked && { state: 'hidden', blocker: blocked.material };
}
