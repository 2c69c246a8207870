import { wrapped, yawOf } from '../math/angles';
import { approach, clamp } from '../math/damping';
import { minus, raised } from '../math/vector';
import { ARENA } from '../world/level';
import { heard, send } from './script';
import type { Props } from './state';
import type { Tick } from './tick';

/** Moves the door and the golem as the script says. */

export const GOLEM_CENTER = raised(ARENA, 1.6);
const DOOR_SECONDS = 0.5;
const STOMP_SECONDS = 2.4;

export function doorState({ shut, opening }: Props['door']): string {
  if (opening) return shut > 0 ? 'opening' : 'open';
  return shut < 1 ? 'shutting' : 'shut';
}

export function moveProps(tick: Tick): void {
  const { state, dt } = tick;
  const { door, golem } = state.props;
  if (heard(tick, 'open door')) door.opening = true;
  if (heard(tick, 'shut door')) door.opening = false;
  door.shut = clamp(door.shut + (door.opening ? -dt : dt) / DOOR_SECONDS, 0, 1);

  if (heard(tick, 'rest golem')) golem.awake = false;
  if (heard(tick, 'wake golem') && !golem.awake) {
    golem.awake = true;
    golem.nextStomp = state.time + STOMP_SECONDS;
    send(tick, 'start cutscene');
  }
  if (heard(tick, 'start cutscene')) send(tick, 'end cutscene', tick.settings.cutscene.duration);
  if (!golem.awake) return;
  golem.yaw += wrapped(yawOf(minus(state.player.feet, ARENA)) - golem.yaw) * approach(dt, 0.5);
  if (state.time >= golem.nextStomp) {
    golem.nextStomp = state.time + STOMP_SECONDS;
    send(tick, 'stomp');
  }
}
