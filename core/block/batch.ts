import { readBatch } from '../../protocol/batch';
import type { Frame } from '../../protocol/frame';
import type { Block } from './block';
import { BlockBuilder } from './builder';

export function batchToBlock(bytes: Uint8Array): Block {
  const builder = new BlockBuilder();
  readBatch(bytes, builder);
  return builder.build();
}

export function decodeBatch(bytes: Uint8Array): Frame[] {
  return batchToBlock(bytes).frames();
}
