import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { AnalysisConfig } from '../../core/analysis/config';
import { counted } from '../../core/analysis/words/units';
import { CHOSEN } from '../../core/import/reading';
import type { Unreadable } from '../../core/report/batch';
import { sameValue } from '../../core/same-value';
import type { SourceReport } from '../../core/source';
import type { FileInfo, PlaytestsInfo } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import { type CheckedFiles, checkFiles, type FileToCheck } from '../check/check-files';
import { findFiles } from '../check/find-files';
import type { FileToRead } from '../check/tasks';
import { isFolder } from '../files/disk-file';
import type { Files } from './files';
import type { Jobs } from './jobs';
import type { Library } from './library';

/** What a person asked to have checked. */
export interface Asked {
  paths: string[];
  name?: string;
  /** Files that a browser could not send. */
  unsent?: Unreadable[];
  options: FileToRead['options'];
}

export interface CheckedPlaytests extends CheckedFiles {
  id: string;
  asked: Asked;
  config: AnalysisConfig;
  /** By path. */
  remarks: Map<string, string[]>;
}

interface Services {
  library: Library;
  files: Files;
  jobs: Jobs;
  dist: string | undefined;
  config(): AnalysisConfig;
  isGameConnected(): boolean;
  changed(): void;
}

/** Many runs checked together. A hub holds one such set, and opens its runs only when they are asked for. */
export class Playtests {
  private latest: CheckedPlaytests | undefined;
  /** The check that was started last, which may have ended. */
  private started: { job: string; asked: Asked } | undefined;
  /** The real names of the copies that a browser has sent, by path. */
  private readonly sent = new Map<string, string>();

  constructor(private readonly services: Services) {}

  get info(): PlaytestsInfo | undefined {
    if (!this.latest) return undefined;
    const { id, asked, config } = this.latest;
    return { id, name: nameOf(asked), isStale: !sameValue(config, this.services.config()) };
  }

  get checked(): CheckedPlaytests {
    if (!this.latest) throw new InputError('those playtests are no longer open');
    return this.latest;
  }

  /** A folder's worth of copies would push the person's own recordings out of the disk budget, so these are kept apart. */
  async receive(name: string, content: Readable): Promise<FileInfo> {
    const path = this.services.files.scratchPath(name);
    await pipeline(content, createWriteStream(path));
    this.sent.set(path, name);
    return this.services.library.grant(path, name);
  }

  async check(asked: Asked): Promise<void> {
    const { library, jobs, dist, isGameConnected } = this.services;
    const files = (await findFiles(asked.paths)).map((found) => this.toCheck(found, asked));
    const config = this.services.config();
    const remarks = new Map<string, string[]>();
    // A game that is being played keeps a core.
    const threads = Math.max(1, availableParallelism() - Number(isGameConnected()));
    // The check that was asked for last is the one that is wanted.
    if (this.started) jobs.cancel(this.started.job);
    const checking = jobs.run(`Checking ${counted(files.length, 'file')}`, (onProgress, signal) =>
      checkFiles(files, {
        ...{ config, threads, dist, signal, explain: messageOf },
        onFile({ path }, outcome, share) {
          if ('read' in outcome) remarks.set(path, remarksOn(outcome.read));
          onProgress(share);
        },
      }),
    );
    const job = jobs.list[jobs.list.length - 1].id;
    this.started = { job, asked };
    const checked = await checking;
    if (!checked) return this.dropCopies(asked, this.started.job === job ? undefined : this.started.asked);
    if (asked.paths.length === 1 && isFolder(asked.paths[0])) await library.remember(asked.paths[0]);
    this.replace({ ...checked, id: randomUUID(), asked, config, remarks });
  }

  /** A copy that was sent becomes an ordinary upload first, so that a bookmark in it is kept. */
  async open(index: number): Promise<string | undefined> {
    const { library, files } = this.services;
    const source = [...this.checked.sources.values()].at(index);
    if (!source) throw new InputError('those playtests have no such run');
    const {
      path,
      name,
      options: { level, ...options },
    } = source;
    const file = name ? await files.uploads.receive(basename(name), createReadStream(path)) : library.grant(path);
    return files.opener.open({
      file: file.id,
      level: level ? library.grant(level).id : null,
      options,
      isSettled: true,
    });
  }

  /** If they are being checked again, that ends too, or it would bring them back. */
  close(): void {
    if (this.started && this.started.asked === this.latest?.asked) this.services.jobs.cancel(this.started.job);
    this.replace(undefined);
  }

  /** A file is read as it was when it was last opened, unless the person now says otherwise. */
  private toCheck(found: Pick<FileToCheck, 'path' | 'why'>, { options }: Asked): FileToCheck {
    const known = this.services.library.imports.all().find(({ path }) => path === found.path);
    const level = options.level ?? known?.level?.path;
    return { ...found, name: this.sent.get(found.path), options: { ...known?.options, ...options, level } };
  }

  private replace(latest: CheckedPlaytests | undefined): void {
    const old = this.latest;
    this.latest = latest;
    this.dropCopies(old?.asked);
    this.services.changed();
  }

  /** Deletes what a browser sent for a check, unless the open playtests or the `next` check have it too. */
  private dropCopies(of: Asked | undefined, next?: Asked): void {
    const needed = new Set([this.latest?.asked, next].flatMap((asked) => asked?.paths ?? []));
    for (const path of of?.paths ?? []) {
      if (!needed.has(path) && this.sent.delete(path)) rmSync(path, { force: true });
    }
  }
}

function nameOf({ name, paths }: Asked): string {
  return name ?? (paths.length === 1 ? basename(paths[0]) : counted(paths.length, 'file'));
}

function remarksOn({ assumptions, warnings }: SourceReport): string[] {
  const assumed = assumptions.filter(({ reason }) => reason !== CHOSEN);
  return [...assumed.map(({ label, value }) => `Assumed ${label.toLowerCase()}: ${value}`), ...warnings];
}
