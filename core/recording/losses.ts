import type { IncompleteMessage } from '../../protocol/messages';
import { FRAME_TABLE } from '../../protocol/tables';
import type { Block } from '../block/block';
import { BlockBuilder } from '../block/builder';
import { decodeBlock, encodeBlock } from '../block/codec';
import type { Loss, PlacedChunk } from './scan';

/** Further damage is told of as one, from there to the end. */
const MAX_LISTED_DAMAGE = 20;

/**
 * Turns each loss into a note, in a chunk of its own, and writes the number of frames that it cost into the first frame
 * after it, as `dropped`. So no reader has to guess from frame numbers, which a game may skip as it likes.
 */
export async function* notingLosses(scanned: AsyncIterable<PlacedChunk | Loss>): AsyncGenerator<PlacedChunk> {
  let before: Uint8Array | undefined;
  /** Those since the last frames, which wait to learn where frames go on. */
  const losses: Loss[] = [];
  let listed = 0;
  const lastFrames = (): Block | undefined => before && decodeBlock(before, () => false);
  function* noted(next?: Block): Generator<PlacedChunk> {
    const last = lastFrames();
    for (const loss of losses.splice(0)) {
      if ('damagedAt' in loss && ++listed > MAX_LISTED_DAMAGE) continue;
      const end = listed < MAX_LISTED_DAMAGE ? next?.time(0) : undefined;
      yield { notes: [JSON.stringify({ ...noteOn(loss), start: last?.time(last.frameCount - 1), end })] };
    }
  }
  for await (const found of scanned) {
    if (!('notes' in found)) losses.push(found);
    else if (found.block && losses.length > 0) {
      const block = decodeBlock(found.block);
      yield* noted(block);
      yield { notes: found.notes, block: withLoss(block, lastFrames()) };
    } else yield found;
    if ('notes' in found) before = found.block ?? before;
  }
  yield* noted();
}

function noteOn(loss: Loss): IncompleteMessage {
  if ('cutOff' in loss) return { type: 'incomplete', why: 'the recording was cut off', cutOff: true };
  return { type: 'incomplete', why: `the recording is damaged at byte ${loss.damagedAt.toLocaleString('en-US')}` };
}

function withLoss(block: Block, last: Block | undefined): Uint8Array {
  const lastNumber = last ? last.frameField(last.frameCount - 1, FRAME_TABLE.field.frame) : -1;
  const gap = Number(block.frameField(0, FRAME_TABLE.field.frame)) - Number(lastNumber) - 1;
  // Frames with no numbers cannot be counted, but the gap must still show.
  const missing = Number.isNaN(gap) && last ? 1 : gap;
  const builder = new BlockBuilder();
  for (let i = 0; i < block.frameCount; i++) builder.copyFrame(block, i, i === 0 ? missing : 0);
  return encodeBlock(builder.build());
}
