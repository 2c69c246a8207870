import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../protocol/errors';
import { type Converted, convertFile } from './convert';

/** The entry of the thread that `convertInThread` starts. Any message to it cancels the work. */

export type ThreadMessage = { progress: number } | { done: Converted } | { error: string };

const post = (message: ThreadMessage): void => parentPort?.postMessage(message);
const abort = new AbortController();
parentPort?.on('message', () => abort.abort());

convertFile(workerData, (progress) => post({ progress }), abort.signal).then(
  (done) => post({ done }),
  (error) => post({ error: messageOf(error) }),
);
