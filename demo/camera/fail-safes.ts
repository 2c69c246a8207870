import { centerOf, headOf } from '../game/player';
import { send } from '../game/script';
import type { Tick } from '../game/tick';
import { DEGREE, forwardOf, heading } from '../math/angles';
import { gap, plus, raised, toArray, type Vec } from '../math/vector';
import { BOUNDS } from '../world/level';
import { restartFollow } from './manager';
import type { Shot } from './rig';
import { liveName, mainShot } from './state';

/** The last line of defence. When the main view has gone wrong, it cuts to a safe place before anything is drawn. */

/** The corners of a 16:9 near plane at 65° are 0.17 m from the camera. */
const NEAR_PLANE_REACH = 0.18;
const WILDEST_SPIN = 1440 * DEGREE;
const MAX_HIDDEN_SECONDS = 2;
const MAX_DISTANCE = 45;
/** Turns from the broken view, best first. A cut of less than 30° looks like a glitch. */
const ESCAPES = [40, -40, 90, -90, 140, -140, 180].map((degrees) => degrees * DEGREE);

export function runFailSafes(tick: Tick): void {
  const { state, settings, fault } = tick;
  const shot = mainShot(state.cameras) as Shot;
  const aboutPlayer = !['cutscene', 'close-up', 'first-person'].includes(liveName(state.cameras) ?? '');
  state.watch.hiddenSeconds = aboutPlayer && !seesPlayer(shot, tick) ? state.watch.hiddenSeconds + tick.dt : 0;

  // They stand down for the other faults, which they would hide, and for whatever the viewer has forced.
  const armed = settings.failSafes.enabled && ['none', 'fail-safe'].includes(fault);
  const problem = armed && !state.cameras.forced && !state.hints.forced && problemWith(shot, aboutPlayer, tick);
  if (problem) {
    tick.probes.event('fail-safe', problem);
    state.watch.hiddenSeconds = 0;
    restartFollow(tick, safeYaw(tick));
    send(tick, 'start rescue');
  }
  const { position, rotation } = mainShot(state.cameras) as Shot;
  state.watch.last = { position, forward: forwardOf(rotation) };
}

function seesPlayer(shot: Shot, { state: { player }, world, probes }: Tick): boolean {
  const parts = [headOf(player), centerOf(player), raised(player.feet, 0.2)];
  return parts
    .map((part) => {
      const hit = world.raycast(shot.position, part, 'sight');
      probes.sight.add(shot.position, part, hit?.fraction, hit?.material);
      return hit;
    })
    .includes(undefined);
}

function problemWith({ position, rotation }: Shot, aboutPlayer: boolean, tick: Tick): string | undefined {
  const { state, world, dt } = tick;
  const last = state.cameras.cut ? undefined : state.watch.last;
  const forward = forwardOf(rotation);
  const outside = (axis: keyof Vec): boolean => position[axis] < BOUNDS.min[axis] || position[axis] > BOUNDS.max[axis];

  if (![...toArray(position), ...toArray(forward)].every(Number.isFinite)) return 'the transform is not valid';
  if ((['x', 'y', 'z'] as const).some(outside)) return 'the camera left the world';
  const reach = Math.min(NEAR_PLANE_REACH, tick.settings.collision.radius * 0.9);
  const touched = tick.settings.collision.enabled && world.nearest(position, reach, 'camera');
  if (touched) return `the near plane touched ${touched.material}`;
  if (last && dt > 0 && 2 * Math.asin(gap(forward, last.forward) / 2) > WILDEST_SPIN * dt) return 'the camera spun';
  if (state.watch.hiddenSeconds > MAX_HIDDEN_SECONDS) return 'the player stayed hidden';
  if (aboutPlayer && gap(position, state.player.feet) > MAX_DISTANCE) return 'the player was too far away';
  return undefined;
}

/** The first bearing with room for a usable view, or else the one with most. */
function safeYaw({ state, world, settings }: Tick): number {
  const head = headOf(state.player);
  const roomAt = (yaw: number): number =>
    world.sweep(head, plus(head, heading(yaw, -settings.follow.pitch * DEGREE), -2), settings.collision.radius)
      ?.fraction ?? 1;
  return ESCAPES.map((turn) => state.cameras.yaw + turn).reduce((a, b) => (roomAt(b) > roomAt(a) ? b : a));
}
