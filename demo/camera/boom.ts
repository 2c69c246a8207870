import { headOf } from '../game/player';
import type { Tick } from '../game/tick';
import { DEGREE, heading, pitchOf, yawOf } from '../math/angles';
import { damp, resting } from '../math/damping';
import { minus, mix, plus, size } from '../math/vector';
import type { Stage } from './behaviour';

/** The boom is the line from the player's head to the camera. These stages keep it clear of the level. */

const WHISKER_SPREAD = 36 * DEGREE;
const WHISKERS_A_SIDE = 4;
/** How fast a wall right beside the boom turns the camera away, in radians a second. */
const DODGE_RATE = 25 * DEGREE;
const EASE_IN_SECONDS = 0.2;

/** Rays to each side of the boom see a wall coming. They steer away from it, and shorten the boom ahead of time. */
export const whiskers: Stage = (rig, tick) => {
  rig.advisedBoom = 1;
  if (!tick.settings.follow.whiskers || tick.fault === 'clipping') return;
  const head = headOf(tick.state.player);
  const boom = minus(rig.position, head);
  const count = tick.fault === 'over-budget' && tick.state.hints.winner === 'colonnade' ? 2000 : WHISKERS_A_SIDE;
  let dodge = 0;
  for (let i = -count; i <= count; i++) {
    if (i === 0) continue;
    const tip = plus(head, heading(yawOf(boom) + (WHISKER_SPREAD * i) / count, pitchOf(boom)), size(boom));
    const hit = tick.world.raycast(head, tip, 'camera');
    if (i % (count / WHISKERS_A_SIDE) === 0) tick.probes.whiskers.add(head, tip, hit?.fraction, hit?.material);
    if (!hit) continue;
    const threat = (1 - hit.fraction) * (1 - (Math.abs(i) - 1) / count);
    rig.advisedBoom = Math.min(rig.advisedBoom, 1 - threat);
    dodge -= (Math.sign(i) * threat) / count;
  }
  if (!rig.aiming) rig.yaw += dodge * DODGE_RATE * tick.dt;
};

/** Sweeps a sphere that holds the near plane along the boom. The camera comes in as fast as it must, and goes out slowly. */
export const collide: Stage = (rig, tick) => {
  const { enabled, easeOut } = tick.settings.collision;
  const head = headOf(tick.state.player);
  const hit = enabled ? tick.world.sweep(head, rig.position, probeRadius(tick)) : undefined;
  const room = hit?.fraction ?? 1;
  const wanted = enabled && tick.fault !== 'pop' ? Math.min(room, rig.advisedBoom) : room;

  const easingOut = wanted > rig.boom.value;
  if (rig.fresh || tick.fault === 'pop') rig.boom = resting(wanted);
  damp(rig.boom, wanted, easingOut ? easeOut : EASE_IN_SECONDS, tick.dt);
  if (rig.boom.value > room) rig.boom = resting(room);

  tick.probes.boom.add(head, rig.position, hit?.fraction, hit?.material);
  rig.position = mix(head, rig.position, rig.boom.value);
  tick.probes.bodies.sphere(rig.position, probeRadius(tick));
};

const probeRadius = ({ fault, settings }: Tick): number => (fault === 'clipping' ? 0.01 : settings.collision.radius);
