import { counted } from '../../../core/analysis/words/units';
import { spanAt } from '../../../core/timeline/history';
import { groupSpans } from '../../../core/timeline/lane-scale';
import type { Lane, LaneKind, Span } from '../../../core/timeline/page';
import { BUSY_LABEL } from '../../../core/timeline/page';
import { INPUT_VALUE } from '../../../protocol/frame';
import type { Bar, MarkerLane } from '../../kit/charts/lane';
import { fromFeatures } from '../../kit/features';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { fixed } from '../../kit/ui/format';

/** More state machines or viewports than this are read in the inspector. */
const MAX_LANES_OF_A_KIND = 24;
/** Spans that are narrower than this, in pixels, cannot be told apart. */
const LEAST_SPAN_PIXELS = 3;
/** Of a busy stretch, so many spans are looked at to name it and colour it. */
const SPANS_SAMPLED = 8;

export interface LaneView {
  id: string;
  title: string;
  /** What it shows at the cursor. */
  present?: string;
  /** In order of their starts. */
  bars(start: number, end: number, secondsPerPixel: number): Iterable<Bar>;
}

function ofSpans(
  session: Session,
  lane: Lane,
  title: string,
  toBar: (span: Span) => Partial<Bar> & { color: string },
): LaneView {
  const current = spanAt(lane, session.playhead.time);
  return {
    id: `${lane.kind} ${lane.name}`,
    title,
    present: current && (toBar(current).label ?? current.label),
    *bars(start, end, secondsPerPixel) {
      const { spans } = lane;
      for (const { first, count } of groupSpans(spans, start, end, LEAST_SPAN_PIXELS * secondsPerPixel)) {
        const some = spans.slice(first, first + Math.min(count, SPANS_SAMPLED));
        const bars = some.map((span): Bar => ({ ...span, ...toBar(span), busy: span.label === BUSY_LABEL }));
        if (count === 1) yield bars[0];
        else {
          const { color, quiet } = bars.find((bar) => !bar.quiet) ?? bars[0];
          const label = `${counted(count, 'change')}: ${[...new Set(some.map((span) => span.label))].join(', ')}`;
          yield { start: some[0].start, end: spans[first + count - 1].end, label, color, quiet, busy: true };
        }
      }
    },
  };
}

function ofMarkers({ title, bars }: MarkerLane): LaneView {
  return {
    id: title,
    title,
    bars: (start, end) => bars.filter((bar) => bar.end >= start && bar.start <= end).sort((a, b) => a.start - b.start),
  };
}

/** Only for a run whose clock has started again. A double click moves the cursor to a stretch's start. */
function stretchLanes(session: Session): LaneView[] {
  const { history, startTime, endTime } = session.timeline;
  const joins = history.lanes.get('join ')?.spans ?? [];
  if (joins.length === 0) return [];
  const spans = [undefined, ...joins].map(
    (join, i): Span => ({
      label: join ? `${i + 1}: clock from ${join.label}` : '1',
      start: join?.end ?? startTime,
      end: joins[i]?.start ?? endTime,
    }),
  );
  return [
    ofSpans(session, { kind: 'join', name: '', spans }, 'Stretch', ({ start }) => ({
      color: token('text-dim'),
      onDoubleClick: () => session.move((playhead) => playhead.seekTime(start)),
    })),
  ];
}

function sightBar({ label, start, end }: Span): Partial<Bar> & { color: string } {
  if (label === 'visible') return { color: token('good'), quiet: true };
  return { color: token(label === 'hidden' ? 'error' : 'warning'), label: `${label} ${fixed(end - start)} s` };
}

/** All that the lanes' bars are drawn from. The cursor is not among it. */
export function laneInputs({ playhead: { view }, timeline: { version, model }, analysis }: Session): unknown[] {
  return [view.start, view.end, version, analysis, model.edits.length, ...model.marks.values()];
}

/** The lanes that a run has data for, from top to bottom. */
export function lanesOf(session: Session): LaneView[] {
  const { history } = session.timeline;
  const lane = (kind: LaneKind, title: string, toBar: Parameters<typeof ofSpans>[3]): LaneView[] => {
    const found = history.lanes.get(`${kind} `);
    return found ? [ofSpans(session, found, title, toBar)] : [];
  };
  const thing = (kind: 'camera' | 'hint') => (span: Span) => ({
    color: session.color(kind, span.label),
    onDoubleClick: () => session.select({ kind, name: span.label }),
  });
  const ofKind = (wanted: LaneKind): Lane[] =>
    [...history.lanes.values()].filter(({ kind }) => kind === wanted).slice(0, MAX_LANES_OF_A_KIND);

  return [
    ...fromFeatures('lanes').flatMap((lanes) => lanes(session).map(ofMarkers)),
    ...stretchLanes(session),
    ...lane('trouble', 'Bad frames', () => ({ color: token('error') })),
    ...lane('camera', 'Camera', thing('camera')),
    ...ofKind('transition').map((each, i) =>
      ofSpans(session, each, i > 0 ? `Transition ${each.name}` : 'Transition', () => ({ color: token('info') })),
    ),
    ...lane('hint', 'Hint', thing('hint')),
    ...ofKind('sight').map((sight) => ofSpans(session, sight, `Target ${sight.name}`.trim(), sightBar)),
    ...ofKind('state').map((state) =>
      ofSpans(session, state, state.name === INPUT_VALUE ? 'Input' : state.name, ({ label }) => ({
        color: session.color('state', label),
        quiet: true,
      })),
    ),
  ];
}
