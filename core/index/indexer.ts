import { messageOf } from '../../protocol/errors';
import { activeCamera, type Frame, transitionOf } from '../../protocol/frame';
import { Analyzer } from '../analysis/analyzer';
import type { AnalysisConfig } from '../analysis/config';
import { tablesToJudge } from '../analysis/tables';
import { Block, type PlainBlock } from '../block/block';
import { decodeBlock, type TableFilter } from '../block/codec';
import { isSamePlace, type Placement } from '../model/meshes';
import { TimeOrder } from '../model/order';
import { isOfState, isPicture, parseNotes } from '../recording/notes';
import type { ChunkFilter } from '../recording/read';
import { digestFrame, NO_CARRY } from '../timeline/digest';
import type { Page } from '../timeline/page';
import { PageBuilder } from '../timeline/page-builder';
import { type Findings, rulesOf } from './run-index';
import { Tally, type Totals } from './totals';

/** The next of a run: a chunk, or what has come of the open one since the last piece. */
export interface Piece {
  chunk: number;
  notes: string[];
  /** The new frames of an open chunk. Of one that closes, all its frames, as rows or as its encoded block. */
  frames?: PlainBlock | Uint8Array;
  closes: boolean;
}

/** Reads each frame of a run once, for its pages, its findings and its totals. */
export class Indexer {
  private readonly order = new TimeOrder();
  private readonly analyzer: Analyzer;
  private readonly tables: ChunkFilter | undefined;
  private readonly tally = new Tally();
  private page = new PageBuilder();
  private carry = NO_CARRY;
  /** Of the open chunk. */
  private framesSeen = 0;

  /** With `findingsOnly` it makes no pages and no totals, and is several times quicker. */
  constructor(
    private readonly config: AnalysisConfig,
    private readonly findingsOnly = false,
  ) {
    this.analyzer = new Analyzer(config);
    this.tables = findingsOnly ? tablesToJudge(config) : undefined;
  }

  /** Gives the whole page of a chunk that closes, and of an open one, a page of the new frames. */
  add({ chunk, notes: texts, frames: given, closes }: Piece): Page | undefined {
    const { page, analyzer, framesSeen } = this;
    const notes = parseNotes(texts.filter(isOfState));
    this.tally.addPictures(texts.filter(isPicture).length);
    const frames = this.framesOf(given, this.tables?.(notes), closes ? framesSeen : 0);
    page.makeRoom(frames.length);
    for (const message of this.order.merge(notes, frames)) {
      if (message.type === 'frame' && !this.findingsOnly) this.addFrame(message);
      else analyzer.push(message);
    }
    this.framesSeen = closes ? 0 : framesSeen + frames.length;
    if (closes) this.page = new PageBuilder();
    const first = closes ? 0 : framesSeen;
    return page.frameCount > first ? page.build(chunk, !closes, first) : undefined;
  }

  findings(): Findings {
    return { madeBy: rulesOf(this.config), result: this.analyzer.finish() };
  }

  totals(): Totals {
    return this.tally.totals();
  }

  private framesOf(given: Piece['frames'], tables: TableFilter | undefined, first: number): Frame[] {
    if (!(given instanceof Uint8Array)) return given ? Block.from(given).frames(first) : [];
    const { analyzer } = this;
    try {
      return decodeBlock(given, tables).frames(first);
    } catch (error) {
      analyzer.push({ type: 'incomplete', why: messageOf(error), start: analyzer.world.time });
      return [];
    }
  }

  private addFrame(frame: Frame): void {
    const { page, analyzer } = this;
    const { meshes, space } = analyzer.world;
    for (const transform of frame.transforms ?? []) {
      const placement: Placement = { ...transform, time: frame.time };
      if (!isSamePlace(meshes.latestPlacement(transform.name), placement)) page.place(placement);
    }
    analyzer.push(frame);
    this.tally.add(frame);
    this.carry = digestFrame(frame, page, space, this.carry);
    const active = activeCamera(frame);
    for (const camera of frame.cameras ?? []) {
      // One that is only coming in or going out would have a lane that is empty for the rest of the run.
      if (camera !== active && transitionOf(frame, camera.name)) continue;
      page.span('sight', camera === active ? '' : camera.name, analyzer.sightOf(camera.name)?.state);
    }
  }
}
