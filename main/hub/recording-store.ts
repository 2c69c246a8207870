import { closeSync, fstatSync, ftruncateSync, openSync, writeFileSync, writeSync } from 'node:fs';
import type { IndexContents } from '../../core/index/run-index';
import type { Chunk, Codecs } from '../../core/recording/format';
import { noteToJson } from '../../core/recording/notes';
import { RecordingWriter } from '../../core/recording/writer';
import { messageOf } from '../../protocol/errors';
import type { Hello } from '../../protocol/messages';
import { stampOf, systemReason } from '../files/disk-file';
import { ChunkStore } from './chunk-store';

/** A store that writes its own recording. Each chunk reaches the system at once, so a killed hub loses none. */
export class RecordingStore extends ChunkStore {
  /** Why the recording stopped. The run goes on in memory. */
  failure: string | undefined;
  private readonly writer = new RecordingWriter(this.codecs);
  /** While it is open, the file is written and read wherever it may have been moved. */
  private descriptor: number | undefined;
  /** Of the file as it was left. */
  private stamp: string | undefined;

  constructor(
    codecs: Codecs,
    private readonly hello: Hello,
    private readonly choosePath: () => string,
    private readonly onFailure: (text: string) => void,
  ) {
    super(codecs);
  }

  get bytes(): number {
    return this.writer.length;
  }

  /** Whether the file at its path is the one that it wrote. */
  get isIntact(): boolean {
    const { descriptor, path } = this;
    const stamp = path === undefined ? undefined : stampOf(path);
    if (descriptor === undefined) return stamp !== undefined && stamp === this.stamp;
    return stamp === stampOf(descriptor) && fstatSync(descriptor).size === this.bytes;
  }

  /** `gameSeconds` is the time of its first frame. */
  append(chunk: Chunk, gameSeconds?: number): void {
    if (this.attempt(() => writeFileSync(this.open(), this.writer.chunk(chunk, gameSeconds)))) {
      this.addPlace(this.writer.places[this.writer.places.length - 1]);
    } else this.addToMemory(chunk);
  }

  /** Makes the file complete. Another `append` opens it again. */
  finish(): void {
    const { descriptor } = this;
    if (descriptor !== undefined) this.attempt(() => writeFileSync(descriptor, this.writer.finish()));
    this.release();
  }

  /** For a finished file. It is whole without an index, so if there is no room for one, it gets its plain end back. */
  addIndex(contents: IndexContents): void {
    if (this.failure || this.descriptor !== undefined || !this.isIntact) return;
    const end = (descriptor: number, bytes: Uint8Array): void => {
      if (writeSync(descriptor, bytes, 0, bytes.length, this.bytes) < bytes.length) throw new Error('the disk is full');
      ftruncateSync(descriptor, this.bytes + bytes.length);
    };
    const write = (descriptor: number): void => {
      try {
        end(descriptor, this.writer.finish(contents));
      } catch {
        end(descriptor, this.writer.finish());
      }
      this.stamp = stampOf(descriptor);
    };
    this.attempt(() => this.withFile(write, 'r+'));
  }

  /** `start` is the time of the last frame that it has. */
  stop(reason: string, start?: number): void {
    const notes = [noteToJson({ type: 'incomplete', why: `the recording stopped, as ${reason}`, start })];
    this.attempt(() => writeFileSync(this.open(), this.writer.chunk({ notes })));
    this.finish();
    this.fail(reason);
  }

  protected override withFile(use: (descriptor: number) => void, flags?: string): void {
    if (this.descriptor !== undefined) use(this.descriptor);
    else if (this.isIntact) super.withFile(use, flags);
    else throw new Error('it has been changed or removed');
  }

  private open(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    if (this.path === undefined) {
      this.path = this.choosePath();
      this.descriptor = openSync(this.path, 'w+');
      writeFileSync(this.descriptor, this.writer.start(this.hello));
      return this.descriptor;
    }
    // Windows cannot truncate through a descriptor that appends.
    this.withFile((existing) => ftruncateSync(existing, this.bytes), 'r+');
    this.descriptor = openSync(this.path, 'a+');
    return this.descriptor;
  }

  /** Gives whether it was written. */
  private attempt(write: () => void): boolean {
    try {
      if (!this.failure) write();
    } catch (error) {
      this.release();
      this.fail(`cannot write ${this.path ?? 'the recording'}: ${systemReason(error) ?? messageOf(error)}`);
    }
    return !this.failure;
  }

  private fail(reason: string): void {
    if (this.failure) return;
    this.failure = `Recording stopped: ${reason}. Live debugging goes on.`;
    this.onFailure(this.failure);
  }

  private release(): void {
    if (this.descriptor === undefined) return;
    this.stamp = stampOf(this.descriptor);
    closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
