import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { AnalysisConfig } from '../../core/analysis/config';
import type { DecodedChunk } from '../../core/recording/read';
import { InputError } from '../../protocol/errors';

export interface DecodeOrder {
  path: string;
  /** Only what these rules read is decoded. */
  config: AnalysisConfig;
}

/** The thread answers each message with one of these. One with no chunks is the last. */
export type DecodeAnswer = { chunks: DecodedChunk[] } | { badInput: string };

/** Enough that neither thread waits for the other. */
const ANSWERS_AHEAD = 4;

/** `script` is the thread's entry. */
export async function* decodeInThread(script: string, workerData: DecodeOrder): AsyncGenerator<DecodedChunk> {
  const worker = new Worker(script, { workerData });
  try {
    for (let i = 0; i < ANSWERS_AHEAD; i++) worker.postMessage('more');
    for await (const [answer] of on(worker, 'message') as AsyncIterable<[DecodeAnswer]>) {
      if ('badInput' in answer) throw new InputError(answer.badInput);
      if (answer.chunks.length === 0) return;
      worker.postMessage('more');
      yield* answer.chunks;
    }
  } finally {
    await worker.terminate();
  }
}
