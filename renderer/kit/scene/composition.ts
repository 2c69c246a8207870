import type { CSSProperties } from 'react';
import { clamp } from '../../../core/math/scalar';
import type { Rect } from '../../../protocol/frame';
import { token } from '../ui/colors';

/** Title safe, as broadcast and console makers ask for it. */
const SAFE_FRAME = 0.9;

export function paintComposition(context: CanvasRenderingContext2D, width: number, height: number): void {
  Object.assign(context, { strokeStyle: token('cursor'), globalAlpha: 0.16, lineWidth: 1 });
  context.beginPath();
  for (const third of [1 / 3, 2 / 3]) {
    const [x, y] = [Math.floor(width * third) + 0.5, Math.floor(height * third) + 0.5];
    context.moveTo(x, 0);
    context.lineTo(x, height);
    context.moveTo(0, y);
    context.lineTo(width, y);
  }
  context.stroke();
  const margin = (1 - SAFE_FRAME) / 2;
  context.setLineDash([3, 3]);
  context.globalAlpha = 0.26;
  outline(context, [margin, margin, SAFE_FRAME, SAFE_FRAME], width, height);
  context.setLineDash([]);
}

export function outline(context: CanvasRenderingContext2D, [x, y, w, h]: Rect, width: number, height: number): void {
  context.strokeRect(
    Math.floor(x * width) + 0.5,
    Math.floor(y * height) + 0.5,
    Math.round(w * width),
    Math.round(h * height),
  );
}

/** For a picture through a lens, within what can be laid out. */
export function aspectStyle(aspect: number): CSSProperties {
  return { '--aspect': clamp(aspect, 1 / 4, 8) } as CSSProperties;
}
