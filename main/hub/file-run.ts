import type { Zstd } from '../../core/recording/format';
import { noteToJson } from '../../core/recording/open-chunk';
import { type OpenRecording, recordingReport } from '../../core/recording/read';
import type { SourceReport } from '../../core/source';
import type { RunInfo } from '../../core/viewer-protocol';
import { messageOf } from '../../protocol/errors';
import type { MarkMessage } from '../../protocol/messages';
import { appendNote } from '../files/append-note';
import { ChunkStore } from './chunk-store';
import { Run } from './run';

/** A recording on disk. Viewers get its first chunks while the rest is still being found. */
export class FileRun extends Run {
  readonly store: ChunkStore;
  override loading = true;
  private readonly report = recordingReport();
  private readonly problems: string[] = [];
  private disposed = false;
  /** Changes to the file wait for the scan, and for each other. */
  private queue: Promise<unknown> = Promise.resolve();

  /** `imported` is the report on the file that the recording was made from. */
  constructor(
    path: string,
    private readonly zstd: Zstd,
    private readonly opened: Omit<NonNullable<RunInfo['opened']>, 'assumptions'>,
    private readonly imported?: SourceReport,
  ) {
    super();
    this.store = new ChunkStore(zstd);
    this.store.path = path;
  }

  load(recording: OpenRecording, onProgress: (offset: number) => void): Promise<unknown> {
    this.queue = this.scan(recording, onProgress);
    return this.queue;
  }

  info(): RunInfo {
    const { truncated, warnings, assumptions } = this.imported ?? this.report;
    return {
      id: this.id,
      name: this.opened.file.name,
      kind: 'file',
      startedAt: this.startedAt,
      connected: false,
      capabilities: [],
      problems: this.problems,
      warnings,
      truncated,
      chunks: this.store.count,
      path: this.store.path,
      opened: { ...this.opened, assumptions },
    };
  }

  /** If the file cannot be written, the mark still shows, and the promise says why it was not kept. */
  async addMark(mark: MarkMessage): Promise<void> {
    const json = noteToJson(mark);
    const kept = this.queue.then(() => {
      this.store.addToMemory({ notes: [json] });
      this.emit('data');
      return appendNote(this.store.path as string, json, this.zstd);
    });
    this.queue = kept.catch(() => {});
    await kept;
  }

  settle(): string | undefined {
    return this.store.path;
  }

  dispose(): void {
    this.disposed = true;
  }

  private async scan({ hello, chunks }: OpenRecording, onProgress: (offset: number) => void): Promise<void> {
    // The file's own hello may have been in a damaged chunk.
    this.store.addToMemory({ notes: [noteToJson(hello)] });
    try {
      for await (const { place, notes, block, afterDamage } of chunks(this.report)) {
        if (this.disposed) break;
        // Its block now counts the frames that were lost, which the one in the file does not.
        if (afterDamage) this.store.addToMemory({ notes, block: block?.slice() });
        else this.store.addPlace(place);
        onProgress(place.offset);
        this.emit('data');
      }
    } catch (error) {
      this.problems.push(`Reading stopped: ${messageOf(error)}`);
    }
    this.loading = false;
    this.emit('data');
    this.emit('change');
  }
}
