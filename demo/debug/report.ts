import type { CameraHandle } from 'camscope/agent';
import type { Behaviour } from '../camera/behaviour';
import { BEHAVIOURS } from '../camera/behaviours';
import { pathOf } from '../camera/behaviours/cutscene';
import { HEADROOM_METERS } from '../camera/behaviours/side';
import { blend, weightOf } from '../camera/blend';
import { CAMERA_NAMES } from '../camera/names';
import { FAR_METERS, NEAR_METERS, type Rig } from '../camera/rig';
import { shakeOf } from '../camera/shake';
import { progressOf } from '../camera/transitions';
import { aspectOf, viewsOf } from '../camera/viewports';
import { centerOf, PLAYER_HEIGHT, PLAYER_RADIUS } from '../game/player';
import { doorState, GOLEM_CENTER } from '../game/props';
import type { Tick } from '../game/tick';
import { facing, heading } from '../math/angles';
import { raised, size } from '../math/vector';
import { HINT_NAMES } from '../world/hints';
import { doorPosition } from '../world/level';

/** Tells Camscope how a frame ended. What only a stage knows, such as its rays, the stage reports itself. */
export function report(tick: Tick, screenAspect: number): void {
  reportCameras(tick, screenAspect);
  reportHints(tick);
  reportActors(tick);
}

function reportCameras(tick: Tick, screenAspect: number): void {
  const { state, probes } = tick;
  const { rigs, blended, layers, transition } = state.cameras;
  for (const name of CAMERA_NAMES) {
    const rig = rigs[name];
    if (rig) reportCamera(probes.cameras[name].handle, rig, BEHAVIOURS[name], tick, screenAspect);
  }
  if (blended) {
    const [from, to] = layers.slice(-2);
    reportCamera(probes.cameras.blend.handle, blended, blend, tick, screenAspect);
    probes.cameras.blend.handle.blend(from.camera, to.camera, weightOf(to));
  }
  if (transition) probes.transition(transition.kind, transition.from, layers[0].camera, progressOf(transition));
  if (rigs.follow) probes.values.boom.set(100 * rigs.follow.boom.value);
  probes.states.director.set(blended ? 'blending' : 'steady');
  probes.values.hidden.set(state.watch.hiddenSeconds);
  probes.curve('cutscene', pathOf(tick.settings.cutscene).curve);
}

function reportCamera(camera: CameraHandle, rig: Rig, { target }: Behaviour, tick: Tick, screenAspect: number): void {
  const { state, settings } = tick;
  const { main, inset, outgoing } = viewsOf(state);
  const view = [main, inset, outgoing].find((each) => each?.shot === rig);
  const aspect = view ? aspectOf(view.rect, screenAspect) : screenAspect;

  camera.follow(target);
  camera.pose(rig.position, rig.rotation);
  camera.desired(rig.goal, facing(rig.goal, rig.goalFocus));
  camera.lookAt(rig.focus);
  if (rig.aiming) camera.aiming();
  if (view) camera.viewport(...view.rect);
  if (rig.orthoHeight) {
    const height = settings.side.deadZone.y / rig.orthoHeight;
    const width = settings.side.deadZone.x / (rig.orthoHeight * aspect);
    camera.orthographic(rig.orthoHeight, aspect, NEAR_METERS, FAR_METERS);
    camera.guide('dead zone', (1 - width) / 2, (1 - height) / 2 + HEADROOM_METERS / rig.orthoHeight, width, height);
  } else camera.lens(rig.fov, aspect, NEAR_METERS, FAR_METERS);

  if (view !== main) return;
  camera.activate();
  if (state.cameras.cut && !outgoing) camera.cut();
  if (state.shakes.length > 0) {
    const { offset, rotation } = shakeOf(state);
    camera.shake(offset, rotation);
  }
}

function reportHints({ state: { hints }, settings, probes }: Tick): void {
  for (const name of HINT_NAMES) {
    const volume = settings.volumes[name];
    if (volume) probes.hints[name].volume.box(volume.center, volume.size);
    if (name === hints.winner || hints.candidates.includes(name)) probes.hints[name].candidate(name === hints.winner);
  }
}

function reportActors({ state: { player, props, control }, input, probes }: Tick): void {
  const speed = size(player.velocity);
  probes.targets.player.at(centerOf(player));
  probes.bodies.capsule(
    raised(player.feet, PLAYER_RADIUS),
    raised(player.feet, PLAYER_HEIGHT - PLAYER_RADIUS),
    PLAYER_RADIUS,
  );
  probes.values.speed.set(speed);
  probes.values.velocity.set(raised(player.velocity, player.riseSpeed));
  probes.values.grounded.set(player.grounded);
  probes.states.player.set(player.grounded ? (speed > 0.2 ? 'walking' : 'standing') : 'in the air');

  probes.sticks.move.set(input.move.x, input.move.y);
  probes.sticks.look.set(input.look.x, input.look.y);
  probes.controlFrame.set(player.feet, heading(control.yaw));
  probes.values.controlsHeld.set(control.heldAt !== undefined);

  probes.targets.golem.at(GOLEM_CENTER);
  probes.states.golem.set(props.golem.awake ? 'awake' : 'asleep');
  probes.door.at(doorPosition(props.door.shut));
  probes.states.door.set(doorState(props.door));
}
