import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult } from '../analysis/finding';
import { type Codecs, MAX_CHUNK_BYTES } from '../recording/format';
import { type Page, packPages } from '../timeline/page';
import type { Totals } from './totals';

/** Goes up whenever the rules would find or say anything else, so that stored findings are not taken for theirs. */
export const RULES_VERSION = 3;
/** About a minute. Filing this many keeps a viewer's UI thread for a millisecond or two. */
const PART_PAGES = 64;
/** A part closes early at this many series, so that a game with thousands of them makes no huge one. */
const PART_SERIES = 100_000;

/** Some pages, packed and compressed. */
interface Part {
  pageCount: number;
  size: number;
  bytes: Uint8Array;
}

export interface Findings {
  /** Names the rules and the config that made them. */
  madeBy: string;
  result: AnalysisResult;
}

/** All that is known of a run without reading its frames. It is a cache: reading them gives the same. */
export interface IndexContents {
  parts: Part[];
  totals: Totals;
  findings: Findings;
}

export function rulesOf({ rules = {}, zoneBudgets = {}, accept = [] }: AnalysisConfig): string {
  // A reason changes no finding, so writing one must not have a long run judged again.
  return JSON.stringify([RULES_VERSION, rules, zoneBudgets, accept.map(({ why: _, ...entry }) => entry)]);
}

/** A run's pages without their detail, at about 5 MB an hour. */
export class RunIndex {
  pageCount = 0;
  private readonly parts: (Part & { firstPage: number })[] = [];
  private latest: Page[] = [];

  constructor(
    private readonly codecs: Codecs,
    stored: Part[] = [],
  ) {
    for (const part of stored) {
      this.parts.push({ ...part, firstPage: this.pageCount });
      this.pageCount += part.pageCount;
    }
  }

  add({ detail: _, ...page }: Page): void {
    const { latest } = this;
    this.pageCount++;
    if (latest.push(page) < PART_PAGES && latest.length * page.keys.length < PART_SERIES) return;
    this.parts.push({ ...this.partOf(latest), firstPage: this.pageCount - latest.length });
    this.latest = [];
  }

  /** Some packed pages that include the one of this number, and the number of the page after them. */
  packedFrom(first: number): { packed: Uint8Array; next: number } {
    const part = this.parts.find(({ firstPage, pageCount }) => first < firstPage + pageCount);
    if (!part) return { packed: packPages(this.latest.slice(first - this.pageCount)), next: this.pageCount };
    const packed = this.codecs.decompress(part.bytes, Math.min(part.size, MAX_CHUNK_BYTES));
    return { packed, next: part.firstPage + part.pageCount };
  }

  contents(totals: Totals, findings: Findings): IndexContents {
    const parts = this.parts.map(({ firstPage: _, ...part }) => part);
    return { parts: this.latest.length > 0 ? [...parts, this.partOf(this.latest)] : parts, totals, findings };
  }

  private partOf(pages: Page[]): Part {
    const packed = packPages(pages);
    return { pageCount: pages.length, size: packed.length, bytes: this.codecs.compress(packed) };
  }
}
