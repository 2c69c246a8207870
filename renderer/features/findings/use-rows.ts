import { useMemo, useState } from 'react';
import type { Analysis } from '../../../core/viewer-protocol';
import type { Session } from '../../kit/session/session';
import { useRerender } from '../../kit/ui/use-rerender';
import { countWaiting, heldRows, type Row, rowsOf } from './rows';
import { mutedRules } from './rule-settings';

interface SteadyRows {
  rows: Row[];
  /** Moments that have come since the pointer did. */
  waiting: number;
  showWaiting(): void;
}

/** The rows to list. Under the pointer they keep their places, and what a live game adds waits until it leaves. */
export function useRows(session: Session, analysis: Analysis, isPointedAt: boolean): SteadyRows {
  const render = useRerender();
  const isLive = session.info.connected;
  const fresh = useMemo(() => rowsOf(analysis, isLive), [analysis, isLive]);
  const [shown] = useState({ rows: fresh });
  const muted = mutedRules(session.checks);
  const held = isPointedAt
    ? heldRows(shown.rows, fresh, {
        admitsNew: !isLive,
        keeps: ({ rule }) => (isLive || !analysis.caughtUp) && !muted.includes(rule),
      })
    : [];
  const selectedIn = (rows: Row[]): Row | undefined =>
    rows.find(({ moments }) => moments.some(({ id }) => session.isSelected('finding', id)));
  const hidesSelected = selectedIn(held)?.problem.id !== selectedIn(fresh)?.problem.id;
  shown.rows = held.length === 0 || hidesSelected ? fresh : held;
  const showWaiting = (): void => {
    shown.rows = fresh;
    render();
  };
  return { rows: shown.rows, waiting: shown.rows === fresh ? 0 : countWaiting(shown.rows, fresh), showWaiting };
}
