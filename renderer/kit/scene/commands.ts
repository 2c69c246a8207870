import type { Vec3 } from '../../../protocol/frame';
import type { CommandArgument, CommandMessage } from '../../../protocol/messages';
import { request } from '../hub/connection';
import { perRun } from '../session/kept';
import type { Session } from '../session/session';
import { complain } from '../ui/toasts';
import { viewOf } from './debug-view';
import { isValid } from './poses';

/** The command through which the cursor drives a game's camera, while it does. */
const drivingOf = perRun('driving', (): { by?: { name: string; stop(): void } } => ({}));

/** It throws if the game refuses. */
export async function sendCommand(session: Session, name: string, argument?: CommandArgument): Promise<void> {
  const { refused } = await request('command', { run: session.info.id, name, argument });
  if (refused !== undefined) throw new Error(`The game refused “${name}”: ${refused}`);
}

export function sendPoint(session: Session, name: string, standardPoint: Vec3): Promise<void> {
  return sendCommand(session, name, session.timeline.model.space.toGamePoint(standardPoint));
}

/** The pose at the cursor. At the live frame the game keeps its own camera, or it would follow its own past. */
function cursorPose({ camera, playhead }: Session): CommandArgument {
  if (!camera || !isValid(camera) || playhead.mode === 'live') return null;
  return { time: playhead.time, position: camera.position, rotation: camera.rotation, fov: camera.fov };
}

/** Sends the cursor's pose whenever it changes, one at a time, so that a slow game gets the latest and no queue. */
function drive(session: Session, name: string): void {
  let sent = 'null';
  let busy = false;
  let stopped = false;
  const send = (): void => {
    const pose = stopped ? null : cursorPose(session);
    if (!session.info.connected && !stopped) stop();
    if (busy || !session.info.connected || JSON.stringify(pose) === sent) return;
    [busy, sent] = [true, JSON.stringify(pose)];
    sendCommand(session, name, pose)
      .catch((error) => {
        if (!stopped) stop();
        complain(error);
      })
      .finally(() => {
        busy = false;
        send();
      });
  };
  const stop = (): void => {
    stopped = true;
    for (const unsubscribe of subscriptions) unsubscribe();
    drivingOf(session).by = undefined;
    send();
  };
  const subscriptions = [session.subscribe(send), session.on('hide', stop)];
  drivingOf(session).by = { name, stop };
  send();
}

/** Whether a command that stays on, until it is chosen again, is on. */
export function isEngaged(session: Session, { name, takes }: CommandMessage): boolean | undefined {
  const { tool } = viewOf(session);
  if (takes === 'point') return tool.kind === 'command' && tool.name === name;
  return takes === 'pose' ? drivingOf(session).by?.name === name : undefined;
}

/** What choosing a command does. One that takes a point waits for a click in the debug view. */
export async function engage(session: Session, command: CommandMessage): Promise<void> {
  const { name, takes } = command;
  const wasOn = isEngaged(session, command);
  if (takes === 'point') viewOf(session).setTool(wasOn ? { kind: 'select' } : { kind: 'command', name });
  else if (takes === 'pose') {
    drivingOf(session).by?.stop();
    if (!wasOn) drive(session, name);
  } else await sendCommand(session, name);
  session.changed();
}
