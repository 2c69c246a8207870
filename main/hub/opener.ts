import { rmSync } from 'node:fs';
import { basename, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { detectFormat } from '../../core/import/detect';
import type { ImportOptions } from '../../core/import/options';
import { previewTable, type TablePreview } from '../../core/import/preview';
import type { FileInfo, HowRead, Requests } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import { readBookmarks } from '../files/bookmarks';
import type { Converter } from '../files/convert';
import { diskFile, inFile, stampOf } from '../files/disk-file';
import { FileRun } from './file-run';
import type { Import } from './imports';
import type { RunServices } from './indexing';
import type { Jobs, Work } from './jobs';
import type { Library } from './library';
import type { Run } from './run';
import type { Uploads } from './uploads';

type Request = Requests['open'][0];

/** Where the runs go. */
interface FileRuns {
  runs: Set<FileRun>;
  add(run: FileRun): void;
  remove(run: FileRun): void;
  scratchPath(name: string): string;
  emit(event: 'change'): void;
}

/** One file on its way to being a run. */
interface Opening extends HowRead {
  request: Request;
  /** How it was last read. */
  known: Import | undefined;
  /** The run that the new one takes the place of. */
  previous: FileRun | undefined;
  stamp: string | undefined;
}

/** Opens a file as it was last read, with its bookmarks, and never twice. */
export class Opener {
  /** Tables that wait for someone to say how they are read. */
  questions: HowRead[] = [];
  /** By path: the opening that is under way, which another of the same file waits for. */
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(
    private readonly files: FileRuns,
    private readonly library: Library,
    private readonly uploads: Uploads,
    private readonly services: RunServices,
    private readonly convert: Converter,
    private readonly jobs: Jobs,
    /** The game's run that is recorded at a path. Only that run may write to it. */
    private readonly gameAt: (path: string) => Run | undefined,
  ) {}

  /** Gives the run, or nothing if it was cancelled or has become one of the `questions`. */
  open(request: Request): Promise<string | undefined> {
    const file = this.sourceOf(this.library.file(request.file));
    const opened = Promise.resolve(this.underWay.get(file.path)).then(() => this.openInTurn(file, request));
    const ended = opened.catch(() => {});
    this.underWay.set(file.path, ended);
    void ended.then(() => this.underWay.get(file.path) === ended && this.underWay.delete(file.path));
    return opened;
  }

  /** Nothing, for a file that is no table. */
  async preview({ path, name }: FileInfo, options: ImportOptions): Promise<TablePreview | undefined> {
    const file = await diskFile(path, name);
    return (await detectFormat(file)) === 'table' ? previewTable(file, options) : undefined;
  }

  dismiss(id: string): void {
    this.questions = this.questions.filter(({ file }) => file.id !== id);
    this.files.emit('change');
  }

  /** An automatic recording stands for the file that it was made from, for as long as that is the same. */
  private sourceOf(file: FileInfo): FileInfo {
    const { imports } = this.library;
    const made = imports.current().find((each) => imports.recordingOf(each) === file.path);
    return made ? this.library.grant(made.path, made.name) : file;
  }

  private async openInTurn(file: FileInfo, request: Request): Promise<string | undefined> {
    const { library } = this;
    const known = library.imports.all().find(({ path }) => path === file.path);
    const options = { ...(request.isSettled ? {} : known?.options), ...request.options };
    const remembered = request.level === undefined && known?.level && library.grant(known.level.path, known.level.name);
    const level = request.level ? library.file(request.level) : remembered || undefined;
    const game = level ? undefined : this.gameAt(file.path);
    if (game) return game.id;

    const ofFile = [...this.files.runs].filter(({ opened }) => opened.file.path === file.path);
    const previous = ofFile.find(({ id }) => id === request.replaces) ?? ofFile.find((run) => run.isCurrent);
    const isSame = previous?.opened.level?.path === level?.path && isDeepStrictEqual(previous?.opened.options, options);
    if (previous?.isCurrent && previous.hasCurrentLevel && isSame) {
      await this.remember(file);
      return previous.id;
    }
    const opening = { file, level, options, request, known, previous, stamp: stampOf(file.path) };
    return this.jobs.run(`Opening ${file.name}`, async (onProgress, signal) => {
      try {
        return (await this.asks(opening)) ? undefined : await this.read(opening, onProgress, signal);
      } catch (error) {
        // After an answer, the dialog opens again for another.
        if (!signal.aborted && !previous && !request.isSettled) await this.refuse(file);
        throw error instanceof Error && error.message.startsWith(file.name) ? error : inFile(file.name, error);
      }
    });
  }

  /** Someone who has opened a file before has seen what is in doubt of it. */
  private async asks({ file, level, options, request, known }: Opening): Promise<boolean> {
    const preview = request.isSettled ? undefined : await this.preview(file, options);
    if (!preview?.isAmbiguous || (known && !preview.failure)) return false;
    this.questions = [...this.questions.filter((other) => other.file !== file), { file, level, options }];
    return true;
  }

  private async read(opening: Opening, ...job: Parameters<Work<unknown>>): Promise<string> {
    const { file, request, previous } = opening;
    const marksMade = await previous?.marksKept();
    const run = await this.runOf(opening, ...job).catch(async (error) => {
      // A level that was there last time must not keep the file from opening.
      if (!opening.level || request.level !== undefined || !(error instanceof InputError)) throw error;
      const bare = await this.runOf({ ...opening, level: undefined }, ...job);
      bare.addAlert(`Its level was left out: ${messageOf(error)}`);
      return bare;
    });
    const missing = run.isDirect ? await this.marksMissingFrom(run, opening) : [];
    const late = previous?.marks.slice(marksMade) ?? [];
    await this.record(run, opening);
    this.files.add(run);
    if (previous) this.files.remove(previous);
    void this.jobs.run(`Opening ${file.name}`, (onScan, scanSignal) => {
      scanSignal.addEventListener('abort', () => this.files.remove(run));
      return run.load(onScan);
    });
    for (const mark of [...missing, ...late]) await run.addMark(mark).catch((error) => run.addAlert(messageOf(error)));
    return run.id;
  }

  /** Every other format is first made into an automatic recording, so that all runs are read in one way. */
  private async runOf(opening: Opening, ...[onProgress, signal]: Parameters<Work<unknown>>): Promise<FileRun> {
    const { file, level, options, stamp } = opening;
    const direct = !level && (await detectFormat(await diskFile(file.path, file.name))) === 'recording';
    const out = direct ? file.path : this.library.automaticPath(parse(file.name).name);
    const copy = this.files.scratchPath('copy.mcap');
    const stamps = { file: stamp, level: level && stampOf(level.path) };
    try {
      const how = { options, level: level?.path, marksFrom: this.bookmarked(opening), config: this.services.config() };
      const converted = direct
        ? undefined
        : await this.convert({ input: file.path, name: file.name, out, ...how }, onProgress, signal);
      const imported = converted && { report: converted.report, stamps };
      const run = await FileRun.open(out, copy, this.services, { file, level, options }, imported);
      signal.throwIfAborted();
      return run;
    } catch (error) {
      for (const path of direct ? [copy] : [copy, out]) rmSync(path, { force: true });
      throw error;
    }
  }

  /** The recording that holds this run's bookmarks. Those of a file that has been written anew are another run's. */
  private bookmarked({ previous, known, stamp }: Opening): string | undefined {
    return (
      previous?.recording().input ??
      (known && known.stamp === stamp ? this.library.imports.recordingOf(known) : undefined)
    );
  }

  /** A recording that had a level was read from another, into which its new bookmarks went. */
  private async marksMissingFrom(run: FileRun, opening: Opening): Promise<FileRun['marks']> {
    const from = this.bookmarked(opening);
    if (!from) return [];
    const [{ marks }, own] = await Promise.all([from, run.recording().input].map(readBookmarks));
    return marks.filter((mark) => !own.marks.some((other) => isDeepStrictEqual(mark, other)));
  }

  /** The new recording takes the place of the last one that was made from the same content. */
  private async record(run: FileRun, { file, known, previous, stamp }: Opening): Promise<void> {
    const { library } = this;
    const { level, options } = run.opened;
    const last = known && known.stamp === stamp ? library.imports.recordingOf(known) : undefined;
    // Only the one whose bookmarks were carried over can go.
    const outdated = !previous || previous.path === last ? last : undefined;
    const named = ({ path, name }: FileInfo): Pick<FileInfo, 'path' | 'name'> => ({ path, name });
    const latest = { ...named(file), stamp, options, level: level && named(level), recording: basename(run.path) };
    if (known || !run.isDirect) await library.imports.set(file.path, run.isDirect ? undefined : latest);
    const isKept = outdated && library.isKept(outdated);
    if (typeof isKept === 'boolean') await library.keep(run.path, isKept);
    if (outdated && !library.inUse.elsewhere().includes(basename(outdated))) rmSync(outdated, { force: true });
    for (const { path } of level ? [file, level] : [file]) this.uploads.opened(path);
    await this.remember(file);
  }

  /** An upload is listed by its recording. */
  private async remember({ path }: FileInfo): Promise<void> {
    if (!this.uploads.has(path)) await this.library.remember(path);
    this.files.emit('change');
  }

  private async refuse({ path }: FileInfo): Promise<void> {
    this.uploads.refused(path);
    await this.library.forget(path);
  }
}
