import type { Session } from '../../kit/session/session';

/** A range that is being dragged out is not worth measuring yet. */
const SETTLE_MS = 250;

export function onRangeSettled(session: Session, listener: () => void): void {
  let last = JSON.stringify(session.playhead.selection);
  let timer: ReturnType<typeof setTimeout> | undefined;
  session.subscribe(() => {
    const now = JSON.stringify(session.playhead.selection);
    if (now === last) return;
    last = now;
    clearTimeout(timer);
    timer = setTimeout(listener, SETTLE_MS);
  });
}
