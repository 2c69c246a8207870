import { seriesKey } from '../../../core/timeline/series';
import type { Session } from '../session/session';

/** The real time between frames where the run has it, and otherwise the step that the game was given. */
export function frameTimeKey({ timeline }: Session): string {
  const real = seriesKey('frame', '', 'wallDt');
  return timeline.seriesKeys.has(real) ? real : seriesKey('frame', '', 'dt');
}
