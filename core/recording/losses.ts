import { FRAME_TABLE } from '../../protocol/tables';
import { BlockBuilder } from '../block/builder';
import { decodeBlock, encodeBlock } from '../block/codec';
import type { ScannedChunk } from './scan';

/**
 * Writes the number of frames that damage cost into the first frame after it, as `dropped`. That chunk is then the
 * one that is `afterDamage`. So no reader has to guess from frame numbers, which a game may skip as it likes.
 */
export async function* countingLosses(chunks: AsyncIterable<ScannedChunk>): AsyncGenerator<ScannedChunk> {
  let before: Uint8Array | undefined;
  let lost = false;
  for await (const chunk of chunks) {
    const { block } = chunk;
    lost ||= chunk.afterDamage;
    yield block && lost ? { ...chunk, block: withLoss(block, before), afterDamage: true } : chunk;
    if (!block) continue;
    before = block;
    lost = false;
  }
}

function withLoss(bytes: Uint8Array, before: Uint8Array | undefined): Uint8Array {
  const block = decodeBlock(bytes);
  const last = before && decodeBlock(before, () => false);
  const lastNumber = last ? last.frameField(last.frameCount - 1, FRAME_TABLE.field.frame) : -1;
  const gap = Number(block.frameField(0, FRAME_TABLE.field.frame)) - Number(lastNumber) - 1;
  // Frames with no numbers cannot be counted, but the gap must still show.
  const missing = Number.isNaN(gap) && last ? 1 : gap;
  const builder = new BlockBuilder();
  for (let i = 0; i < block.frameCount; i++) builder.copyFrame(block, i, i === 0 ? missing : 0);
  return encodeBlock(builder.build());
}
