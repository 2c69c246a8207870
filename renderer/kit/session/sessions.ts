import { createNanoEvents } from 'nanoevents';
import { create } from 'zustand';
import type { RunInfo } from '../../../core/viewer-protocol';
import { useHub } from '../hub/connection';
import { forgetRun, memoryOfWindow } from './memory';
import { Session } from './session';

/** The runs that were shown last keep their data. Earlier ones keep only their place, and are read again. */
const SESSIONS_KEPT = 6;

/** The run that the window shows. With none, it shows the start screen. */
export const useCurrent = create<{ session?: Session }>(() => ({}));

export const sessionEvents = createNanoEvents<{ open(session: Session): void }>();

/** By the id of the run. The one that was shown longest ago is first. */
const sessions = new Map<string, Session>();

export function currentSession(): Session | undefined {
  return useCurrent.getState().session;
}

/** With the hub gone, only a run that has arrived can be. */
export function canShow(id: string): boolean {
  return sessions.has(id) || useHub.getState().status !== 'lost';
}

export function showRun(id: string | undefined, sawStart = false): void {
  const { state } = useHub.getState();
  const info = state?.runs.find((run) => run.id === id);
  if (!state || currentSession()?.info.id === id || (info && !canShow(info.id))) return;
  currentSession()?.setShown(false);
  const session = info && (sessions.get(info.id) ?? open(info, sawStart));
  if (session) {
    sessions.delete(info.id);
    sessions.set(info.id, session);
    session.setShown(true);
    session.update(info, state.checks.config);
  }
  useCurrent.setState({ session });
  for (const old of [...sessions.keys()].slice(0, -SESSIONS_KEPT)) close(old);
}

function open(info: RunInfo, sawStart: boolean): Session {
  const session = new Session(info, sawStart);
  sessionEvents.emit('open', session);
  return session;
}

function close(id: string): void {
  sessions.get(id)?.dispose();
  sessions.delete(id);
}

/** Shows the first game at once, a file when it has been opened, a game again when it restarts, and after a reload, the same run. */
export function followRuns(): void {
  /** `known` has the runs that have been shown, or passed over. */
  const before = memoryOfWindow().part(
    'runs',
    (saved?: { known: string[]; shown?: string }) => ({ known: new Set(saved?.known), shown: saved?.shown }),
    ({ known, shown }) => ({ known: [...known], shown: useHub.getState().state ? currentSession()?.info.id : shown }),
  );
  useHub.subscribe(({ state }, { state: last }) => {
    if (!state) return;
    const { runs, checks } = state;
    const shownId = last ? currentSession()?.info.id : before.shown;
    const next = choose(
      runs,
      runs.find(({ id }) => id === shownId),
      before.known,
    );
    showRun(next?.id, last !== undefined);
    for (const run of runs) sessions.get(run.id)?.update(run, checks.config);
    for (const id of before.known) {
      if (runs.some((run) => run.id === id)) continue;
      close(id);
      forgetRun(id);
      before.known.delete(id);
    }
  });
}

function choose(runs: RunInfo[], shown: RunInfo | undefined, known: Set<string>): RunInfo | undefined {
  const fresh = runs.filter((run) => !known.has(run.id));
  // A reloaded game can connect before its old socket has closed, so its new run waits to be followed.
  const waits = (run: RunInfo): boolean => run.connected && shown?.connected === true && run.name === shown.name;
  for (const run of fresh) if (!waits(run)) known.add(run.id);
  const file = fresh.findLast((run) => run.kind === 'file');
  if (file) return file;
  if (!shown) return fresh.find((run) => run.connected) ?? fresh.at(-1);
  if (shown.kind === 'file' || shown.connected || isStudied(sessions.get(shown.id))) return shown;
  return fresh.findLast((run) => run.name === shown.name) ?? shown;
}

/** Whoever is looking at a fault that can be replayed is about to change the code, and that reloads the game. */
function isStudied(session: Session | undefined): boolean {
  if (!session?.info.hasTape) return false;
  return session.studies.size > 0 || (session.selected?.kind === 'finding' && session.playhead.mode !== 'live');
}
