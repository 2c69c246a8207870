import { parseSeriesKey, resolutionOf, seriesKey } from '../../../core/timeline/series';
import type { Session } from '../session/session';
import { paletteColor, token } from '../ui/colors';
import { drawBand, isBand } from './band';
import type { Painter } from './chart';
import { columnsOf, drawColumns, stack } from './columns';
import type { Area } from './scale';
import { xOf, yOf } from './scale';
import { SECOND_DASHES, secondTrace } from './second-trace';
import { drawTrace, LINE_WIDTH, traceOf } from './trace';

/** A plot of one series against another shows the frames nearest the cursor, up to this many. */
const MAX_PAIRS = 20_000;

export interface Line {
  key: string;
  color: string;
}

/** A series has the colour of its camera, target, zone or stage, unless another line of the plot has taken that. */
export function linesOf(session: Session, keys: string[]): Line[] {
  const taken = new Set<string>();
  return keys.map((key) => {
    const { kind, owner, quantity } = parseSeriesKey(key);
    let color = paletteColor(0);
    if (kind === 'stage') color = session.color(kind, quantity);
    else if (kind === 'camera' || kind === 'target' || kind === 'zone') color = session.color(kind, owner);
    for (let i = 0; taken.has(color) && i < keys.length; i++) color = paletteColor(i);
    taken.add(color);
    return { key, color };
  });
}

/** The stages of the camera at the cursor, in the order in which the run first had them. */
export function stageKeys({ camera, timeline }: Session): string[] {
  const keys = timeline.history.names('stage').map((stage) => seriesKey('stage', camera?.name ?? '', stage));
  return keys.filter((key) => timeline.seriesKeys.has(key));
}

export function paintLines(keys: string[]): Painter {
  return (context, session, area, fitAxis) => {
    const { view } = session.playhead;
    const lines = linesOf(session, keys).map((line) => ({
      ...line,
      trace: traceOf(session.timeline, line.key, view, area.width),
    }));
    const seconds = keys.map((key) => secondTrace(session, key, area.width));
    const traces = [...lines.map(({ trace }) => trace), ...seconds.filter((trace) => trace !== undefined)];
    const domain = fitAxis(
      'y',
      Math.min(...traces.map(({ least }) => least)),
      Math.max(...traces.map(({ greatest }) => greatest)),
      finestOf(keys),
    );
    if (traces.every(({ least, greatest }) => least > greatest)) sayEmpty(context, area);
    // Bands go under the lines, which they would hide.
    const bands = lines.filter(({ trace }) => isBand(trace, domain, area));
    for (const { color, trace } of bands) {
      context.fillStyle = color;
      drawBand(context, trace, view, domain, area);
    }
    for (const { color, trace } of lines.filter((line) => !bands.includes(line))) {
      context.strokeStyle = color;
      context.fillStyle = color;
      drawTrace(context, trace, view, domain, area);
    }
    context.setLineDash(SECOND_DASHES);
    for (const [i, trace] of seconds.entries()) {
      context.strokeStyle = keys.length === 1 ? token('second') : lines[i].color;
      context.fillStyle = context.strokeStyle;
      if (trace) drawTrace(context, trace, view, domain, area);
    }
    context.setLineDash([]);
  };
}

/** Where a pixel holds several frames, each layer has its greatest, so that no spike is lost. */
export function paintStack(keysOf: (session: Session) => string[]): Painter {
  return (context, session, area, fitAxis) => {
    const lines = linesOf(session, keysOf(session));
    const layers = lines.map(({ key }) => columnsOf(session.timeline, key, session.playhead.view, area.width).slice());
    const domain = fitAxis('y', 0, stack(layers), finestOf(keysOf(session)));
    for (let i = layers.length - 1; i >= 0; i--) {
      context.fillStyle = lines[i].color;
      drawColumns(context, layers[i], domain, area);
    }
  };
}

export function paintAgainst(against: string, keys: string[]): Painter {
  return (context, session, area, fitAxis) => {
    const { timeline, playhead } = session;
    const range = playhead.selection ?? playhead.view;
    const [from, to] = [timeline.indexAt(range.start), timeline.indexAt(range.end)];
    const first = Math.max(from, Math.min(playhead.index - MAX_PAIRS / 2, to - MAX_PAIRS));
    const last = Math.min(to, first + MAX_PAIRS);
    const xs = timeline.values(against, first, last);
    const lines = linesOf(session, keys).map((line) => ({ ...line, ys: timeline.values(line.key, first, last) }));
    const [start, end] = fitAxis('x', ...extremes([xs]), finestOf([against]));
    const domain = fitAxis('y', ...extremes(lines.map(({ ys }) => ys)), finestOf(keys));
    for (const { key, color, ys } of lines) {
      context.strokeStyle = color;
      context.fillStyle = color;
      const values = ys.map((y, i) => (Number.isNaN(xs[i]) ? Number.NaN : y));
      drawTrace(
        context,
        { times: xs, values, least: domain[0], greatest: domain[1], exact: false },
        { start, end },
        domain,
        area,
        LINE_WIDTH,
      );
      context.fillStyle = token('cursor');
      context.beginPath();
      context.arc(
        xOf(timeline.value(against, playhead.index), { start, end }, area),
        yOf(timeline.value(key, playhead.index), domain, area),
        3.5,
        0,
        2 * Math.PI,
      );
      context.fill();
    }
  };
}

function extremes(series: Float64Array[]): [least: number, greatest: number] {
  let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const values of series) {
    for (const value of values) {
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
  }
  return [least, greatest];
}

const finestOf = (keys: string[]): number => Math.min(1, ...keys.map(resolutionOf));

function sayEmpty(context: CanvasRenderingContext2D, { left, top, width, height }: Area): void {
  Object.assign(context, { fillStyle: token('text-dim'), textAlign: 'center' });
  context.fillText('No values in this range', left + width / 2, top + height / 2);
}
