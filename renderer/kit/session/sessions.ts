import { create } from 'zustand';
import type { HubState, RunInfo } from '../../../core/viewer-protocol';
import { useHub } from '../hub/connection';
import { Session } from './session';

/** The run that the window shows. With none, it shows the start screen. */
export const useCurrent = create<{ session?: Session }>(() => ({}));

export function currentSession(): Session | undefined {
  return useCurrent.getState().session;
}

export function showRun(id: string | undefined): void {
  const { state } = useHub.getState();
  const info = state?.runs.find((run) => run.id === id);
  if (currentSession()?.info.id === id) return;
  currentSession()?.dispose();
  const session = info && new Session(info);
  if (state) session?.update(session.info, state.checks.config);
  useCurrent.setState({ session });
}

/** Runs that have been shown, or passed over. */
const known = new Set<string>();

/** Shows the first game at once, a file when it has been opened, and a game again when it restarts. */
export function followRuns(): void {
  useHub.subscribe(({ state }) => {
    if (!state) return;
    const session = currentSession();
    const shown = state.runs.find((run) => run.id === session?.info.id);
    const next = choose(state, shown);
    if (next && next !== shown) showRun(next.id);
    else if (shown) session?.update(shown, state.checks.config);
    else showRun(undefined);
  });
}

function choose({ runs }: HubState, shown: RunInfo | undefined): RunInfo | undefined {
  const fresh = runs.filter((run) => !known.has(run.id));
  // A reloaded game can connect before its old socket has closed, so its new run waits to be followed.
  const waits = (run: RunInfo): boolean => run.connected && shown?.connected === true && run.name === shown.name;
  for (const run of fresh) if (!waits(run)) known.add(run.id);
  const file = fresh.findLast((run) => run.kind === 'file');
  if (file) return file;
  if (!shown) return fresh.find((run) => run.connected) ?? fresh.at(-1);
  if (shown.kind === 'file' || shown.connected) return shown;
  return fresh.findLast((run) => run.name === shown.name) ?? shown;
}
