import { create } from 'zustand';
import { findingName } from '../../../core/report/batch';
import type { MapChoice, PlaytestMoment } from '../../../core/viewer-protocol';
import { request, useHub } from '../../kit/hub/connection';
import { memoryOfWindow } from '../../kit/session/memory';
import { currentSession, showRun } from '../../kit/session/sessions';
import { showFinding } from '../../kit/session/show-finding';

/** Where the window is in the hub's playtests. It waits there while one of their runs is looked at. */
export interface View extends MapChoice {
  /** The id of the check that the rest is of. */
  of?: string;
  name?: string;
  /** With no run on show, the window shows the playtests, and not the start screen. */
  isShown: boolean;
  floor?: number;
  spot?: number;
  /** The moment that was opened last, as `file#id`. */
  opened?: string;
}

export const useView = create<View>(() => ({ isShown: false, level: 0 }));

export function showPlaytests(isShown = true): void {
  useView.setState({ isShown });
  showRun(undefined);
}

export function choose({ level, problem }: MapChoice): void {
  useView.setState({ level, problem, floor: undefined, spot: undefined });
}

/** Shows playtests as soon as they have been checked, and after a reload of the page, the same place in them. */
export function followPlaytests(): void {
  memoryOfWindow().part('playtests', (saved?: View) => useView.setState({ ...saved }), useView.getState);
  useHub.subscribe(({ state }) => {
    const { of, name, level } = useView.getState();
    const latest = state?.playtests;
    if (!state || latest?.id === of) return;
    useView.setState({ of: latest?.id, name: latest?.name, isShown: false });
    choose({ level: latest?.name === name ? level : 0 });
    if (latest) showPlaytests();
  });
}

export async function openRun(run: number): Promise<string | undefined> {
  const id = await request('openPlaytest', { run });
  if (id !== undefined) showRun(id);
  return id;
}

export async function openMoment({ run, file, finding }: PlaytestMoment): Promise<void> {
  useView.setState({ opened: findingName({ file }, finding) });
  const id = await openRun(run);
  const session = currentSession();
  if (!session || session.info.id !== id) return;
  const { timeline } = session;
  await session.whenThere(() => (timeline.endTime >= finding.end || session.analysis?.caughtUp ? true : undefined));
  showFinding(session, finding);
}
