import type { Finding } from '../../../core/analysis/finding';
import { firstSpanFrom, spanAt } from '../../../core/timeline/history';
import type { Lane, LaneKind, Span } from '../../../core/timeline/page';
import type { Session } from '../../kit/session/session';
import { showFinding } from '../../kit/session/show-finding';
import { token } from '../../kit/ui/colors';
import { fixed } from '../../kit/ui/format';
import { editBookmark } from '../bookmarks/dialog';

/** More state machines or viewports than this are read in the inspector. */
const MAX_LANES_OF_A_KIND = 24;
/** Enough that one of them is not quiet, if any is. */
const SPANS_PER_PIXEL = 2;

/** A bar of a lane. One whose start is its end is drawn as a pin. */
export interface Bar extends Span {
  color: string;
  /** Drawn faintly: all is well. */
  quiet?: boolean;
  onClick?(): void;
  onDoubleClick?(): void;
}

export interface LaneView {
  id: string;
  title: string;
  /** What it shows at the cursor. */
  present?: string;
  /** In order of their starts. Of those that crowd into one pixel, only the first few need come. */
  bars(start: number, end: number, secondsPerPixel?: number): Iterable<Bar>;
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
    *bars(start, end, secondsPerPixel = 0) {
      const { spans } = lane;
      for (let i = firstSpanFrom(spans, start), count = 1; spans[i]?.start <= end; i++, count++) {
        yield { ...spans[i], ...toBar(spans[i]) };
        if (count % SPANS_PER_PIXEL > 0) continue;
        i = Math.max(i, firstSpanFrom(spans, spans[i + 1 - SPANS_PER_PIXEL].start + secondsPerPixel) - 1);
      }
    },
  };
}

function ofBars(id: string, title: string, all: () => Bar[]): LaneView {
  return {
    id,
    title,
    bars: (start, end) =>
      all()
        .filter((bar) => bar.end >= start && bar.start <= end)
        .sort((a, b) => a.start - b.start),
  };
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
  const { history, model, startTime } = session.timeline;
  const findings = session.analysis?.findings ?? [];
  const lane = (kind: LaneKind, title: string, toBar: Parameters<typeof ofSpans>[3]): LaneView[] => {
    const found = history.lanes.get(`${kind} `);
    return found ? [ofSpans(session, found, title, toBar)] : [];
  };
  const thing = (kind: 'camera' | 'hint') => (span: Span) => ({
    color: session.color(kind, span.label),
    onDoubleClick: () => session.select({ kind, name: span.label }),
  });
  const findingBar = (finding: Finding): Bar => ({
    label: finding.rule,
    start: finding.start,
    end: finding.end,
    color: token(finding.severity),
    quiet: finding.severity === 'info',
    onClick: () => showFinding(session, finding, false),
  });
  const pin = (time: number, label: string, color: string): Bar => ({
    label,
    start: time,
    end: time,
    color,
    onClick: () => session.move((playhead) => playhead.seekTime(time)),
  });
  const marks = (): Bar[] =>
    [...model.marks.values()].map((mark) => ({
      ...pin(mark.time, mark.text || 'bookmark', token('accent')),
      onDoubleClick: () => editBookmark(session, mark),
    }));
  const edits = (): Bar[] =>
    model.edits.map(({ time = startTime, path, value }) =>
      pin(time, typeof value === 'object' ? path : `${path} = ${value}`, token('edit')),
    );
  const ofKind = (wanted: LaneKind): Lane[] =>
    [...history.lanes.values()].filter(({ kind }) => kind === wanted).slice(0, MAX_LANES_OF_A_KIND);

  return [
    ofBars('findings', 'Findings', () => findings.map(findingBar)),
    ...lane('trouble', 'Bad frames', () => ({ color: token('error') })),
    ...lane('camera', 'Camera', thing('camera')),
    ...lane('hint', 'Hint', thing('hint')),
    ...ofKind('sight').map((sight) => ofSpans(session, sight, `Target ${sight.name}`.trim(), sightBar)),
    ...(model.marks.size > 0 ? [ofBars('marks', 'Bookmarks', marks)] : []),
    ...(model.edits.length > 0 ? [ofBars('edits', 'Edits', edits)] : []),
    ...ofKind('state').map((state) =>
      ofSpans(session, state, state.name, ({ label }) => ({ color: session.color('state', label), quiet: true })),
    ),
  ];
}
