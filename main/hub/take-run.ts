import type { Block } from '../../core/block/block';
import { noteToJson, OpenChunk } from '../../core/recording/open-chunk';
import type { RunInfo } from '../../core/viewer-protocol';
import { InputError, overLimit } from '../../protocol/errors';
import type { Hello, ReplayRange } from '../../protocol/messages';
import { ChunkStore } from './chunk-store';
import type { GameConnection } from './game-connection';
import type { GameRun } from './game-run';
import { Run } from './run';

/** Seven minutes at 240 Hz, or one of a very heavy game. */
const MAX_FRAMES = 100_000;
const MAX_BYTES = 512 * 2 ** 20;

/** Has the game simulate a range again, a slice at a time. Only one replay of a game may be under way. */
export async function replay(connection: GameConnection, range: ReplayRange): Promise<Block[]> {
  const blocks: Block[] = [];
  let frames = 0;
  let bytes = 0;
  let slices = 0;
  const overLimits = (): InputError | undefined => {
    if (bytes > MAX_BYTES) return overLimit('MiB in a replay', MAX_BYTES / 2 ** 20);
    return Math.max(frames, slices) > MAX_FRAMES ? overLimit('frames in a replay', MAX_FRAMES) : undefined;
  };
  connection.onReplayed = (block) => {
    frames += block.frameCount;
    bytes += block.rows.reduce((sum, { numbers }) => sum + numbers.byteLength, 0);
    if (!overLimits()) blocks.push(block);
  };
  try {
    for (let more = true; more; slices++) {
      const answer = await connection.ask({ type: 'replay', range: slices === 0 ? range : undefined });
      if (answer.refused !== undefined) throw new InputError(`the replay failed: ${answer.refused}`);
      const problem = overLimits();
      if (problem) throw problem;
      more = answer.more === true;
    }
    return blocks;
  } finally {
    connection.onReplayed = undefined;
  }
}

/** The frames of one replay, in memory. It is in no list of runs: a viewer only reads its feed. */
export class TakeRun extends Run {
  readonly store: ChunkStore;
  private readonly hello: Hello;

  constructor(source: GameRun, blocks: Block[], from: number) {
    super();
    this.hello = source.hello;
    this.store = new ChunkStore(source.store.zstd);
    let open = new OpenChunk();
    open.addNote(noteToJson(this.hello));
    for (const block of blocks) {
      for (let i = 0; i < block.frameCount; i++) if (block.time(i) >= from) open.frames.copyFrame(block, i);
      if (!open.full) continue;
      this.store.addToMemory(open.close());
      open = new OpenChunk();
    }
    if (!open.empty) this.store.addToMemory(open.close());
  }

  info(): RunInfo {
    const { id, startedAt, hello, store } = this;
    const nothing = { capabilities: [], problems: [], warnings: [], connected: false, truncated: false };
    return { ...nothing, id, startedAt, name: hello.name, kind: 'game', chunks: store.count };
  }

  async addMark(): Promise<void> {
    throw new InputError('a replay keeps no bookmarks');
  }

  settle(): undefined {}

  dispose(): void {}
}
