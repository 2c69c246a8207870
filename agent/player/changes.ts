import type { ReplayJob } from '../../protocol/tape/job';
import { reasonOf } from '../batch-writer';
import type { Workings } from '../scope';

/** Above the id of any edit on a tape. */
const FIRST_EDIT_ID = 1e9;

/** The values that a replay tries in place of the recorded ones. Each is set as soon as the game offers it. */
export class Changes {
  /** By path: the tunable that has been set. A game may offer the same path again for a new object. */
  private readonly applied = new Map<string, unknown>();
  private readonly from: number;
  private nextId = FIRST_EDIT_ID;

  constructor(private readonly job: Pick<ReplayJob, 'values' | 'from'>) {
    this.from = job.from ?? 0;
  }

  apply({ tunables, recorder }: Workings): void {
    if (recorder.clock.time < this.from) return;
    for (const [path, value] of Object.entries(this.job.values)) {
      const tunable = tunables.byPath.get(path);
      if (!tunable || this.applied.get(path) === tunable) continue;
      try {
        tunables.check({ [path]: value });
      } catch (error) {
        throw new Error(`"${path}" cannot be set: ${reasonOf(error)}`);
      }
      this.applied.set(path, tunable);
      tunables.edit(this.nextId++, path, value);
    }
  }

  /** Whether an order on the tape is an edit that would undo one of them. */
  overrides(order: string, time: number): boolean {
    const { type, path } = JSON.parse(order);
    return type === 'edit' && time >= this.from && Object.hasOwn(this.job.values, path);
  }

  /** It throws if a value was never tried, since the take would then prove nothing of it. */
  finish(workings: Workings | undefined): void {
    const missing = Object.keys(this.job.values).filter((path) => !this.applied.has(path));
    if (missing.length === 0 || !workings?.recorder.frame) return;
    const offered = [...workings.tunables.byPath.keys()].slice(0, 20).join(', ') || 'none';
    throw new Error(`the game has no tunable ${missing.map((path) => `"${path}"`).join(' or ')}. It has ${offered}`);
  }
}
