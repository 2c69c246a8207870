import type { Span } from '../../../core/timeline/page';
import type { Session } from '../session/session';

/** A bar of a lane of the timeline. One whose start is its end is drawn as a pin. */
export interface Bar extends Span {
  color: string;
  /** Drawn faintly: all is well. */
  quiet?: boolean;
  /** It stands for many spans, each too short to draw at this zoom. */
  busy?: boolean;
  onClick?(): void;
  onDoubleClick?(): void;
}

export interface MarkerLane {
  title: string;
  bars: Bar[];
}

/** A click on it moves the cursor there. */
export function pinAt(session: Session, time: number, label: string, color: string): Bar {
  return { label, start: time, end: time, color, onClick: () => session.move((playhead) => playhead.seekTime(time)) };
}
