import { timed } from '../debug/probes';
import type { Tick } from '../game/tick';
import { DEGREE, forwardOf, wrapped, yawOf } from '../math/angles';
import { clamp } from '../math/damping';
import type { Behaviour } from './behaviour';
import { BEHAVIOURS } from './behaviours';
import { blend, weightOf } from './blend';
import { overridesOf } from './hints';
import type { CameraName } from './names';
import { newRig, type Rig, type Shot } from './rig';
import { type Cameras, liveName, mainShot } from './state';
import { handoverOf } from './transitions';

/** Starts, updates and stops cameras. */

/** A cut lands nearly behind the player, but on the side that the last view was on, so left and right do not swap. */
const CUT_BIAS = 20 * DEGREE;

export function updateCameras(tick: Tick): void {
  const { cameras, viewports } = tick.state;
  cameras.cut = false;
  direct(tick);

  for (const layer of cameras.layers) layer.seconds += tick.dt;
  cameras.layers = cameras.layers.slice(cameras.layers.findLastIndex((layer) => weightOf(layer) === 1));

  const { transition } = cameras;
  if (transition) transition.seconds += tick.dt;
  if (transition && transition.seconds >= transition.duration) cameras.transition = undefined;

  const running = new Set(cameras.layers.map((layer) => layer.camera));
  if (cameras.transition) running.add(cameras.transition.from);
  if (viewports.inset > 0) running.add('close-up');
  const before = cameras.rigs;
  cameras.rigs = {};
  for (const name of running) cameras.rigs[name] = runStages(name, before[name] ?? newRig(cameras.yaw), tick);

  // Blends run last, on this frame's shots.
  if (cameras.layers.length === 1) cameras.blended = undefined;
  else cameras.blended = runStages('blend', cameras.blended ?? newRig(cameras.yaw), tick);

  const yaw = yawOf(forwardOf((mainShot(cameras) as Shot).rotation));
  if (Number.isFinite(yaw)) cameras.yaw = yaw;
}

/** Begins a cut, a blend or a transition when another camera is wanted. */
function direct(tick: Tick): void {
  const { cameras, player } = tick.state;
  const { seconds, transitionSeconds } = tick.settings.blend;
  const wanted = cameras.forced ?? overridesOf(tick.state).camera;
  const live = liveName(cameras);
  // A transition is short, so only the viewer interrupts it.
  if (wanted === live || (live && cameras.transition && !cameras.forced)) return;
  cameras.transition = undefined;

  const kind = live ? handoverOf(live, wanted, tick) : 'cut';
  if (kind === 'blend') {
    cameras.layers.push({ camera: wanted, seconds: 0, duration: seconds });
    tick.probes.event('camera', `blend from ${live} to ${wanted}`);
    return;
  }
  const behindPlayer = player.yaw + clamp(wrapped(cameras.yaw - player.yaw), -CUT_BIAS, CUT_BIAS);
  startShot(cameras, wanted, wanted === 'first-person' || live === 'first-person' ? cameras.yaw : behindPlayer);
  if (live && kind !== 'cut') cameras.transition = { kind, from: live, seconds: 0, duration: transitionSeconds };
  else tick.probes.event('camera', `cut to ${wanted}`);
}

function startShot(cameras: Cameras, camera: CameraName, yaw: number): void {
  cameras.layers = [{ camera, seconds: 0, duration: 0 }];
  cameras.rigs[camera] = newRig(yaw);
  cameras.blended = undefined;
  cameras.transition = undefined;
  cameras.cut = true;
}

/** Replaces this frame's shot with a new follow camera that faces `yaw`. */
export function restartFollow(tick: Tick, yaw: number): void {
  const { cameras } = tick.state;
  startShot(cameras, 'follow', yaw);
  tick.probes.event('camera', 'cut to follow');
  runStages('follow', cameras.rigs.follow as Rig, tick);
  cameras.yaw = yaw;
}

function runStages(name: CameraName | 'blend', rig: Rig, tick: Tick): Rig {
  const { stages }: Behaviour = name === 'blend' ? blend : BEHAVIOURS[name];
  const { handle, zone } = tick.probes.cameras[name];
  if (!rig.fresh) rig.seconds += tick.dt;
  timed(zone, () => {
    for (const [stageName, stage] of Object.entries(stages)) {
      timed(tick.probes.stageZone(stageName), () => stage(rig, tick));
      handle.stage(stageName, rig.position, rig.rotation, rig.orthoHeight ? undefined : rig.fov);
    }
  });
  rig.fresh = false;
  return rig;
}
