import type { TransitionSample } from '../../protocol/frame';
import type { PlainBlock } from '../block/block';
import type { Placement } from '../model/meshes';
import { pack, unpack } from '../pack';
import { sameValue } from '../same-value';

/** What the timeline keeps of one block. It is made off the UI thread, and is plain data. */

export type ThingKind = 'camera' | 'target' | 'hint' | 'rays' | 'shapes' | 'zone' | 'stage' | 'state' | 'aid';

/**
 * `state` lanes have the name of their value, and `sight` lanes that of their camera, unless it is the active one.
 * `transition` lanes are numbered, since each half of a split screen can have one at once.
 * `join` has the steps between the stretches of a run, each labelled with what the game's clock then showed.
 */
export type LaneKind = 'camera' | 'hint' | 'sight' | 'trouble' | 'state' | 'join' | 'transition';

/** From the frame before its first to its last, so that the spans of a lane meet. */
export interface Span {
  label: string;
  start: number;
  end: number;
}

/** That of a span in which a text changed too often to keep each. */
export const BUSY_LABEL = 'changing';

export interface Lane {
  kind: LaneKind;
  name: string;
  spans: Span[];
}

/** What the timeline calls a transition. */
export function transitionLabel({ kind, from, to }: TransitionSample): string {
  return `${kind}: ${from} → ${to}`;
}

export const RESTART_EVENT = 'clock restart';

export interface TimelineEvent {
  time: number;
  /** The index of its frame. In a page, it counts from the page's first. */
  index: number;
  /** The game's own events have their own names. The rest are `camera`, `cut`, `transition`, `hint`, `state`, `dropped` and `clock restart`. */
  name: string;
  text: string;
}

/** The bulk of a page, which the timeline may let go and ask for again. */
export interface PageDetail {
  /** Series after series, each with a number for each frame. NaN where a frame has none. */
  samples: Float64Array;
  /** The encoded block, or for an open page, its rows. */
  frames?: Uint8Array | PlainBlock;
}

export interface Page {
  chunk: number;
  /** An open page has some frames of a chunk that is still being filled. The chunk's whole page replaces them all. */
  open: boolean;
  times: Float64Array;
  keys: string[];
  /** The least and the greatest of each series, in pairs. */
  extremes: Float64Array;
  lanes: Lane[];
  events: TimelineEvent[];
  things: [ThingKind, string][];
  /** Frames missing between those of the run. */
  dropped: number;
  /** Where it leaves each mesh that it moves. */
  placements: Placement[];
  detail?: PageDetail;
}

/** A page is made with the samples of its detail. Whoever holds its frames adds them. */
export function withFrames(page: Page, frames: PageDetail['frames']): Page {
  return { ...page, detail: page.detail && { ...page.detail, frames } };
}

/** Most pages have the series and the things of the one before, so those are only written when they change. */
export function packPages(pages: Page[]): Uint8Array {
  const repeats = (i: number, list: 'keys' | 'things'): boolean =>
    i > 0 && sameValue(pages[i][list], pages[i - 1][list]);
  return pack(
    pages.map((page, i) => ({
      ...page,
      keys: repeats(i, 'keys') ? undefined : page.keys,
      things: repeats(i, 'things') ? undefined : page.things,
    })),
  );
}

export function unpackPages(bytes: Uint8Array): Page[] {
  const pages = unpack<Page[]>(bytes);
  for (const [i, page] of pages.entries()) {
    page.keys ??= pages[i - 1].keys;
    page.things ??= pages[i - 1].things;
  }
  return pages;
}
