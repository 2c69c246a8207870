import type { ArrangedZone } from '../../../core/profile/zones';
import { ticks } from '../../kit/charts/scale';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { fixed } from '../../kit/ui/format';

const ROW_HEIGHT = 18;
const RULER_HEIGHT = 18;

/** The part of a frame that is on screen, in milliseconds. */
export interface Shown {
  low: number;
  span: number;
}

export const endOf = ({ start, duration }: ArrangedZone): number => start + duration;
export const depthAt = (y: number): number => Math.floor((y - RULER_HEIGHT) / ROW_HEIGHT);

export function paintFlames(
  session: Session,
  zones: readonly ArrangedZone[],
  { low, span }: Shown,
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
): void {
  const xOf = (milliseconds: number): number => ((milliseconds - low) / span) * width;
  const { values, decimals } = ticks([low, low + span], width / 80);
  for (const value of values) {
    context.fillStyle = token('line');
    context.fillRect(Math.round(xOf(value)), 0, 1, height);
    context.fillStyle = token('text-dim');
    context.fillText(`${fixed(value, decimals)} ms`, xOf(value) + 4, RULER_HEIGHT / 2);
  }
  for (const zone of zones) {
    const { name, start, duration, depth } = zone;
    const from = Math.max(0, xOf(start));
    const to = Math.min(width, xOf(endOf(zone)));
    if (!(to >= from)) continue;
    const top = RULER_HEIGHT + depth * ROW_HEIGHT;
    const isSelected = session.isSelected('zone', name);
    context.fillStyle = session.color('zone', name) + (isSelected ? '' : '70');
    context.fillRect(from, top, Math.max(1, to - from - 1), ROW_HEIGHT - 1);
    const over = duration > (session.budgetOf(name) ?? Number.POSITIVE_INFINITY);
    const label = [`${name} ${fixed(duration, 3)} ms${over ? ', over budget' : ''}`, name].find(
      (text) => context.measureText(text).width + 8 < to - from,
    );
    context.fillStyle = token(isSelected ? 'ground' : 'text');
    if (label) context.fillText(label, from + 4, top + ROW_HEIGHT / 2);
  }
}
