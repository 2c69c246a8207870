import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Job } from '../../core/viewer-protocol';

/** Viewers are told of progress in steps of this share. */
const PROGRESS_STEP = 0.02;

export type Work<T> = (onProgress: (fraction: number, label?: string) => void, signal: AbortSignal) => Promise<T>;

/** Work that takes a while, with progress, and that can be cancelled. It emits `change`. */
export class Jobs extends EventEmitter {
  private readonly running = new Map<Job, { abort: AbortController; ended: Promise<unknown> }>();

  get list(): Job[] {
    return [...this.running.keys()];
  }

  /** A job that was cancelled gives nothing. */
  async run<T>(label: string, work: Work<T>): Promise<T | undefined> {
    const job: Job = { id: randomUUID(), label, progress: 0 };
    const abort = new AbortController();
    const onProgress = (fraction: number, now = job.label): void => {
      if (fraction - job.progress < PROGRESS_STEP && now === job.label) return;
      Object.assign(job, { progress: fraction, label: now });
      this.emit('change');
    };
    const result = work(onProgress, abort.signal);
    this.running.set(job, { abort, ended: result.catch(() => {}) });
    this.emit('change');
    try {
      return await result;
    } catch (error) {
      if (abort.signal.aborted) return undefined;
      throw error;
    } finally {
      this.running.delete(job);
      this.emit('change');
    }
  }

  cancel(id: string): void {
    for (const [job, { abort }] of this.running) if (job.id === id) abort.abort();
  }

  /** Cancels them all. It resolves when they have cleared up. */
  async close(): Promise<void> {
    const all = [...this.running.values()];
    for (const { abort } of all) abort.abort();
    await Promise.all(all.map(({ ended }) => ended));
  }
}
