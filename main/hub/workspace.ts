import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { counted } from '../../core/analysis/words/units';
import type { Codecs } from '../../core/recording/format';
import type { HubState } from '../../core/viewer-protocol';
import { InputError, withAdvice } from '../../protocol/errors';
import type { GameMessage } from '../../protocol/messages';
import type { Converter } from '../files/convert';
import type { Refusal } from './access';
import { ChecksFile } from './checks-file';
import { DiskBudget } from './disk-budget';
import { EditBook } from './edit-book';
import { Files } from './files';
import type { GameRun } from './game-run';
import { Games } from './games';
import type { Indexers } from './indexers';
import { Jobs } from './jobs';
import { Library } from './library';
import { Playtests } from './playtests';
import type { Run } from './run';
import { Takes } from './takes';

const ALERTS_KEPT = 8;
/** Looking through the folder is slow beside writing a chunk, so it is done after this part of the budget. */
const BUDGET_CHECK_FRACTION = 0.002;

/** An app that is closing waits this long for its recordings' indexes. They open without one too. */
const INDEX_WAIT_MS = 2000;

export interface WorkspaceOptions {
  dataDir: string;
  /** The config of the fault rules. */
  config?: string;
  /** Where "Save tuning" writes. Without it, each game has a file in the data folder. */
  tuning?: string;
  /** The folder of the built package. */
  dist?: string;
}

/** All that a hub with viewers holds. It emits `change` when `state` would be different, `alert` with a text for the terminal, and `allow` with an origin. */
export class Workspace extends EventEmitter {
  /** Each text, with the origin that allowing would mend it, if there is one. */
  readonly alerts = new Map<string, string | undefined>();
  readonly library: Library;
  readonly games: Games;
  readonly files: Files;
  readonly edits: EditBook;
  readonly checks: ChecksFile;
  readonly takes: Takes;
  readonly playtests: Playtests;
  readonly jobs = new Jobs();
  private readonly budget: DiskBudget;
  private removalNotice: string | undefined;
  private shelf: ReturnType<Library['state']> | undefined;

  constructor(
    { dataDir, config, tuning, dist }: WorkspaceOptions,
    codecs: Codecs,
    convert: Converter,
    indexers: Indexers,
  ) {
    super();
    const report = (text: string): void => this.report(text);
    this.library = new Library(dataDir, report);
    this.edits = new EditBook(dataDir, tuning, report, () => this.changed());
    this.checks = new ChecksFile(config ?? join(dataDir, 'checks.json'), report);
    this.budget = new DiskBudget(
      this.library,
      () => this.pathsInUse(),
      (names) => this.removed(names),
    );
    const services = { codecs, indexers, config: () => this.checks.state.config };
    const gameAt = (path: string): Run | undefined =>
      [...this.games.runs].find(({ store }) => store.path === path && store.isIntact);
    const { jobs } = this;
    const jobsChanged = (): void => this.changed(jobs.list.length === 0);
    jobs.on('change', jobsChanged);
    this.takes = new Takes({ find: (id) => this.run(id), config: services.config, jobs, dist });
    this.files = new Files(this.library, services, convert, jobs, gameAt)
      .on('change', jobsChanged)
      .on('run', (run: Run) => this.keepOnceMarked(run));
    this.playtests = new Playtests({
      ...{ library: this.library, files: this.files, jobs, dist, config: services.config },
      isGameConnected: () => this.games.connected.length > 0,
      changed: () => this.changed(true),
    });
    this.games = new Games(services, (hello) => this.library.automaticPath(hello.name))
      .on('change', () => this.changed())
      .on('alert', report)
      .on('left', () => this.changed(true))
      .on('run', (run: GameRun) => this.watch(run))
      .on('joined', (run: GameRun) => this.edits.greet(run))
      .on('heard', (run: GameRun, message: GameMessage) => this.edits.heard(run, message));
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
      disk: { ...this.shelf.disk, notice: this.removalNotice },
      runs: this.runs.map((run) => ({ ...run.info(), tuning: tuning.get(run.id) })),
      jobs: this.jobs.list,
      questions: this.files.opener.questions,
      playtests: this.playtests.info,
      alerts: [...this.alerts].map(([text, origin]) => ({ text, origin })),
      checks: this.checks.state,
    };
  }

  report(text: string, { origin, flagAdvice }: Omit<Refusal, 'reason'> = {}): void {
    if (this.alerts.has(text)) return;
    this.alerts.set(text, origin);
    for (const old of [...this.alerts.keys()].slice(0, -ALERTS_KEPT)) this.alerts.delete(old);
    this.emit('alert', withAdvice(text, flagAdvice));
    this.changed();
  }

  allowOrigin(origin: string): void {
    const [text] = [...this.alerts].find(([, refused]) => refused === origin) ?? [];
    if (text === undefined) throw new InputError('no page from there has been refused');
    this.emit('allow', origin);
    this.dismiss(text);
  }

  dismiss(text: string): void {
    this.alerts.delete(text);
    if (text === this.removalNotice) this.removalNotice = undefined;
    this.changed();
  }

  changed(onDisk = false): void {
    if (onDisk) {
      this.shelf = undefined;
      void this.tidyDisk();
    }
    this.emit('change');
  }

  /** Gives whether the automatic recordings fit their budget, as far as that is known. */
  async tidyDisk(): Promise<boolean> {
    const fits = await this.budget.enforce();
    const inUse = this.pathsInUse();
    for (const run of this.games.runs) {
      const { path } = run.store;
      if (path && !inUse.includes(path) && !existsSync(path)) this.games.remove(run);
    }
    this.shelf = undefined;
    this.changed();
    return fits;
  }

  async close(): Promise<void> {
    // A replay's browser must be gone before the hub is.
    const indexed = Promise.all([this.games.close(), this.jobs.close()]);
    this.files.close();
    await Promise.race([indexed, setTimeout(INDEX_WAIT_MS, undefined, { ref: false })]);
    await Promise.all([this.edits.flush(), this.budget.close()]);
    await this.library.close();
  }

  private watch(run: GameRun): void {
    let checkedBytes: number | undefined;
    this.keepOnceMarked(run);
    run.on('alert', (text: string) => this.emit('alert', text));
    run.on('recorded', async () => {
      const step = this.library.settings.value.diskBudgetBytes * BUDGET_CHECK_FRACTION;
      if (checkedBytes !== undefined && run.store.bytes - checkedBytes < step) return;
      checkedBytes = run.store.bytes;
      if ((await this.tidyDisk()) || !run.connection) return;
      run.settle();
      run.store.stop('the runs that are open fill the disk budget', run.time);
    });
  }

  private keepOnceMarked(run: Run): void {
    run.on('marked', () => {
      if (!run.info().path) run.settle();
      const { path } = run.info();
      if (path && !this.library.isKept(path)) void this.library.keep(path, true).then(() => this.changed(true));
    });
  }

  private pathsInUse(): string[] {
    const newest = this.runs.at(-1);
    const inUse = this.runs.filter((run) => run === newest || run.readers > 0 || run.info().connected);
    return inUse.flatMap((run) => run.info().path ?? []);
  }

  /** Each notice takes the place of the one before, since a full folder loses a recording to every new one. */
  private removed(names: string[]): void {
    this.files.uploads.sweep();
    const what = names.length > 1 ? counted(names.length, 'old recording') : names[0];
    this.removalNotice = `The disk budget removed ${what}. Runs that are bookmarked or kept are never removed.`;
    this.emit('alert', this.removalNotice);
  }
}
