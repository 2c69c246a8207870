import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../protocol/errors';
import { DIST } from '../paths';
import type { Answer } from './check-thread';
import type { Tasks } from './tasks';

export interface PoolOptions {
  /** By default, one for each core. */
  threads?: number;
  /** The folder of the built package. */
  dist?: string;
  signal?: AbortSignal;
}

/** Each thread may be so many files ahead of the oldest that is not done. More would only fill memory with results. */
const AHEAD_PER_THREAD = 8;

/**
 * Does a task for each order, in threads. The outcomes come in the order given, so nothing depends on which thread was
 * quicker. An order that fails, even by ending its thread, costs no other.
 */
export async function* inThreads<Task extends keyof Tasks>(
  task: Task,
  orders: Parameters<Tasks[Task]>[0][],
  { threads = availableParallelism(), dist = DIST, signal }: PoolOptions,
): AsyncGenerator<PromiseSettledResult<Awaited<ReturnType<Tasks[Task]>>>> {
  type Outcome = PromiseSettledResult<Awaited<ReturnType<Tasks[Task]>>>;
  const workers = new Set<Worker>();
  const idle: Worker[] = [];
  const started: Promise<Outcome>[] = [];
  let [next, busy, isOver] = [0, 0, false];

  async function perform(order: unknown): Promise<Outcome> {
    const worker = idle.pop() ?? new Worker(join(dist, 'main', 'check-thread.cjs')).on('error', () => {});
    workers.add(worker);
    try {
      worker.postMessage({ task, order });
      const [answer] = (await once(worker, 'message', { signal })) as [Answer];
      idle.push(worker);
      if ('result' in answer) return { status: 'fulfilled', value: answer.result as never };
      throw answer.isBadInput ? new InputError(answer.message, answer.flagAdvice) : new Error(answer.message);
    } catch (reason) {
      return { status: 'rejected', reason };
    } finally {
      busy--;
      startMore();
    }
  }

  function startMore(): void {
    const hasRoom = (): boolean => busy < threads && started.length < AHEAD_PER_THREAD * threads;
    while (next < orders.length && hasRoom() && !isOver && !signal?.aborted) {
      busy++;
      started.push(perform(orders[next++]));
    }
  }

  try {
    for (startMore(); started.length > 0; startMore()) yield await (started.shift() as Promise<Outcome>);
    signal?.throwIfAborted();
  } finally {
    isOver = true;
    await Promise.all([...workers].map((worker) => worker.terminate()));
  }
}
