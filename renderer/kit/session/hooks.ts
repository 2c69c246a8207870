import { createContext, useContext, useEffect } from 'react';
import { useRerender } from '../ui/use-rerender';
import type { Session } from './session';

export const SessionContext = createContext<Session | undefined>(undefined);

/** Figures that change faster than this cannot be read. */
const TEXT_MS = 125;

/** The session of a panel, for drawing or acting. Its changes do not render the component. */
export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** Renders the component when the session changes: at once after a quiet spell, and then at most once an interval. */
export function useUpdates(session: Session | undefined, intervalMs = TEXT_MS): void {
  const render = useRerender();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let pending = false;
    const onChange = (): void => {
      pending = timer !== undefined;
      if (pending) return;
      render();
      timer = setTimeout(() => {
        timer = undefined;
        if (pending) onChange();
      }, intervalMs);
    };
    const unsubscribe = session?.subscribe(onChange);
    // It may have changed between the render and this effect.
    session?.changed();
    return () => {
      unsubscribe?.();
      clearTimeout(timer);
    };
  }, [session, intervalMs, render]);
}

/** The session of a panel that shows text. The component reads it afresh whenever it changes. */
export function useLiveSession(intervalMs?: number): Session {
  const session = useSession();
  useUpdates(session, intervalMs);
  return session;
}
