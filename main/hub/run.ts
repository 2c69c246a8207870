import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Chunk } from '../../core/recording/format';
import type { RunInfo } from '../../core/viewer-protocol';
import type { MarkMessage } from '../../protocol/messages';
import type { ChunkStore } from './chunk-store';

/**
 * One run of a game, live or from a file. It emits `data` when there is more to send to viewers, and `change` when
 * its `info` is different.
 */
export abstract class Run extends EventEmitter {
  readonly id = randomUUID();
  readonly startedAt = Date.now();
  abstract readonly store: ChunkStore;
  /** More of the past is still being read. */
  loading = false;
  /** How many viewers are reading it. */
  readers = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** What has come since the last finished chunk. */
  unfinished(): Chunk | undefined {
    return undefined;
  }

  abstract info(): RunInfo;
  abstract addMark(mark: MarkMessage): Promise<void>;
  /** Makes sure that its file holds all that it can, and gives that file's path. */
  abstract settle(): string | undefined;
  abstract dispose(): void;
}
