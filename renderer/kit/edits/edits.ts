import { entry } from '../../../core/maps';
import { sameValue } from '../../../core/same-value';
import type { TunedValues } from '../../../core/tuning/values';
import { messageOf } from '../../../protocol/errors';
import type { TunedValue } from '../../../protocol/messages';
import { request } from '../hub/connection';
import { perRun } from '../session/kept';
import type { Session } from '../session/session';
import { historyOf, type UndoStep } from './undo-history';

/** Every edit of a game goes through here, so that each can be undone. Its answer is read from the run's model. */

/** What became of the last edit of a path, unless it was applied just as it was asked. */
export interface Outcome {
  kind: 'clamped' | 'refused' | 'unanswered';
  text: string;
}

/** Many edits that are one step of undo. */
export interface Drag {
  set(path: string, value: TunedValue): void;
  /** It settles once the game has answered. */
  end(): Promise<void>;
  /** Puts back what was there before, and leaves no step. */
  cancel(): Promise<void>;
}

/** A path's edits are sent one at a time, and only the newest waits its turn, so a slow game never falls behind. */
interface EditQueue {
  /** Asked for, and not yet answered. */
  wanted?: TunedValue;
  sending?: Promise<void>;
  outcome?: Outcome;
}

const queuesOf = perRun('edits', () => new Map<string, EditQueue>());

function queueOf(session: Session, path: string): EditQueue {
  return entry(queuesOf(session), path, () => ({}));
}

export function canEdit(session: Session): boolean {
  return session.info.connected;
}

/** What to show: the game's value or the one on its way there, and with no game, the value at the cursor. */
export function shownValue(session: Session, path: string): TunedValue | undefined {
  const { model } = session.timeline;
  if (!canEdit(session)) return model.tunedValue(path, session.timeline.modelTime(session.playhead.index));
  return queuesOf(session).get(path)?.wanted ?? model.tunedValue(path);
}

export function outcomeOf(session: Session, path: string): Outcome | undefined {
  return queueOf(session, path).outcome;
}

export function beginDrag(session: Session, label?: string): Drag {
  const history = historyOf(session);
  const step: UndoStep = { label, before: new Map(), after: new Map() };
  const settled = (): Promise<unknown> =>
    Promise.all([...step.after.keys()].map((path) => queueOf(session, path).sending));
  return {
    set(path, value) {
      const before = shownValue(session, path);
      if (!step.before.has(path) && before !== undefined) step.before.set(path, before);
      step.after.set(path, value);
      void send(session, path, value);
    },
    async end() {
      // The step is there at once, for an undo that comes before the answer.
      const withdraw = history.push(step);
      await settled();
      const unchanged = ([path, before]: [string, TunedValue]): boolean =>
        sameValue(before, shownValue(session, path)) && outcomeOf(session, path)?.kind !== 'unanswered';
      if ([...step.before].every(unchanged)) withdraw();
      session.changed();
    },
    cancel: () => sendAll(session, step.before),
  };
}

/** Changes some values as one step of undo. It never rejects: `outcomeOf` tells what went wrong. */
export function edit(session: Session, values: TunedValues, label?: string): Promise<void> {
  const drag = beginDrag(session, label);
  for (const [path, value] of Object.entries(values)) drag.set(path, value);
  return drag.end();
}

export function undo(session: Session): Promise<void> {
  return sendAll(session, historyOf(session).undo()?.before ?? []);
}

export function redo(session: Session): Promise<void> {
  return sendAll(session, historyOf(session).redo()?.after ?? []);
}

/** Waits for the answers to all edits so far. */
export async function editsSettled(session: Session): Promise<void> {
  await Promise.all([...queuesOf(session).values()].map((queue) => queue.sending));
}

async function sendAll(session: Session, values: Iterable<[string, TunedValue]>): Promise<void> {
  await Promise.all([...values].map(([path, value]) => send(session, path, value)));
}

function send(session: Session, path: string, value: TunedValue): Promise<void> {
  const queue = queueOf(session, path);
  queue.wanted = value;
  queue.sending ??= drain(session, path, queue);
  session.changed();
  return queue.sending;
}

async function drain(session: Session, path: string, queue: EditQueue): Promise<void> {
  while (queue.wanted !== undefined) {
    const asked = queue.wanted;
    try {
      const id = await request('edit', { run: session.info.id, path, value: asked });
      const { value, refused } = await session.whenThere(() => {
        const answer = session.timeline.model.answers.get(path);
        return answer && answer.id >= id ? answer : undefined;
      });
      if (refused !== undefined) queue.outcome = { kind: 'refused', text: `Refused: ${refused}` };
      else queue.outcome = sameValue(value, asked) ? undefined : { kind: 'clamped', text: 'Clamped by the game' };
    } catch (error) {
      queue.outcome = { kind: 'unanswered', text: `Not confirmed: ${messageOf(error)}` };
    }
    if (Object.is(queue.wanted, asked)) queue.wanted = undefined;
    session.changed();
  }
  queue.sending = undefined;
}
