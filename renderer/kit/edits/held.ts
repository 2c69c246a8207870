import { create } from 'zustand';
import { preference } from '../hub/preferences';
import type { Session } from '../session/session';

/** Draws everything that can be dragged, and not only what is being edited. */
export const showsGizmos = preference('showsGizmos', false);

/** What has the handles: a tunable, and of a path, one key or its target. */
export interface Held {
  path: string;
  part?: number | 'target';
}

export const useHeld = create<{ held?: Held }>(() => ({}));

export function hold(session: Session, held: Held | undefined): void {
  useHeld.setState({ held });
  session.changed();
}
