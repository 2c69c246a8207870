import { type RefObject, useEffect, useMemo } from 'react';
import type { Session } from '../session/session';
import { type Draw, useCanvas } from '../ui/use-canvas';
import { holdRenderer, useWebGl } from './level/renderer';
import { SETTINGS } from './settings';

type Source = Pick<Session, 'subscribe'>;

/** A picture that takes longer than this is followed by a rest, so that a machine with no GPU can still run the game. */
const SLOW_MS = 6;
const REST_PER_WORK = 3;
const MAX_REST_MS = 250;

/** Tells of changes to the session and the settings, and of `prompt`, which is the user's hand and never waits. */
function paced(session: Session, prompt?: Source): Source {
  return {
    subscribe(paint) {
      let restUntilMs = 0;
      let painted: unknown[] = [];
      const chosen = (): unknown[] => [session.playhead.index, session.selected];
      let animationFrame: number | undefined;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const cancel = (): void => {
        clearTimeout(timer);
        cancelAnimationFrame(animationFrame ?? 0);
        [timer, animationFrame] = [undefined, undefined];
      };
      const now = (): void => {
        cancel();
        const startMs = performance.now();
        painted = chosen();
        paint();
        const tookMs = performance.now() - startMs;
        restUntilMs = tookMs > SLOW_MS ? performance.now() + Math.min(MAX_REST_MS, REST_PER_WORK * tookMs) : 0;
      };
      const soon = (): void => {
        animationFrame ??= requestAnimationFrame(now);
      };
      const rested = (): void => {
        // Scrubbing and selecting are answered at once. Data that is still arriving can wait.
        const byUser = session.playhead.mode === 'stopped' && chosen().some((part, i) => part !== painted[i]);
        const waitMs = byUser ? 0 : restUntilMs - performance.now();
        if (waitMs <= 0) now();
        else timer ??= setTimeout(soon, waitMs);
      };
      const stops = [
        session.subscribe(rested),
        ...[...SETTINGS, useWebGl, ...(prompt ? [prompt] : [])].map((source) => source.subscribe(soon)),
      ];
      return () => {
        cancel();
        for (const stop of stops) stop();
      };
    },
  };
}

/** A canvas that may show the level. It is drawn only when something has changed. */
export function usePicture(session: Session, draw: Draw, prompt?: Source): RefObject<HTMLCanvasElement | null> {
  useEffect(holdRenderer, []);
  return useCanvas(
    useMemo(() => paced(session, prompt), [session, prompt]),
    draw,
  );
}
