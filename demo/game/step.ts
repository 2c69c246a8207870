import { turnControlFrame, walkingVelocity } from '../camera/control-frame';
import { runFailSafes } from '../camera/fail-safes';
import { chooseHint } from '../camera/hints';
import { updateCameras } from '../camera/manager';
import { updateShakes } from '../camera/shake';
import { updateViewports } from '../camera/viewports';
import { timed } from '../debug/probes';
import { movePlayer, type Player } from './player';
import { moveProps } from './props';
import { runScript } from './script';
import type { Tick } from './tick';

/** One frame. Cameras run after all that they look at has moved, and shake runs after them. */
export function step(tick: Tick): void {
  const { state, probes, fault } = tick;
  state.frame++;
  state.time += tick.dt;

  if (fault === 'jitter-update-order') runCameras(tick);
  timed(probes.zones.player, () => runPlayer(tick));
  timed(probes.zones.script, () => {
    runScript(tick);
    moveProps(tick);
  });
  if (fault !== 'jitter-update-order') runCameras(tick);
}

function runCameras(tick: Tick): void {
  const { zones } = tick.probes;
  timed(zones.cameras, () => {
    timed(zones.hints, () => chooseHint(tick));
    timed(zones.viewports, () => updateViewports(tick));
    updateCameras(tick);
    timed(zones.failSafes, () => runFailSafes(tick));
    timed(zones.shake, () => updateShakes(tick));
    turnControlFrame(tick);
  });
}

const PHYSICS_SECONDS = 1 / 50;
/** The player covers less than its own radius in this time, and so cannot pass through a wall. */
const LONGEST_MOVE_SECONDS = 1 / 25;

function runPlayer(tick: Tick): void {
  const { state, dt } = tick;
  const move = (player: Player, seconds: number): void =>
    movePlayer(player, tick.world, walkingVelocity(tick), tick.input.jump, seconds);

  if (tick.fault === 'jitter-target-clock') {
    const due = Math.floor(state.time / PHYSICS_SECONDS) - Math.floor((state.time - dt) / PHYSICS_SECONDS);
    for (let i = 0; i < due; i++) move(state.player, PHYSICS_SECONDS);
  } else {
    const parts = Math.ceil(dt / LONGEST_MOVE_SECONDS);
    for (let i = 0; i < parts; i++) move(state.player, dt / parts);
  }
}
