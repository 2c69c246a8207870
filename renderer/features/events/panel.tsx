import './events.css';
import { type ReactNode, useEffect, useMemo } from 'react';
import { EventFilter } from '../../../core/timeline/event-filter';
import { toggled } from '../../kit/hub/preferences';
import { useLiveSession } from '../../kit/session/hooks';
import { useKept } from '../../kit/session/kept';
import { Empty, Search } from '../../kit/ui/controls';
import { count } from '../../kit/ui/format';
import { oneTabStop } from '../../kit/ui/one-tab-stop';
import { useRerender } from '../../kit/ui/use-rerender';
import { EventList } from './list';

/** About 10 ms of searching. Typing is answered between such slices. */
const EVENTS_PER_SLICE = 100_000;
const MAX_KINDS = 16;

export function EventsPanel(): ReactNode {
  const session = useLiveSession();
  const [search, setSearch] = useKept('event search', '');
  const [hidden, setHidden] = useKept<string[]>('hidden events', []);
  const goOn = useRerender();
  const filter = useMemo(() => new EventFilter(search, new Set(hidden)), [search, hidden]);
  const { events, omittedEvents } = session.timeline.history;
  const done = filter.update(events, EVENTS_PER_SLICE);
  useEffect(() => {
    const timer = done ? undefined : setTimeout(goOn);
    return () => clearTimeout(timer);
  });
  if (events.length === 0) {
    return (
      <Empty call="scope.event('door', 'opened')">
        Script messages, cuts, and changes of camera, hint and state show here.
      </Empty>
    );
  }
  return (
    <>
      <div className="toolbar">
        <Search label="Search the events" className="" value={search} onChange={setSearch} />
        <div ref={oneTabStop} className="event-kinds grow">
          {[...filter.counts].slice(0, MAX_KINDS).map(([name, total]) => (
            <label key={name} className="with-unit">
              <input
                type="checkbox"
                aria-label={`Show ${name} events`}
                checked={!hidden.includes(name)}
                onChange={() => setHidden(toggled(hidden, name))}
              />
              {name} <span className="dim">{count(total)}</span>
            </label>
          ))}
        </div>
        <span className="dim" data-testid="event-count">
          {done ? `${count(filter.matches.length)} of ${count(events.length)}` : 'searching…'}
          {omittedEvents > 0 && `, and ${count(omittedEvents)} past the limit`}
        </span>
      </div>
      <EventList session={session} events={filter.matches} />
    </>
  );
}
