import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { detectFormat } from '../../core/import/detect';
import { readRecording } from '../../core/recording/read';
import type { CameraTracks, Requests, Saved } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { readCameraTracks } from '../files/camera-tracks';
import type { Converter } from '../files/convert';
import { diskFile, inFile } from '../files/disk-file';
import { FileRun } from './file-run';
import type { RunServices } from './indexing';
import type { Jobs } from './jobs';
import type { Library } from './library';
import type { Run } from './run';

const FILE_RUNS_KEPT = 16;

/** Opening and saving, each as a job with progress that can be cancelled. It emits `run` and `change`. */
export class Files extends EventEmitter {
  readonly runs = new Set<FileRun>();
  private scratch: string | undefined;

  constructor(
    private readonly library: Library,
    private readonly services: RunServices,
    private readonly convert: Converter,
    private readonly jobs: Jobs,
    /** The game's run that is recorded at a path. Only that run may write to it. */
    private readonly gameAt: (path: string) => Run | undefined,
  ) {
    super();
  }

  /** For uploads, downloads and the copies of open recordings. It is removed when the hub closes. */
  scratchPath(name: string): string {
    this.scratch ??= mkdtempSync(join(tmpdir(), 'camscope-'));
    const extension = /(\.trace|\.foxglove)?\.\w{1,16}$/i.exec(name)?.[0] ?? '';
    return join(this.scratch, randomUUID() + extension);
  }

  /** Every other format is first made into an automatic recording, so that all runs are read in one way. */
  open({ file: id, level: levelId, options = {} }: Requests['open'][0]): Promise<string | undefined> {
    const file = this.library.file(id);
    const level = levelId === undefined ? undefined : this.library.file(levelId);
    const game = level ? undefined : this.gameAt(file.path);
    if (game) return Promise.resolve(game.id);
    const label = `Opening ${file.name}`;
    return this.jobs.run(label, async (onProgress, signal) => {
      const copy = this.scratchPath('copy.mcap');
      try {
        const direct = !level && (await detectFormat(await diskFile(file.path, file.name))) === 'recording';
        const path = direct ? file.path : this.library.automaticPath(parse(file.name).name);
        const config = this.services.config();
        const conversion = { input: file.path, name: file.name, options, level: level?.path, out: path, config };
        const imported = direct ? undefined : (await this.convert(conversion, onProgress, signal)).report;
        const run = await FileRun.open(path, copy, this.services, { file, level, options, imported });
        signal.throwIfAborted();
        this.add(run);
        if (!this.scratch || !file.path.startsWith(this.scratch)) void this.library.remember(file.path);
        void this.jobs.run(label, (onScan, scanSignal) => {
          scanSignal.addEventListener('abort', () => this.remove(run));
          return run.load(onScan);
        });
        return run.id;
      } catch (error) {
        rmSync(copy, { force: true });
        throw error instanceof Error && error.message.startsWith(file.name) ? error : inFile(file.name, error);
      }
    });
  }

  cameraTracks(id: string): Promise<CameraTracks | undefined> {
    const { path: input, name } = this.library.file(id);
    return this.jobs.run(`Reading ${name}`, async (onProgress, signal) => {
      const out = this.scratchPath('cameras.mcap');
      try {
        await this.convert({ input, name, out }, onProgress, signal);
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
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  private add(run: FileRun): void {
    const unread = [...this.runs].filter((other) => other.readers === 0);
    for (const old of unread.slice(0, -FILE_RUNS_KEPT)) this.remove(old);
    this.runs.add(run);
    run.on('change', () => this.emit('change'));
    this.emit('run', run);
  }
}
