import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Zstd } from '../../core/recording/format';
import type { HubState } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { GameMessage } from '../../protocol/messages';
import type { Converter } from '../files/convert';
import { ChecksFile } from './checks-file';
import { EditBook } from './edit-book';
import { Files } from './files';
import type { GameRun } from './game-run';
import { Games } from './games';
import { Library } from './library';
import type { Run } from './run';
import { Takes } from './takes';

const PROBLEMS_KEPT = 8;
/** Looking through the folder is slow beside writing a chunk, so it is done after this part of the budget. */
const BUDGET_CHECK_FRACTION = 0.002;

export interface WorkspaceOptions {
  dataDir: string;
  /** The config of the fault rules. */
  config?: string;
  /** Where "Save tuning" writes. Without it, each game has a file in the data folder. */
  tuning?: string;
}

/** All that a hub with viewers holds. It emits `change` when `state` would be different, and `problem` with a text. */
export class Workspace extends EventEmitter {
  readonly problems = new Set<string>();
  readonly library: Library;
  readonly games: Games;
  readonly files: Files;
  readonly edits: EditBook;
  readonly checks: ChecksFile;
  readonly takes = new Takes(
    (id) => this.run(id),
    () => this.checks.state.config,
  );
  private shelf: ReturnType<Library['state']> | undefined;

  constructor({ dataDir, config, tuning }: WorkspaceOptions, zstd: Zstd, convert: Converter) {
    super();
    const report = (text: string): void => this.report(text);
    this.library = new Library(dataDir, report);
    this.edits = new EditBook(dataDir, tuning, report, () => this.changed());
    this.checks = new ChecksFile(config ?? join(dataDir, 'checks.json'), report);
    const gameAt = (path: string): Run | undefined => [...this.games.runs].find((run) => run.store.path === path);
    this.files = new Files(this.library, zstd, convert, gameAt).on('change', () =>
      this.changed(this.files.jobs.length === 0),
    );
    this.games = new Games(zstd, (hello) => this.library.automaticPath(hello.name))
      .on('change', () => this.changed())
      .on('problem', report)
      .on('left', () => this.changed(true))
      .on('run', (run: GameRun) => this.watch(run))
      .on('heard', (run: GameRun, message: GameMessage) => this.edits.heard(run, message));
    this.tidyDisk();
  }

  get runs(): Run[] {
    return [...this.games.runs, ...this.files.runs].sort((a, b) => a.startedAt - b.startedAt);
  }

  run(id: string): Run {
    const run = this.runs.find((other) => other.id === id);
    if (!run) throw new InputError('that run is no longer open');
    return run;
  }

  state(): Omit<HubState, 'agentUrl'> {
    this.shelf ??= this.library.state();
    const tuning = new Map([...this.games.runs].map((run) => [run.id, this.edits.state(run)]));
    return {
      ...this.shelf,
      runs: this.runs.map((run) => ({ ...run.info(), tuning: tuning.get(run.id) })),
      jobs: this.files.jobs,
      problems: [...this.problems],
      checks: this.checks.state,
    };
  }

  report(text: string): void {
    if (this.problems.has(text)) return;
    this.problems.add(text);
    for (const old of [...this.problems].slice(0, -PROBLEMS_KEPT)) this.problems.delete(old);
    this.emit('problem', text);
    this.changed();
  }

  changed(onDisk = false): void {
    if (onDisk) this.tidyDisk();
    this.emit('change');
  }

  close(): void {
    this.games.close();
    this.files.close();
    this.edits.flush();
  }

  private watch(run: GameRun): void {
    let checkedBytes: number | undefined;
    run.on('problem', (text: string) => this.emit('problem', text));
    run.on('recorded', () => {
      const step = this.library.settings.value.diskBudgetBytes * BUDGET_CHECK_FRACTION;
      if (checkedBytes !== undefined && run.store.bytes - checkedBytes < step) return;
      checkedBytes = run.store.bytes;
      if (!this.tidyDisk()) run.store.stop('the runs that are open fill the disk budget');
      this.changed();
    });
  }

  /** Whether the automatic recordings fit their budget. The newest run is kept, even if it alone does not. */
  private tidyDisk(): boolean {
    const newest = this.runs.at(-1);
    const inUse = this.runs.filter((run) => run === newest || run.readers > 0 || run.info().connected);
    const fits = this.library.enforceBudget(new Set(inUse.flatMap((run) => run.store.path ?? [])));
    const gone = (run: Run): boolean => !inUse.includes(run) && !!run.store.path && !existsSync(run.store.path);
    for (const run of this.games.runs) if (gone(run)) this.games.runs.delete(run);
    for (const run of this.files.runs) if (gone(run)) this.files.runs.delete(run);
    this.shelf = undefined;
    return fits;
  }
}
