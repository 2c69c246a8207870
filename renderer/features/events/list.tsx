import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { firstWhere } from '../../../core/search';
import type { TimelineEvent } from '../../../core/timeline/page';
import type { Session } from '../../kit/session/session';
import { pressable } from '../../kit/ui/controls';
import { seconds } from '../../kit/ui/format';

const ROW_HEIGHT = 20;
/** Browsers cannot lay out much more. A longer list scrolls several rows to the pixel. */
const MAX_HEIGHT = 8_000_000;

/** Only the rows on screen exist, and none is measured, so a million cost the same as a hundred. It follows the cursor. */
export function EventList({ session, events }: { session: Session; events: TimelineEvent[] }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [{ scrollTop, clientHeight }, setWindow] = useState({ scrollTop: 0, clientHeight: 0 });
  const { timeline, playhead } = session;
  const fullHeight = events.length * ROW_HEIGHT;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const stretch = fullHeight > height ? (fullHeight - clientHeight) / (height - clientHeight) : 1;
  const current = firstWhere(events.length, (i) => events[i].index > playhead.index) - 1;

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const measure = (): void => setWindow({ scrollTop: element.scrollTop, clientHeight: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const top = current * ROW_HEIGHT - element.scrollTop * stretch;
    if (top < 0 || top + ROW_HEIGHT > clientHeight)
      element.scrollTop = (current * ROW_HEIGHT - clientHeight / 2) / stretch;
  }, [current, stretch, clientHeight]);

  const offset = scrollTop * stretch;
  const first = Math.floor(offset / ROW_HEIGHT);
  return (
    <div ref={ref} className="scroll" role="listbox" aria-label="Event log">
      <div className="event-rows" style={{ height, paddingTop: Math.max(0, scrollTop - (offset % ROW_HEIGHT)) }}>
        {events.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1).map(({ time, index, name, text }, i) => {
          const row = first + i;
          const go = (): void => session.move((head) => head.seek(index));
          return (
            <div
              key={row}
              className="row"
              style={{ height: ROW_HEIGHT }}
              role="option"
              aria-selected={current >= 0 && index === events[current].index}
              tabIndex={0}
              {...pressable(go)}
            >
              <span className="dim readout value">{seconds(time, timeline.startTime, 3)}</span>
              <span className={`event-name clip ${name === 'fail-safe' || name === 'dropped' ? 'warning' : 'dim'}`}>
                {name}
              </span>
              <span className="grow clip" title={text}>
                {text}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
