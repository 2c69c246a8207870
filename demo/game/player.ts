import { wrapped, yawOf } from '../math/angles';
import { approach, clamp } from '../math/damping';
import { flat, minus, mix, plus, raised, size, type Vec, vec, ZERO } from '../math/vector';
import type { World } from '../world/collision';
import { WALKABLE } from '../world/level';

export interface Player {
  feet: Vec;
  /** Over the ground, in m/s. */
  velocity: Vec;
  riseSpeed: number;
  grounded: boolean;
  yaw: number;
}

export const PLAYER_RADIUS = 0.45;
export const PLAYER_HEIGHT = 1.7;
const AGILITY_SECONDS = 0.18;
const GRAVITY = 16;
/** Reaches 1.1 m: enough for a crate. */
const JUMP_SPEED = 6;
/** Ground this far above or below the feet is stepped onto. */
const STEP_METERS = 0.35;

export const standingAt = (feet: Vec): Player => ({ feet, velocity: ZERO, riseSpeed: 0, grounded: true, yaw: 0 });
export const centerOf = (player: Player): Vec => raised(player.feet, 1);
export const headOf = (player: Player): Vec => raised(player.feet, 1.5);

/** The height of the first ground below a point. */
export function groundBelow(world: World, point: Vec): number {
  const depth = point.y + 1;
  const hit = world.raycast(point, raised(point, -depth), 'player');
  return hit ? point.y - hit.fraction * depth : 0;
}

export function insideLevel({ x, y, z }: Vec): Vec {
  return vec(clamp(x, WALKABLE.min.x, WALKABLE.max.x), y, clamp(z, WALKABLE.min.z, WALKABLE.max.z));
}

export function movePlayer(player: Player, world: World, wantedVelocity: Vec, jump: boolean, dt: number): void {
  const before = player.velocity;
  player.velocity = mix(before, wantedVelocity, approach(dt, AGILITY_SECONDS));
  if (size(wantedVelocity) === 0 && size(player.velocity) < 0.01) player.velocity = ZERO;
  if (size(player.velocity) > 0.2) player.yaw += wrapped(yawOf(player.velocity) - player.yaw) * approach(dt, 0.1);
  // The exact distance covered while the velocity eases, so that the path is the same at any frame rate.
  const moved = plus(plus(player.feet, wantedVelocity, dt), minus(before, player.velocity), AGILITY_SECONDS);
  player.feet = insideLevel(outOfWalls(world, moved));

  if (jump && player.grounded) {
    player.riseSpeed = JUMP_SPEED;
    player.grounded = false;
  }
  const ground = groundBelow(world, raised(player.feet, 2 * STEP_METERS));
  const airborneHeight = player.feet.y + (player.riseSpeed - (GRAVITY * dt) / 2) * dt;
  player.grounded = airborneHeight <= ground + (player.grounded ? STEP_METERS : 0);
  player.riseSpeed = player.grounded ? 0 : player.riseSpeed - GRAVITY * dt;
  player.feet = vec(player.feet.x, player.grounded ? ground : airborneHeight, player.feet.z);
}

/** The body is a sphere that rides above anything low enough to step on. Two passes settle a corner. */
function outOfWalls(world: World, start: Vec): Vec {
  let feet = start;
  for (let pass = 0; pass < 2; pass++) {
    const body = raised(feet, STEP_METERS + PLAYER_RADIUS);
    const wall = world.nearest(body, PLAYER_RADIUS, 'player');
    if (!wall?.distance) break;
    feet = plus(feet, flat(minus(body, wall.point)), PLAYER_RADIUS / wall.distance - 1);
  }
  return feet;
}
