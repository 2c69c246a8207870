import type { Message } from '../world/messages';
import { contains, type Volume, volume } from '../world/volume';
import { centerOf } from './player';
import type { Tick } from './tick';

/** Level scripting. Triggers and relays send messages, and any system may listen for them. */

interface Trigger {
  name: string;
  volume: Volume;
  enter: Message;
  leave?: Message;
}

const TRIGGERS: Trigger[] = [
  // It reaches well past the door, which must stay open until the camera is through too.
  { name: 'door', volume: volume([-1.8, 1.8], [0, 4], [-36.5, -22]), enter: 'open door', leave: 'shut door' },
  { name: 'arena gate', volume: volume([42, 50], [0, 4], [-30.3, -27]), enter: 'wake golem' },
  { name: 'way home', volume: volume([17, 41], [0, 4], [16, 20]), enter: 'rest golem' },
];
const SHORT_DOOR_TRIGGER = volume([-1.8, 1.8], [0, 4], [-30, -22]);

/** A relay answers one message with another, after a delay in seconds. */
const RELAYS: Partial<Record<Message, [Message, number]>> = { 'start rescue': ['end rescue', 2.5] };

/** Leaving a volume takes this much further than entering it, so that dithering on its edge changes nothing. */
const MARGIN_METERS = 1;

export const heard = (tick: Tick, message: Message): boolean => tick.state.script.heard.includes(message);

/** It arrives in the next frame at the earliest. Sending a message again restarts its timer. */
export function send({ state }: Tick, message: Message, delaySeconds = 0): void {
  const others = state.script.timers.filter((timer) => timer.message !== message);
  state.script.timers = [...others, { message, due: state.time + delaySeconds }];
}

export function playerIsIn(tick: Tick, area: Volume, wasIn: boolean): boolean {
  return contains(area, centerOf(tick.state.player), wasIn && tick.fault !== 'hint-thrash' ? MARGIN_METERS : 0);
}

export function runScript(tick: Tick): void {
  const { state, probes } = tick;
  const { script } = state;
  const before = script.inside;
  script.inside = [];
  for (const trigger of TRIGGERS) {
    const area = tick.fault === 'fail-safe' && trigger.name === 'door' ? SHORT_DOOR_TRIGGER : trigger.volume;
    const wasIn = before.includes(trigger.name);
    const isIn = playerIsIn(tick, area, wasIn);
    probes.triggers.box(area.center, area.size);
    if (isIn) script.inside.push(trigger.name);
    if (isIn === wasIn) continue;
    probes.event('trigger', `${isIn ? 'entered' : 'left'} ${trigger.name}`);
    const message = isIn ? trigger.enter : trigger.leave;
    if (message) send(tick, message);
  }

  script.heard = script.timers.filter((timer) => timer.due <= state.time).map((timer) => timer.message);
  script.timers = script.timers.filter((timer) => timer.due > state.time);
  for (const message of script.heard) {
    probes.event('message', message);
    const relay = RELAYS[message];
    if (relay) send(tick, ...relay);
  }
}
