import { LocateFixed } from 'lucide-react';
import { type ReactNode, type RefObject, type UIEvent, useLayoutEffect, useRef, useState } from 'react';
import { clamp } from '../../../core/math/scalar';
import { firstWhere } from '../../../core/search';
import type { TimelineEvent } from '../../../core/timeline/page';
import { perRun } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { IconButton, pressable } from '../../kit/ui/controls';
import { seconds } from '../../kit/ui/format';
import { oneTabStop } from '../../kit/ui/one-tab-stop';
import { useRerender } from '../../kit/ui/use-rerender';

const ROW_HEIGHT = 20;
/** Browsers cannot lay out much more. A longer list scrolls several rows to the pixel. */
const MAX_HEIGHT = 8_000_000;

/** `away` is where the user has scrolled to, and `index` is where the cursor then was, unless it was moving by itself. */
const scrollOf = perRun('event scroll', (): { away?: number; index?: number } => ({}));

function EventRow({
  session,
  event,
  isCurrent,
}: {
  session: Session;
  event: TimelineEvent;
  isCurrent: boolean;
}): ReactNode {
  const { time, index, name, text } = event;
  const go = (): void => session.move((head) => head.seek(index));
  return (
    <div
      className="row"
      style={{ height: ROW_HEIGHT }}
      role="option"
      aria-selected={isCurrent}
      tabIndex={0}
      {...pressable(go)}
    >
      <span className="dim readout value">{seconds(time, session.timeline.startTime, 3)}</span>
      <span className={`event-name clip ${name === 'fail-safe' || name === 'dropped' ? 'warning' : 'dim'}`}>
        {name}
      </span>
      <span className="grow clip" title={text}>
        {text}
      </span>
    </div>
  );
}

type ScrollWindow = Pick<HTMLElement, 'scrollTop' | 'clientHeight'>;

/** The part of the list that is on screen. It follows a change of size, and the caller tells it of a scroll. */
function useScrollWindow(ref: RefObject<HTMLDivElement | null>): [ScrollWindow, (to: ScrollWindow) => void] {
  const [shown, setWindow] = useState({ scrollTop: 0, clientHeight: 0 });
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const observer = new ResizeObserver(() =>
      setWindow({ scrollTop: element.scrollTop, clientHeight: element.clientHeight }),
    );
    observer.observe(element);
    const release = oneTabStop(element);
    return () => {
      observer.disconnect();
      release?.();
    };
  }, [ref]);
  return [shown, setWindow];
}

/**
 * Only the rows on screen exist, and none is measured, so a million cost the same as a hundred. It follows the cursor,
 * until the user scrolls away from it.
 */
export function EventList({ session, events }: { session: Session; events: TimelineEvent[] }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [{ scrollTop: toldTop, clientHeight }, setWindow] = useScrollWindow(ref);
  const { playhead } = session;
  const fullHeight = events.length * ROW_HEIGHT;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  /** A search can make the list shorter than the place that it was scrolled to. */
  const reachable = (top: number): number => clamp(top, 0, Math.max(0, height - clientHeight));
  const scrollTop = reachable(toldTop);
  const stretch = fullHeight > height ? (fullHeight - clientHeight) / (height - clientHeight) : 1;
  const current = firstWhere(events.length, (i) => events[i].index > playhead.index) - 1;

  const scroll = scrollOf(session);
  const render = useRerender();
  /** Where this component last scrolled to. A scroll to anywhere else is the user's. */
  const ownTop = useRef(0);
  const isUsers = (top: number): boolean => Math.abs(top - reachable(ownTop.current)) > 1;
  const stoppedAt = playhead.mode === 'stopped' ? playhead.index : undefined;
  const showsCurrent = (top: number): boolean => {
    const rowTop = Math.max(0, current) * ROW_HEIGHT - top * stretch;
    return rowTop >= 0 && rowTop + ROW_HEIGHT <= clientHeight + 1;
  };
  const onScroll = ({ currentTarget: { scrollTop: top } }: UIEvent<HTMLElement>): void => {
    if (isUsers(top)) Object.assign(scroll, { away: showsCurrent(top) ? undefined : top, index: stoppedAt });
    ownTop.current = top;
    setWindow({ scrollTop: top, clientHeight });
  };
  const follow = (): void => {
    scroll.away = undefined;
    render();
  };
  // The user has moved the cursor since.
  if (stoppedAt !== undefined && stoppedAt !== scroll.index) scroll.away = undefined;

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const wanted =
      scroll.away ?? (showsCurrent(scrollTop) ? scrollTop : (current * ROW_HEIGHT - clientHeight / 2) / stretch);
    // The user's scroll may not have been told of yet.
    if (clientHeight === 0 || wanted === scrollTop || isUsers(element.scrollTop)) return;
    element.scrollTop = wanted;
    ownTop.current = element.scrollTop;
  });

  const offset = scrollTop * stretch;
  const first = Math.floor(offset / ROW_HEIGHT);
  const length = Math.min(events.length - first, Math.ceil(clientHeight / ROW_HEIGHT) + 1);
  const rows = Array.from({ length }, (_, i) => first + i);
  return (
    <>
      <div ref={ref} className="scroll" role="listbox" aria-label="Event log" onScroll={onScroll}>
        <div className="event-rows" style={{ height, paddingTop: Math.max(0, scrollTop - (offset % ROW_HEIGHT)) }}>
          {rows.map((row) => (
            <EventRow
              key={row}
              session={session}
              event={events[row]}
              isCurrent={events[row].index === events[current]?.index}
            />
          ))}
        </div>
      </div>
      {scroll.away !== undefined && (
        <IconButton icon={LocateFixed} className="event-follow" label="Follow the cursor" showLabel onClick={follow} />
      )}
    </>
  );
}
