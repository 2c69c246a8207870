import type { AnalysisConfig } from '../../core/analysis/config';
import { type Findings, type IndexContents, RunIndex, rulesOf } from '../../core/index/run-index';
import type { Codecs } from '../../core/recording/format';
import { type Page, packPages } from '../../core/timeline/page';
import type { Analysis } from '../../core/viewer-protocol';
import { messageOf } from '../../protocol/errors';
import type { Indexers } from './indexers';
import { Pass, type PassSource } from './pass';

/** A viewer that keeps up gets these with their detail, and need not ask for it. */
const RECENT_PAGES = 4;

/** What all the runs of a hub share. */
export interface RunServices {
  codecs: Codecs;
  indexers: Indexers;
  /** That of the fault rules, as it is now. */
  config(): AnalysisConfig;
}

export interface IndexedRun extends PassSource {
  /** More of the past is still being found. */
  readonly loading: boolean;
  readonly readers: number;
  addAlert(text: string): void;
}

/** Where a reader is among a run's pages. */
export interface PageCursor {
  closed: number;
  open: number;
}

/** A run's pages and findings: those stored with it where they hold, and otherwise from a pass over its frames. */
export class Indexing {
  private index: RunIndex;
  private recent: Page[] = [];
  private open: Page[] = [];
  private lastChunk = -1;
  private stored: Omit<IndexContents, 'parts'> | undefined;
  private paging: Pass | undefined;
  /** For when the findings at hand were made by other rules or another config. */
  private judging: Pass | undefined;
  private isResting = false;
  private shown: { findings: Findings; analysis: Analysis } | undefined;

  constructor(
    private readonly run: IndexedRun,
    private readonly services: RunServices,
    private readonly onChange: () => void,
  ) {
    this.index = new RunIndex(services.codecs);
  }

  /** The same object for as long as it is the latest. */
  get analysis(): Analysis | undefined {
    return this.shown?.analysis;
  }

  restore({ parts, ...stored }: IndexContents): void {
    this.index = new RunIndex(this.services.codecs, parts);
    this.stored = stored;
    this.isResting = true;
  }

  /** Resolves when all that the run holds has its pages. */
  async follow(): Promise<void> {
    const { run, services } = this;
    const config = services.config();
    if (!this.isResting) this.paging ??= new Pass(run, services.indexers, config, false, (pages) => this.add(pages));
    const madeBy = this.paging ? rulesOf(this.paging.config) : this.stored?.findings.madeBy;
    if (this.judging && rulesOf(this.judging.config) !== rulesOf(config)) this.stopJudging();
    if (madeBy !== rulesOf(config) && run.readers > 0) {
      this.judging ??= new Pass(run, services.indexers, config, true, () => this.show());
    }
    const failed = (error: unknown): void => run.addAlert(`The run could not be read on: ${messageOf(error)}`);
    this.judging?.follow().catch(failed);
    this.show();
    await this.paging?.follow().catch(failed);
  }

  /** What to store with the run. Nothing after a failure. */
  async contents(): Promise<IndexContents | undefined> {
    await this.follow();
    const latest = this.paging ? this.paging.isDrained && this.paging.latest : this.stored;
    return latest ? this.index.contents(latest.totals, latest.findings) : undefined;
  }

  /** The next pages for a reader, packed. */
  pagesAfter(cursor: PageCursor): Uint8Array | undefined {
    const { index, recent, open } = this;
    const behind = index.pageCount - cursor.closed;
    if (behind === 0) {
      const unsent = open.slice(cursor.open);
      cursor.open = open.length;
      return unsent.length > 0 ? packPages(unsent) : undefined;
    }
    const { packed, next } =
      behind > recent.length
        ? index.packedFrom(cursor.closed)
        : { packed: packPages(recent.slice(-behind)), next: index.pageCount };
    Object.assign(cursor, { closed: next, open: 0 });
    return packed;
  }

  /** Lets go of the passes, which hold the level, and keeps what they found. */
  rest(): void {
    this.stored = this.paging?.latest ?? this.stored;
    this.paging?.end();
    this.paging = undefined;
    this.stopJudging();
    this.isResting = true;
  }

  /** For a run that goes on after a rest. It is read again from its start. */
  wake(): void {
    this.isResting = false;
  }

  private stopJudging(): void {
    this.judging?.end();
    this.judging = undefined;
  }

  private add(pages: Page[]): void {
    for (const page of pages) {
      if (page.chunk <= this.lastChunk) continue;
      if (page.open) this.open.push(page);
      else {
        this.index.add(page);
        this.recent = this.run.loading ? [] : [...this.recent, page].slice(-RECENT_PAGES);
        this.open = [];
        this.lastChunk = page.chunk;
      }
    }
    this.show();
  }

  private show(): void {
    const { shown } = this;
    const pass = this.judging ?? this.paging;
    const findings = (pass ? pass.latest : this.stored)?.findings ?? shown?.findings;
    const holds = findings?.madeBy === rulesOf(this.services.config());
    // A live game keeps a pass that has once caught up only moments behind.
    const wasCaughtUp = shown?.analysis.caughtUp === true && shown.findings.madeBy === findings?.madeBy;
    const caughtUp = holds && !this.run.loading && (!pass || pass.isDrained || wasCaughtUp);
    const isNews = findings !== shown?.findings || caughtUp !== shown?.analysis.caughtUp;
    if (findings && isNews && (holds || findings === shown?.findings)) {
      this.shown = { findings, analysis: { ...findings.result, caughtUp } };
    }
    this.onChange();
  }
}
