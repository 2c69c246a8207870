import { columnsOf, drawColumns } from '../../kit/charts/columns';
import { drawCursor } from '../../kit/charts/cursor';
import type { Bar } from '../../kit/charts/lane';
import { type Area, ticks, xOf } from '../../kit/charts/scale';
import { frameTimeKey } from '../../kit/series/frame-time';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { fixed, timeOrigin } from '../../kit/ui/format';
import type { LaneView } from './lanes';

export const LANE_HEIGHT = 17;
export const RULER_HEIGHT = 18;
export const FRAME_TIMES_HEIGHT = 26;
export const RIGHT_MARGIN = 10;
export const GESTURES = { right: RIGHT_MARGIN, plainWheelZooms: true };
/** The least width of a bar, so that one frame can be seen and hit at any zoom. */
export const PIN_WIDTH = 3;

type Context = CanvasRenderingContext2D;

/** The ruler and the frame times, which stay in place while the lanes scroll. */
export function drawHead(context: Context, session: Session, width: number, height: number): void {
  const area: Area = { left: 0, top: 0, width: width - RIGHT_MARGIN, height };
  const { view } = session.playhead;
  const origin = timeOrigin(session.timeline.startTime);
  const { values, decimals } = ticks([view.start - origin, view.end - origin], width / 90);
  for (const value of values) {
    const x = Math.round(xOf(value + origin, view, area));
    context.fillStyle = token('line-strong');
    context.fillRect(x, 3, 1, RULER_HEIGHT - 3);
    context.fillStyle = token('text-dim');
    const label = `${fixed(value, decimals)} s`;
    if (x + 4 + context.measureText(label).width < width) context.fillText(label, x + 4, RULER_HEIGHT / 2 + 1);
  }
  drawFrameTimes(context, session, { ...area, top: RULER_HEIGHT + 1, height: FRAME_TIMES_HEIGHT - 3 });
  drawCursor(context, session, area);
}

/** The usual frame reaches a third of the height. One that took twice as long stands out in colour. */
function drawFrameTimes(context: Context, session: Session, area: Area): void {
  const columns = columnsOf(session.timeline, frameTimeKey(session), session.playhead.view, area.width);
  const known = columns.filter((value) => value > 0).sort();
  if (known.length === 0) return;
  const usual = known[known.length >> 1];
  context.fillStyle = token('line-strong');
  drawColumns(context, columns, [0, usual * 3], area);
  context.fillStyle = token('warning');
  drawColumns(
    context,
    columns.map((value) => (value >= usual * 1.9 ? value : 0)),
    [0, usual * 3],
    area,
  );
}

export function drawLanes(context: Context, session: Session, lanes: LaneView[], width: number, height: number): void {
  const area: Area = { left: 0, top: 0, width: width - RIGHT_MARGIN, height };
  const { view } = session.playhead;
  context.beginPath();
  context.rect(0, 0, area.width, height);
  context.clip();
  for (const [row, lane] of lanes.entries()) {
    const top = row * LANE_HEIGHT;
    context.fillStyle = `${token('ground')}99`;
    context.fillRect(0, top + 1, area.width, LANE_HEIGHT - 2);
    const drawn: { bar: Bar; from: number; to: number }[] = [];
    for (const bar of lane.bars(view.start, view.end, (view.end - view.start) / area.width)) {
      const from = Math.max(0, Math.round(xOf(bar.start, view, area)));
      const to = Math.min(area.width, Math.round(xOf(bar.end, view, area)));
      const last = drawn.at(-1);
      // Of the bars that share a pixel one is drawn, and a quiet one gives way.
      if (last?.from === from && last.to === to && (bar.quiet || !last.bar.quiet)) continue;
      drawn.push({ bar, from, to });
    }
    for (const { bar, from, to } of drawn) {
      context.fillStyle = bar.color + (bar.quiet ? '30' : '5c');
      context.fillRect(from, top + 1, to - from, LANE_HEIGHT - 2);
      if (bar.busy) drawStripes(context, bar, from, to, top);
    }
    for (const [i, { bar, from, to }] of drawn.entries()) {
      const isPin = to - from < PIN_WIDTH * 2;
      context.fillStyle = bar.color + (bar.quiet ? '99' : '');
      context.fillRect(
        Math.min(from, area.width - PIN_WIDTH),
        top + 1,
        isPin && !bar.quiet ? PIN_WIDTH : 1.5,
        LANE_HEIGHT - 2,
      );
      const next = drawn[i + 1]?.from ?? area.width;
      // A mark or a finding may spill its label into the empty lane after it.
      drawLabel(context, bar, from + 6, (bar.onClick ? next : Math.min(to, next)) - 3, top + LANE_HEIGHT / 2 + 0.5);
    }
  }
}

/** Along its top and bottom, which leaves its label readable. */
function drawStripes(context: Context, { color }: Bar, from: number, to: number, top: number): void {
  context.fillStyle = color;
  for (let x = from; x + 2 <= to; x += 4) {
    context.fillRect(x, top + 1, 2, 3);
    context.fillRect(x + 2, top + LANE_HEIGHT - 4, Math.min(2, to - x - 2), 3);
  }
}

function drawLabel(context: Context, { label, quiet }: Bar, from: number, to: number, y: number): void {
  if (to - from < 22) return;
  const fits = Math.floor((label.length * (to - from)) / context.measureText(label).width);
  context.fillStyle = token(quiet ? 'text-dim' : 'text');
  context.fillText(fits >= label.length ? label : `${label.slice(0, Math.max(1, fits - 2))}…`, from, y);
}
