import { Block } from '../../core/block/block';
import { BlockBuilder } from '../../core/block/builder';
import { InputError, overLimit } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { Skip } from './skips';

/** Seven minutes at 240 Hz, or one of a very heavy game. */
const MAX_FRAMES = 100_000;
const MAX_BYTES = 512 * 2 ** 20;

/**
 * The frames of one replay, as batches or as JSON. They become blocks on the run's clock, with numbers rounded as the
 * recording's are, so that the two can be compared to the last bit.
 */
export class ReplayedFrames {
  endTime = Number.NEGATIVE_INFINITY;
  private readonly blocks: Block[] = [];
  private open = new BlockBuilder();
  private readonly total = { frames: 0, bytes: 0, slices: 0 };
  private failure: InputError | undefined;

  /** `offset` is the run's time less the game's. */
  constructor(private readonly offset: number) {}

  add(replayed: Block | Frame | Skip): void {
    if (this.failure) return;
    if ('isLoss' in replayed) this.failure = new InputError(`the replay failed: ${replayed.text}`);
    else if (!(replayed instanceof Block)) this.addFrame(replayed);
    else if (this.offset !== 0) for (const frame of replayed.frames()) this.addFrame(frame);
    else {
      this.closeOpen();
      this.keep(replayed);
    }
  }

  /** Those that came since the last slice. It throws if any were lost. */
  takeSlice(): Block[] {
    this.closeOpen();
    if (++this.total.slices > MAX_FRAMES) throw overLimit('frames in a replay', MAX_FRAMES);
    if (this.failure) throw this.failure;
    return this.blocks.splice(0);
  }

  private addFrame(frame: Frame): void {
    this.open.addFrame({ ...frame, time: frame.time + this.offset });
    if (this.open.full) this.closeOpen();
  }

  private closeOpen(): void {
    if (this.open.frameCount === 0) return;
    this.keep(this.open.build());
    this.open = new BlockBuilder();
  }

  private keep(block: Block): void {
    const { total } = this;
    total.frames += block.frameCount;
    total.bytes += block.rows.reduce((sum, { numbers }) => sum + numbers.byteLength, 0);
    if (total.bytes > MAX_BYTES) this.failure ??= overLimit('MiB in a replay', MAX_BYTES / 2 ** 20);
    if (total.frames > MAX_FRAMES) this.failure ??= overLimit('frames in a replay', MAX_FRAMES);
    if (this.failure || block.frameCount === 0) return;
    this.blocks.push(block);
    this.endTime = block.time(block.frameCount - 1);
  }
}
