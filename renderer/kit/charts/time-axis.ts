import type { Session } from '../session/session';
import { token } from '../ui/colors';
import { fixed, timeOrigin } from '../ui/format';
import { TICK_FONT_SIZE, X_TICK_SPACING } from './axes';
import { type Area, type Domain, ticks, xOf } from './scale';

/** Relative to now while live, so that the axis stands still. */
function timeDomain({ playhead, timeline }: Session): Domain {
  const { start, end } = playhead.view;
  if (playhead.mode === 'live' && start > timeline.startTime) return [Number((start - end).toFixed(6)), 0];
  const origin = timeOrigin(timeline.startTime);
  return [start - origin, end - origin];
}

/** Its line, labels and grid. It changes with every step of a zoom or a pan, which is too often for recharts. */
export function drawTimeAxis(context: CanvasRenderingContext2D, session: Session, area: Area): void {
  const [start, end] = timeDomain(session);
  const { values, decimals } = ticks([start, end], area.width / X_TICK_SPACING);
  const bottom = Math.round(area.top + area.height);
  context.save();
  context.font = `${TICK_FONT_SIZE}px ${token('font')}`;
  context.textAlign = 'center';
  for (const value of values) {
    const x = Math.round(xOf(value, { start, end }, area));
    context.fillStyle = token('line');
    context.fillRect(x, area.top, 1, area.height);
    context.fillStyle = token('text-dim');
    context.fillText(`${fixed(value, decimals)} s`, x, bottom + TICK_FONT_SIZE);
  }
  context.fillStyle = token('line-strong');
  context.fillRect(area.left, bottom, area.width, 1);
  context.restore();
}
