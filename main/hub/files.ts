import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRecording } from '../../core/recording/read';
import type { CameraTracks, Requests, Saved } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { readCameraTracks } from '../files/camera-tracks';
import type { Converter } from '../files/convert';
import { diskFile, inFile } from '../files/disk-file';
import type { FileRun } from './file-run';
import type { RunServices } from './indexing';
import type { Jobs } from './jobs';
import type { Library } from './library';
import { Opener } from './opener';
import type { Run } from './run';
import { Uploads } from './uploads';

const FILE_RUNS_KEPT = 16;

/** Opening and saving, each as a job with progress that can be cancelled. It emits `run` and `change`. */
export class Files extends EventEmitter {
  readonly runs = new Set<FileRun>();
  readonly uploads: Uploads;
  readonly opener: Opener;
  private scratch: string | undefined;

  constructor(
    private readonly library: Library,
    private readonly services: RunServices,
    private readonly convert: Converter,
    private readonly jobs: Jobs,
    gameAt: (path: string) => Run | undefined,
  ) {
    super();
    this.uploads = new Uploads(library);
    this.opener = new Opener(this, library, this.uploads, services, convert, jobs, gameAt);
  }

  /** For downloads and the copies of open recordings. It is removed when the hub closes. */
  scratchPath(name: string): string {
    this.scratch ??= mkdtempSync(join(tmpdir(), 'camscope-'));
    const extension = /(\.trace|\.foxglove)?\.\w{1,16}$/i.exec(name)?.[0] ?? '';
    return join(this.scratch, randomUUID() + extension);
  }

  cameraTracks(id: string): Promise<CameraTracks | undefined> {
    const { path: input, name } = this.library.file(id);
    return this.jobs.run(`Reading ${name}`, async (onProgress, signal) => {
      const out = this.scratchPath('cameras.mcap');
      try {
        const { options } = this.library.imports.all().find(({ path }) => path === input) ?? {};
        await this.convert({ input, name, options, out }, onProgress, signal);
        return await readCameraTracks(await readRecording(await diskFile(out), this.services.codecs), signal);
      } catch (error) {
        throw error instanceof Error && error.message.startsWith(name) ? error : inFile(name, error);
      } finally {
        rmSync(out, { force: true });
      }
    });
  }

  save(run: Run, { file: id, name, from, to, pictures, tape }: Requests['save'][0]): Promise<Saved | undefined> {
    const recording = run.recording();
    const file = id === undefined ? this.library.grant(this.scratchPath(name), name) : this.library.file(id);
    if (file.path === run.info().path) throw new InputError('that is the file of this run: choose another name');
    if (this.library.isAutomatic(file.path)) {
      throw new InputError('the disk budget removes files of such a name from that folder: choose another name');
    }
    return this.jobs.run(`Saving ${file.name}`, async (onProgress, signal) => {
      const conversion = { ...recording, out: file.path, from, to, pictures, tape, config: this.services.config() };
      const { warnings, report } = await this.convert(conversion, onProgress, signal);
      if (id !== undefined && !/\.(json|foxglove\.mcap)$/i.test(file.path)) await this.library.remember(file.path);
      const stopped = !recording.isGrowing && run.info().kind === 'game' && report.incomplete.length > 0;
      return { file, warnings: stopped ? [...warnings, 'It ends where the recording stopped.'] : warnings };
    });
  }

  remove(run: FileRun): void {
    run.dispose();
    this.runs.delete(run);
    this.emit('change');
  }

  close(): void {
    for (const run of this.runs) run.dispose();
    this.uploads.close();
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  add(run: FileRun): void {
    const unread = [...this.runs].filter((other) => other.readers === 0);
    for (const old of unread.slice(0, -FILE_RUNS_KEPT)) this.remove(old);
    this.runs.add(run);
    run.on('change', () => this.emit('change'));
    this.emit('run', run);
  }
}
