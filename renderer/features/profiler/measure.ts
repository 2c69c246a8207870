import { useEffect, useState } from 'react';
import { type Profile, Profiler } from '../../../core/profile/profiler';
import type { TimeRange } from '../../../core/timeline/envelope';
import { cameraZoneOf, chosenCameraZone } from '../../kit/series/camera-zone';
import type { Session } from '../../kit/session/session';

/** The work is done in slices this long, between which the window answers. */
const SLICE_MS = 8;
/** A range that keeps moving, as the live one does, is measured again after this long. */
const REFRESH_MS = 600;
const READ_BACK_MS = 20;
const TABLES = new Set(['zones', 'cameras', 'stages', 'hints', 'rays']);

export interface Measured extends Profile {
  range: TimeRange;
}

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** It gives nothing if it is no longer wanted before it is done. */
async function measure(
  session: Session,
  range: TimeRange,
  wanted: () => boolean,
  onProgress: (fraction: number) => void,
): Promise<Measured | undefined> {
  const { timeline } = session;
  const [first, last] = [timeline.nearestIndex(range.start), timeline.nearestIndex(range.end)];
  const profiler = new Profiler(cameraZoneOf(session));
  let sliceEndMs = performance.now() + SLICE_MS;
  for (let index = first; index <= last; ) {
    const stored = timeline.blockAt(index, ({ list }) => TABLES.has(list));
    if (stored) {
      const { block } = stored;
      for (; index <= last && index < stored.firstIndex + block.frameCount; index++)
        profiler.add(block.frame(index - stored.firstIndex), index);
    }
    if (stored && performance.now() < sliceEndMs) continue;
    onProgress((index - first) / (last - first + 1));
    await pause(stored ? 0 : READ_BACK_MS);
    if (!wanted()) return undefined;
    sliceEndMs = performance.now() + SLICE_MS;
  }
  return { ...profiler.result(), range: { start: timeline.timeOf(first), end: timeline.timeOf(last) } };
}

/** The profile of the marked range, or else of the visible one. The last one stays until the next is ready. */
export function useProfile(session: Session): { profile?: Measured; progress?: number } {
  const [profile, setProfile] = useState<Measured>();
  const [progress, setProgress] = useState<number>();
  useEffect(() => {
    const { timeline, playhead } = session;
    let mounted = true;
    let busy = false;
    let measured = '';
    const range = (): TimeRange => playhead.selection ?? playhead.view;
    const key = (): string =>
      `${timeline.nearestIndex(range().start)} ${timeline.nearestIndex(range().end)} ${cameraZoneOf(session)}`;
    const refresh = async (): Promise<void> => {
      if (busy || !mounted || timeline.frameCount === 0 || key() === measured) return;
      busy = true;
      measured = key();
      const startedMs = performance.now();
      const stillWanted = (): boolean => mounted && (playhead.mode === 'live' || key() === measured);
      const result = await measure(
        session,
        range(),
        stillWanted,
        (fraction) => performance.now() - startedMs > REFRESH_MS && setProgress(fraction),
      );
      if (result) setProfile(result);
      else measured = '';
      setProgress(undefined);
      if (playhead.mode !== 'stopped' || !session.caughtUp) await pause(REFRESH_MS);
      busy = false;
      void refresh();
    };
    const stops = [session.subscribe(refresh), chosenCameraZone.subscribe(refresh)];
    void refresh();
    return () => {
      mounted = false;
      for (const stop of stops) stop();
    };
  }, [session]);
  return { profile, progress };
}
