import { createStore, useStore } from 'zustand';
import { isPath } from '../../../core/editing/keys';
import { groupOf } from '../../../core/tuning/values';
import type { TunableMessage } from '../../../protocol/messages';
import { preference } from '../hub/preferences';
import { perGame } from '../session/kept';
import type { Session } from '../session/session';

/** Draws everything that can be dragged, and not only what is being edited. */
export const showsGizmos = preference('showsGizmos', false);

/** What has the handles: a tunable, and of a path, one key or its target. */
export interface Held {
  path: string;
  part?: number | 'target';
}

const storeOf = perGame('held', () => createStore<{ held?: Held }>(() => ({})));

export function heldOf(session: Session): Held | undefined {
  return storeOf(session).getState().held;
}

export function useHeld(session: Session): Held | undefined {
  return useStore(storeOf(session)).held;
}

export function hold(session: Session, held: Held | undefined): void {
  storeOf(session).setState({ held });
  session.changed();
}

export function hasGizmo({ gizmo, value }: TunableMessage): boolean {
  return gizmo !== undefined || isPath(value);
}

/**
 * Whether a tunable is drawn in the view. A group that is named after the selected hint or camera, such as `hints/arena`,
 * is. So are the groups of the selected aid's points, such as `aids/wind/2`.
 */
export function isInView(session: Session, path: string): boolean {
  const { kind, name } = session.selected ?? {};
  const group = `/${groupOf(path)}`;
  const isNamed = group.endsWith(`/${name}`) && (kind === 'hint' || kind === 'camera');
  const isOfAid = kind === 'aid' && `${group}/`.includes(`/${name}/`);
  return showsGizmos.get() || heldOf(session)?.path === path || isNamed || isOfAid;
}
