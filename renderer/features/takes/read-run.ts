import type { Session } from '../../kit/session/session';
import type { TimelineReader } from '../../kit/session/timeline-reader';

/** It settles once the run has arrived. What comes later still reaches the session. */
export function readRun(session: Session, reader: TimelineReader, run: string): Promise<void> {
  return new Promise((resolve) => {
    reader.open(run, () => {
      if (reader.timeline.caughtUp) resolve();
      if (session.second?.timeline === reader.timeline) session.changed();
    });
  });
}
