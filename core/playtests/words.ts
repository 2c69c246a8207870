import type { Vec3 } from '../../protocol/frame';
import type { Space } from '../../protocol/space';
import { figure } from '../analysis/words/units';

export const gameName = (game: string | undefined): string => game ?? 'Files that name no game';

export function lengthText(meters: number, { flat, unitsPerMeter }: Space): string {
  return flat ? `${figure(meters * unitsPerMeter)} px` : `${figure(meters)} m`;
}

export function timeText(seconds: number): string {
  if (seconds < 120) return `${figure(Number(seconds.toFixed(2)))} s`;
  return seconds < 7200 ? `${figure(seconds / 60)} min` : `${figure(seconds / 3600)} h`;
}

/** In the game's own space. */
export function positionText(position: Vec3, { flat, unitsPerMeter }: Space): string {
  const parts = position.slice(0, flat ? 2 : 3).map((part) => Number(part.toFixed(unitsPerMeter < 10 ? 1 : 0)));
  return `(${parts.join(', ')})`;
}
