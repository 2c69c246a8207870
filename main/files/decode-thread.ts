import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { tablesToJudge } from '../../core/analysis/tables';
import { type DecodedChunk, decodeChunks, openRecording } from '../../core/recording/read';
import { InputError } from '../../protocol/errors';
import { loadCodecs } from './codecs';
import type { DecodeAnswer, DecodeOrder } from './decode-in-thread';
import { diskFile } from './disk-file';

/** The entry of the thread that `decodeInThread` starts. */

const CHUNKS_AN_ANSWER = 16;

async function answer(port: MessagePort, { path, config }: DecodeOrder): Promise<void> {
  const asked = on(port, 'message');
  const send = async (chunks: DecodedChunk[]): Promise<void> => {
    const buffers = chunks.flatMap(
      ({ frames }) => frames?.rows.map(({ numbers }) => numbers.buffer as ArrayBuffer) ?? [],
    );
    await asked.next();
    port.postMessage({ chunks } satisfies DecodeAnswer, [...new Set(buffers)]);
  };
  const recording = await openRecording(await diskFile(path), await loadCodecs());
  const ready: DecodedChunk[] = [];
  for await (const chunk of decodeChunks(recording.chunks(), tablesToJudge(config))) {
    if (ready.push(chunk) === CHUNKS_AN_ANSWER) await send(ready.splice(0));
  }
  if (ready.length > 0) await send(ready);
  await send([]);
}

answer(parentPort as MessagePort, workerData).catch((error) => {
  if (!(error instanceof InputError)) throw error;
  parentPort?.postMessage({ badInput: error.message } satisfies DecodeAnswer);
});
