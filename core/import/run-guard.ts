import { InputError, overLimit } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import type { LogMessage } from '../../protocol/messages';
import { Level } from './level-state';

/** Checks what no single message shows: that time never goes back, and the limits on a whole run. */
export class RunGuard {
  private time = Number.NEGATIVE_INFINITY;
  private readonly series = new Set<string>();
  private readonly level = new Level();

  check(message: LogMessage): void {
    if (message.type === 'mesh') {
      this.level.apply(message);
      if (this.level.triangles > LIMITS.triangles) throw overLimit('triangles', LIMITS.triangles);
    } else if (message.type === 'frame') {
      if (message.time < this.time) {
        throw new InputError(
          `time goes back from ${this.time} to ${message.time} s: sort the file by time, or split it into one file a run`,
        );
      }
      this.time = message.time;
      for (const name in message.values) this.series.add(name);
      if (this.series.size > LIMITS.series) throw overLimit('series', LIMITS.series);
    }
  }
}
