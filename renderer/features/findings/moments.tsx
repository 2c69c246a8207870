import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Finding } from '../../../core/analysis/finding';
import { counted } from '../../../core/analysis/words/units';
import type { Session } from '../../kit/session/session';
import { IconButton } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { useRerender } from '../../kit/ui/use-rerender';
import { directionOf, goToRow } from './keys';
import { Moment, type Told } from './moment';

/** Moments on a page. Each asks the hub for a still, and the next problem should stay within a short scroll. */
const PAGE = 20;

/** A problem's moments, a page at a time. The page turns to a moment that is selected. */
export function Moments({ session, moments, told }: { session: Session; moments: Finding[]; told: Told }): ReactNode {
  const at = moments.findIndex(({ id }) => session.isSelected('finding', id));
  const render = useRerender();
  /** A page that a person has turned to holds until something else is selected. */
  const [place] = useState<{ page: number; turnedFrom?: Session['selected'] }>({ page: 0 });
  if (at >= 0 && place.turnedFrom !== session.selected) place.page = Math.floor(at / PAGE);
  const pages = Math.ceil(moments.length / PAGE);
  const page = Math.min(pages - 1, place.page);
  const turn = (by: number): void => {
    Object.assign(place, { page: (page + by + pages) % pages, turnedFrom: session.selected });
    render();
  };
  const shown = moments.slice(page * PAGE, (page + 1) * PAGE);

  const turnByArrow = (event: KeyboardEvent<HTMLElement>): void => {
    const by = directionOf(event);
    const list = event.currentTarget;
    const edge = by === 1 ? list.lastElementChild : list.firstElementChild;
    if (!by || !edge?.contains(event.target as Node) || page + by < 0 || page + by >= pages) return;
    event.preventDefault();
    flushSync(() => turn(by));
    goToRow([...list.querySelectorAll<HTMLElement>('[data-row]')].at(by === 1 ? 0 : -1));
  };

  return (
    <>
      <div className="row pager dim">
        <span className="grow">
          {pages > 1
            ? `Moments ${count(page * PAGE + 1)} to ${count(page * PAGE + shown.length)} of ${count(moments.length)}`
            : counted(moments.length, 'moment')}
        </span>
        {pages > 1 && <IconButton icon={ChevronLeft} label="Previous moments" onClick={() => turn(-1)} />}
        {pages > 1 && <IconButton icon={ChevronRight} label="Next moments" onClick={() => turn(1)} />}
      </div>
      <div role="listbox" aria-label="Moments" onKeyDown={turnByArrow}>
        {shown.map((finding) => (
          <Moment key={finding.id} session={session} finding={finding} told={told} />
        ))}
      </div>
    </>
  );
}
