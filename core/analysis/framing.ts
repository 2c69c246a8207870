import type { RaySample, Vec3 } from '../../protocol/frame';
import { add, cross, distance, lerp, normalize, scale, subtract } from '../math/vector';
import type { SpaceConverter } from '../space';
import { isBodyOf } from './level';
import type { Surface } from './level-part';
import { isPositive, type Sample, type Sight, type Subject, viewHeight } from './sample';
import type { World } from './world';

/** With no `aspect`, a screen as wide as any, so that nothing is called off screen that might be on it. */
const WIDEST_ASPECT = 21 / 9;
/** Metres, for a target with no radius. */
const LEAST_RADIUS = 0.1;
const CLEAR: Sight = { hidden: false };

/** Whether all of a sphere, given in the camera's own axes, is outside the view. Absent with no lens. */
export function isOutOfView(sample: Sample, local: Vec3, radius: number, space: SpaceConverter): boolean | undefined {
  const { camera } = sample;
  const height = viewHeight(camera, 1, space);
  if (height === undefined) return undefined;
  const halfHeight = height / 2;
  const halfWidth = halfHeight * (isPositive(camera.aspect) ? camera.aspect : WIDEST_ASPECT);
  const x = Math.abs(local[0]);
  const y = Math.abs(local[1]);
  if (isPositive(camera.orthoHeight)) return x - radius > halfWidth || y - radius > halfHeight;
  const depth = -local[2];
  return (
    depth < -radius ||
    x - depth * halfWidth > radius * Math.sqrt(1 + halfWidth ** 2) ||
    y - depth * halfHeight > radius * Math.sqrt(1 + halfHeight ** 2)
  );
}

/** Whether the target is hidden, by the level's geometry and by the game's own rays. Absent with neither. */
export function lookForTarget(sample: Sample, target: Subject, world: World): Sight | undefined {
  // An orthographic camera sees along parallel lines.
  const { forward } = sample;
  const parallel = forward && target.local && isPositive(sample.camera.orthoHeight);
  const eye = parallel ? add(target.position, scale(forward, target.local?.[2] ?? 0)) : sample.position;
  const byRays = askRays(sample, target, world);
  if (world.level.isEmpty) return byRays;
  const blocker = findBlocker(eye, target, world);
  if (!blocker) return byRays ?? CLEAR;
  return { hidden: true, blocker: blocker.name, raysDisagree: byRays?.hidden === false };
}

/** What hides the target's centre, provided that its top, bottom and both sides are hidden too. */
function findBlocker(eye: Vec3, target: Subject, { level }: World): Surface | undefined {
  const radius = target.radius ?? LEAST_RADIUS;
  const range = distance(eye, target.position);
  if (range <= radius) return undefined;
  const counts = (surface: Surface): boolean => surface.blocksSight && !isBodyOf(surface, target);
  // Lines stop short, since a target may be sunk into the ground that it stands on.
  const blockerOf = (spot: Vec3): Surface | undefined =>
    level.between(eye, lerp(spot, eye, Math.min(radius, 0.25) / range), counts);
  const blocker = blockerOf(target.position);
  if (!blocker || target.radius === undefined) return blocker;
  const line = normalize(subtract(target.position, eye));
  const side = normalize(cross(line, Math.abs(line[1]) > 0.999 ? [1, 0, 0] : [0, 1, 0]));
  const isHidden = (way: Vec3): boolean =>
    [0.7, -0.7].every((by) => blockerOf(add(target.position, scale(way, by * radius))));
  return isHidden(cross(side, line)) && isHidden(side) ? blocker : undefined;
}

/** Only rays that join the camera to the target count: whiskers and boom probes are meant to hit things. */
function askRays(sample: Sample, target: Subject, { space, level }: World): Sight | undefined {
  const rays = sample.frame?.rays;
  if (!rays) return undefined;
  const { unitsPerMeter } = space.space;
  const centre = space.toGamePoint(target.position);
  const radius = target.radius ?? LEAST_RADIUS;
  // A ray may be cast before the camera's last move, and at the head or the feet.
  const nearEye = (0.05 + distance(sample.step, [0, 0, 0])) * unitsPerMeter;
  const nearTarget = Math.min(Math.max(2 * radius, 1), target.distance / 2) * unitsPerMeter;
  const joins = (eye: Vec3, spot: Vec3): boolean =>
    distance(eye, sample.camera.position) <= nearEye && distance(spot, centre) <= nearTarget;
  let blocked: RaySample | undefined;
  for (const ray of rays) {
    if (!joins(ray.from, ray.to) && !joins(ray.to, ray.from)) continue;
    if (ray.hit === undefined || !(ray.hit < 1) || ray.material === target.name) return CLEAR;
    const spot = lerp(ray.from, ray.to, ray.hit);
    const hitsTarget = distance(spot, centre) <= 1.05 * radius * unitsPerMeter;
    const hitsCamera = distance(spot, sample.camera.position) <= nearEye;
    if (hitsTarget || hitsCamera || (ray.material !== undefined && level.isSeeThrough(ray.material))) return CLEAR;
    blocked = ray;
  }
  return blocked && { hidden: true, blocker: blocked.material };
}
