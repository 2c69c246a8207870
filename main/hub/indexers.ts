import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { PassAnswer, PassCall } from '../../core/index/passes';

/** Where a hub's runs are indexed and judged. Calls are answered in order. */
export interface Indexers {
  call(call: PassCall): Promise<PassAnswer>;
  close(): void;
}

/** The rules make many short-lived objects, and are a fifth quicker with this much room for them. */
const YOUNG_GENERATION_MB = 96;

/** One thread for all runs, started when it is first needed. `script` is its entry. */
export function indexersInThread(script: string): Indexers {
  const waiting: ((answer: PassAnswer | string) => void)[] = [];
  let worker: Worker | undefined;
  let failure: string | undefined;
  const fail = (reason: string): void => {
    failure = reason;
    for (const settle of waiting.splice(0)) settle(reason);
  };
  const start = (): Worker =>
    new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB } })
      .on('message', (answer) => waiting.shift()?.(answer))
      .on('error', ({ message }) => fail(message));
  return {
    call: (call) =>
      new Promise((resolve, reject) => {
        if (failure) throw new Error(failure);
        worker ??= start();
        worker.postMessage(call);
        waiting.push((answer) => (typeof answer === 'string' ? reject(new Error(answer)) : resolve(answer)));
      }),
    close() {
      fail('the hub has closed');
      void worker?.terminate();
    },
  };
}

/** For a hub that runs from source, which has no entry for a thread. */
export function indexersInline(): Indexers {
  const passes = import('../../core/index/passes').then(({ createPasses }) => createPasses());
  return { call: async (call) => (await setImmediate(await passes))(call), close() {} };
}
