import { rmSync } from 'node:fs';
import { chmod, constants, copyFile } from 'node:fs/promises';
import type { Chunk } from '../../core/recording/format';
import { readIndex, type StoredIndex } from '../../core/recording/index-record';
import { noteToJson } from '../../core/recording/notes';
import { type OpenRecording, openRecording } from '../../core/recording/read';
import type { SourceReport } from '../../core/source';
import type { HowRead, RunInfo } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import type { MarkMessage } from '../../protocol/messages';
import { appendNote } from '../files/append-note';
import { diskFile, inFile, stampOf } from '../files/disk-file';
import { ChunkStore } from './chunk-store';
import type { RunServices } from './indexing';
import { Run } from './run';

/** Of the file that a recording was made from. */
interface Imported {
  report: SourceReport;
  /** As they were when they were read. */
  stamps: { file?: string; level?: string };
}

/** A recording as it was when it was opened. */
interface Snapshot extends OpenRecording {
  path: string;
  /** Of the file at `path`, for as long as it still holds this run. */
  stamp: string | undefined;
  /** Where it is read from: a copy, or `path` itself where there was no room for one. */
  copy: string;
  size: number;
  index: StoredIndex | undefined;
}

/** A recording on disk. It is read from a private copy, so whatever then happens to the file, the run stays the same. */
export class FileRun extends Run {
  readonly store: ChunkStore;
  /** The bookmarks that have been made or changed since it was opened. */
  readonly marks: MarkMessage[] = [];
  override loading = true;
  private disposed = false;
  /** Changes to the file wait for the scan, and for each other. */
  private queue: Promise<unknown> = Promise.resolve();

  static async open(
    path: string,
    scratchPath: string,
    services: RunServices,
    opened: HowRead,
    imported?: Imported,
  ): Promise<FileRun> {
    const stamp = stampOf(path);
    const copying = copyFile(path, scratchPath, constants.COPYFILE_FICLONE).then(() => chmod(scratchPath, 0o600));
    const [copy, found] = await Promise.all([
      copying.then(
        () => scratchPath,
        () => path,
      ),
      diskFile(path).then(readIndex),
    ]);
    const file = await diskFile(copy);
    const index = stampOf(path) === stamp ? found : undefined;
    const snapshot = { ...(await openRecording(file, services.codecs)), path, stamp, copy, size: file.size, index };
    return new FileRun(snapshot, services, opened, imported);
  }

  private constructor(
    private readonly snapshot: Snapshot,
    services: RunServices,
    readonly opened: HowRead,
    private readonly imported?: Imported,
  ) {
    super(snapshot.hello, services);
    this.store = new ChunkStore(services.codecs);
    this.store.path = snapshot.copy;
    if (snapshot.index) this.indexing.restore(snapshot.index.contents);
  }

  /** Of its recording. */
  get path(): string {
    return this.snapshot.path;
  }

  /** The file that was opened is that recording. */
  get isDirect(): boolean {
    return this.imported === undefined;
  }

  /** The file that was opened still holds this run. */
  get isCurrent(): boolean {
    return stampOf(this.opened.file.path) === (this.imported ? this.imported.stamps.file : this.snapshot.stamp);
  }

  get hasCurrentLevel(): boolean {
    const { level } = this.opened;
    return !level || stampOf(level.path) === this.imported?.stamps.level;
  }

  /** How many of `marks` there are now. It resolves once those are in its `recording`. */
  async marksKept(): Promise<number> {
    const { length } = this.marks;
    await this.queue;
    return length;
  }

  /** With no index, viewers get its first chunks while the rest is still being found. */
  load(onProgress: (fraction: number) => void): Promise<unknown> {
    this.queue = this.findChunks(onProgress);
    return this.queue;
  }

  override info(): RunInfo {
    const { warnings = [], assumptions = [] } = this.imported?.report ?? {};
    const { opened, path } = this;
    return {
      ...super.info(),
      name: opened.file.name,
      kind: 'file',
      warnings,
      path,
      opened: { ...opened, assumptions },
    };
  }

  /** If the file cannot be written, the mark still shows, and the promise says why it was not kept. */
  async addMark(mark: MarkMessage): Promise<void> {
    const { snapshot, services } = this;
    const json = noteToJson(mark);
    this.marks.push(mark);
    const kept = this.queue.then(async () => {
      this.store.addToMemory({ notes: [json] });
      this.grew();
      if (snapshot.copy !== snapshot.path) await appendNote(snapshot.copy, json, services.codecs);
      this.refuseIfChanged();
      await appendNote(snapshot.path, json, services.codecs);
      snapshot.stamp = stampOf(snapshot.path);
      this.emit('marked');
    });
    this.queue = kept.catch(() => {});
    await kept.catch((error) => Promise.reject(inFile(`the bookmark could not be kept in ${snapshot.path}`, error)));
  }

  /** Another run's chunk could stand where this one's stood. */
  protected override stored(index: number): Chunk | undefined {
    const { path, copy, stamp } = this.snapshot;
    return copy === path && stampOf(path) !== stamp ? undefined : super.stored(index);
  }

  settle(): void {}

  recording(): { input: string } {
    if (this.snapshot.copy === this.snapshot.path) this.refuseIfChanged();
    return { input: this.snapshot.copy };
  }

  override dispose(): void {
    super.dispose();
    this.disposed = true;
    if (this.snapshot.copy !== this.snapshot.path) rmSync(this.snapshot.copy, { force: true });
  }

  private refuseIfChanged(): void {
    const { path, stamp } = this.snapshot;
    if (stampOf(path) !== stamp) throw new InputError('the file has been changed or removed since it was opened');
  }

  private async findChunks(onProgress: (fraction: number) => void): Promise<void> {
    const { store } = this;
    const { index, chunks, size } = this.snapshot;
    for (const place of index?.places ?? []) store.addPlace(place);
    // The file's own hello may have been in a damaged chunk.
    if (!index) store.addToMemory({ notes: [noteToJson(this.hello)] });
    try {
      for await (const { place, notes, block } of index ? [] : chunks()) {
        if (this.disposed) return;
        if (place) store.addPlace(place);
        else store.addToMemory({ notes, block: block?.slice() });
        if (place) onProgress(place.offset / size);
        this.grew();
      }
    } catch (error) {
      store.addToMemory({ notes: [noteToJson({ type: 'incomplete', why: `reading stopped: ${messageOf(error)}` })] });
    }
    this.loading = false;
    this.emit('loaded');
    this.emit('change');
  }
}
