import type { ReplayJob } from '../../protocol/tape/job';
import { reasonOf } from '../batch-writer';
import type { Workings } from '../workings';

/** Above the id of any edit on a tape. */
const FIRST_EDIT_ID = 1e9;

/** The values that a replay tries in place of the recorded ones. Each is set as soon as the game offers it, as a tuning file's is. */
export class Changes {
  /** By path: what the game made of the value. It keeps that for a new object under the same path. */
  private readonly applied = new Map<string, unknown>();
  private readonly from: number;
  private nextId = FIRST_EDIT_ID;
  private failure: Error | undefined;

  constructor(private readonly job: Pick<ReplayJob, 'values' | 'from'>) {
    this.from = job.from ?? 0;
  }

  /** The paths that do not have their values yet, or that the player has since changed in the game's own panel. It throws if one was refused. */
  due({ tunables, recorder }: Workings): string[] {
    if (this.failure) throw this.failure;
    if (recorder.clock.time < this.from) return [];
    const { applied } = this;
    return Object.keys(this.job.values).filter(
      (path) => tunables.byPath.has(path) && !(applied.has(path) && applied.get(path) === tunables.edits.get(path)),
    );
  }

  apply(workings: Workings): void {
    const { tunables } = workings;
    for (const path of this.failure ? [] : this.due(workings)) {
      const value = this.job.values[path];
      try {
        tunables.check({ [path]: value });
      } catch (error) {
        this.failure = new Error(`"${path}" cannot be set: ${reasonOf(error)}`);
      }
      tunables.edit({ id: this.nextId++, path, value });
      this.applied.set(path, tunables.edits.get(path));
    }
  }

  /** A game that connects anew has tunables of its own. */
  watch(workings: Workings): void {
    this.applied.clear();
    workings.tunables.onAdded = () => this.apply(workings);
  }

  /** Whether an order on the tape is an edit that would undo one of them. */
  overrides(order: string, time: number): boolean {
    const { type, path } = JSON.parse(order);
    return type === 'edit' && time >= this.from && Object.hasOwn(this.job.values, path);
  }

  /** It throws if a value was never tried, since the take would then prove nothing of it. */
  finish(workings: Workings | undefined): void {
    if (this.failure) throw this.failure;
    const missing = Object.keys(this.job.values).filter((path) => !this.applied.has(path));
    if (missing.length === 0 || !workings?.recorder.frame) return;
    const offered = [...workings.tunables.byPath.keys()].slice(0, 20).join(', ') || 'none';
    throw new Error(`the game has no tunable ${missing.map((path) => `"${path}"`).join(' or ')}. It has ${offered}`);
  }
}
