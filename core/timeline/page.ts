/** What the timeline keeps of one block. It is made off the UI thread, and holds only what can be transferred. */

export type ThingKind = 'camera' | 'target' | 'hint' | 'rays' | 'shapes' | 'zone' | 'stage' | 'state';

/** `state` lanes have the name of their value. `moved` lanes have that of a mesh, and are the frames that place it. */
export type LaneKind = 'camera' | 'hint' | 'sight' | 'trouble' | 'state' | 'moved';

/** From the frame before its first to its last, so that the spans of a lane meet. */
export interface Span {
  label: string;
  start: number;
  end: number;
}

export interface Lane {
  kind: LaneKind;
  name: string;
  spans: Span[];
}

export interface TimelineEvent {
  time: number;
  /** The index of its frame. In a page, it counts from the page's first. */
  index: number;
  /** The game's own events have their own names. The rest are `camera`, `cut`, `hint`, `state` and `dropped`. */
  name: string;
  text: string;
}

/** The bulk of a page, which the timeline may let go and ask for again. */
export interface PageDetail {
  /** Series after series, each with a number for each frame. NaN where a frame has none. */
  samples: Float64Array;
  /** The encoded block. */
  bytes: Uint8Array;
}

export interface Page {
  chunk: number;
  /** An open page is replaced by the next one that comes. */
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
  detail?: PageDetail;
}
