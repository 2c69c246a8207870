import type { Session } from '../session/session';
import { token } from '../ui/colors';
import { type Area, xOf } from './scale';

/** The marked range, the selected finding and the cursor, as every chart over time shows them. */
export function drawCursor(context: CanvasRenderingContext2D, session: Session, area: Area): void {
  const { view, selection, time } = session.playhead;
  const band = (start: number, end: number, color: string): void => {
    const from = Math.max(area.left, xOf(start, view, area));
    const to = Math.min(area.left + area.width, xOf(end, view, area));
    context.fillStyle = color;
    if (to >= from) context.fillRect(from, area.top, Math.max(2, to - from), area.height);
  };
  if (selection) band(selection.start, selection.end, token('accent-wash'));
  const finding = session.analysis?.findings.find(({ id }) => session.isSelected('finding', id));
  if (finding) band(finding.start, finding.end, `${token(finding.severity)}26`);
  if (time < view.start || time > view.end) return;
  context.fillStyle = token('cursor');
  context.fillRect(Math.min(Math.round(xOf(time, view, area)), area.left + area.width - 1), area.top, 1, area.height);
}
