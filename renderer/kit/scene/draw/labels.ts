import type { Rect } from '../../../../protocol/frame';
import { token } from '../../ui/colors';
import type { Pixel, Projection } from './projection';

export interface Label {
  pixel: Pixel;
  text: string;
  color: string;
  rank: number;
  clearance: number;
  alpha: number;
}

/** More than this many cannot be read, and trying them all would cost more than the rest of the picture. */
const MAX_TRIED = 120;
const MAX_LETTERS = 48;
const HEIGHT = 16;
const PADDING = 4;

function plate(context: CanvasRenderingContext2D, [x, y, width, height]: Rect): void {
  context.fillStyle = `${token('ground')}c4`;
  context.beginPath();
  context.roundRect(x, y, width, height, 3);
  context.fill();
}

function overlap(a: Rect, b: Rect): boolean {
  return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
}

/** Each label takes the first free place around its point. One that finds none is left out. */
export function paintLabels(context: CanvasRenderingContext2D, labels: Label[], view: Projection): void {
  const taken: Rect[] = [];
  for (const { pixel, text, color, clearance, alpha } of labels.sort((a, b) => b.rank - a.rank).slice(0, MAX_TRIED)) {
    const shown = text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
    const width = context.measureText(shown).width + 2 * PADDING;
    const [x, y] = pixel;
    const place = [
      [x + clearance, y - HEIGHT - clearance / 2],
      [x - clearance - width, y - HEIGHT - clearance / 2],
      [x + clearance, y + clearance / 2],
      [x - clearance - width, y + clearance / 2],
    ]
      .map(([left, top]): Rect => [Math.round(left), Math.round(top), width, HEIGHT])
      .find(
        (rect) =>
          view.contains([rect[0], rect[1]]) &&
          view.contains([rect[0] + width, rect[1] + HEIGHT]) &&
          !taken.some((other) => overlap(rect, other)),
      );
    if (!place) continue;
    taken.push(place);
    context.globalAlpha = alpha;
    plate(context, place);
    context.fillStyle = color;
    context.fillText(shown, place[0] + PADDING, place[1] + HEIGHT / 2 + 0.5);
  }
}

export function paintLegend(
  context: CanvasRenderingContext2D,
  viewHeight: number,
  title: string,
  colors: string[],
  least: string,
  greatest: string,
): void {
  const [left, y, barWidth] = [8, viewHeight - 18, 60];
  const lead = `${title}  ${least}`;
  const barX = Math.round(left + 12 + context.measureText(lead).width);
  plate(context, [left, y - 10, barX + barWidth + context.measureText(greatest).width + 12 - left, 20]);
  context.fillStyle = token('text-dim');
  context.fillText(lead, left + 6, y + 0.5);
  context.fillText(greatest, barX + barWidth + 6, y + 0.5);
  for (const [i, color] of colors.entries()) {
    context.fillStyle = color;
    context.fillRect(barX + (i * barWidth) / colors.length, y - 2, barWidth / colors.length, 5);
  }
}
