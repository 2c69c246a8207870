import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { perRun } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { useRerender } from '../../kit/ui/use-rerender';
import { moveByArrow, rowOf } from './keys';
import { ProblemItem } from './problem';
import type { Row } from './rows';

/** The one problem that is open, and the selection that last opened one. */
interface Opened {
  id?: string;
  selected?: Session['selected'];
  selectedProblem?: string;
}

const openedOf = perRun('open problem', (): Opened => ({}));

export function ProblemList({ session, rows }: { session: Session; rows: Row[] }): ReactNode {
  const render = useRerender();
  const opened = openedOf(session);
  const { selected } = session;
  const chosen = rows.find(({ moments }) => moments.some(({ id }) => session.isSelected('finding', id)))?.problem.id;
  // Each selection is a new object, so choosing a finding again opens its problem again.
  if (chosen && (selected !== opened.selected || chosen !== opened.selectedProblem))
    Object.assign(opened, { id: chosen, selected, selectedProblem: chosen });
  const tabStop = rows.find(({ problem }) => problem.id === opened.id) ?? rows[0];

  const toggle = (id: string, heading: HTMLElement): void => {
    opened.id = opened.id === id ? undefined : id;
    flushSync(render);
    // The problem that closed above it may have taken it out of sight, and its own moments may lie below the edge.
    heading.parentElement?.scrollIntoView({ block: 'nearest' });
    heading.scrollIntoView({ block: 'nearest' });
  };

  /** A button goes once it has accepted or taken back, and its row then takes the focus. */
  const focused = useRef<{ control: Element; row?: HTMLElement | null }>(undefined);
  useLayoutEffect(() => {
    if (focused.current?.control.isConnected !== false) return;
    if (document.activeElement === document.body) focused.current.row?.focus({ preventScroll: true });
    focused.current = undefined;
  });

  return (
    <ul
      className="plain"
      aria-label="Problems"
      onKeyDown={moveByArrow}
      onFocus={({ target }) => (focused.current = { control: target, row: rowOf(target) })}
    >
      {rows.map((row) => (
        <ProblemItem
          key={row.problem.id}
          session={session}
          row={row}
          isOpen={row.problem.id === opened.id}
          isTabStop={row === tabStop}
          onToggle={(heading) => toggle(row.problem.id, heading)}
        />
      ))}
    </ul>
  );
}
