import { parentPort } from 'node:worker_threads';
import { InputError, messageOf } from '../../protocol/errors';
import { TASKS, type Tasks } from './tasks';

/** The entry of each thread of a `Pool`. It answers every task with one message. */

export type Answer = { result: unknown } | { message: string; isBadInput: boolean; flagAdvice?: string };

const answer = (message: Answer): void => parentPort?.postMessage(message);

parentPort?.on('message', ({ task, order }: { task: keyof Tasks; order: never }) =>
  TASKS[task](order).then(
    (result) => answer({ result }),
    (error) =>
      answer({ message: messageOf(error), isBadInput: error instanceof InputError, flagAdvice: error?.flagAdvice }),
  ),
);
