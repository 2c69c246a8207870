import { withPlacements } from './placements';

/** A note, or the parts of a mesh, in its place among the frames. */
export interface Entry {
  /**
   * Called when a hub needs them, so that a large mesh costs nothing until then. An empty text is a pause for breath.
   * `isStart` says that it stands for all the earlier ones of its key.
   */
  texts(serial: number, isRepeat: boolean, isStart?: boolean): Iterable<string>;
  /** That of its first message. */
  serial: number;
  /** It holds until another of the same key comes. With none it is an event. */
  key?: string;
  /** It ends what its key declared. */
  removes?: boolean;
  sent?: boolean;
  /** A hub was sent it, or an earlier one of its key. */
  known?: boolean;
}

/** A batch of frames, and what was said before it closed. */
export interface Segment {
  entries: Entry[];
  batch?: Uint8Array;
  /** Where the batch leaves the meshes that it moves, by name. */
  placed?: [string, Float64Array][];
}

export const meshKey = (name: string): string => `mesh ${name}`;

/** What was true just before the oldest frame that is kept. A late hub gets this first, and then the changes. */
export class Start {
  /** By key, in order of their serials. */
  readonly entries: Map<string, Entry>;
  private readonly placed: Map<string, [string, Float64Array]>;

  constructor(from?: Start) {
    this.entries = new Map(from?.entries);
    this.placed = new Map(from?.placed);
  }

  /** Moves on to the end of a segment. */
  pass({ entries, placed = [] }: Segment): void {
    for (const entry of entries) {
      const { key, removes, sent } = entry;
      if (key === undefined) continue;
      const before = this.entries.get(key);
      entry.known = before?.known || before?.sent;
      this.entries.delete(key);
      if (removes) this.placed.delete(key);
      // A removal only stays for a hub that has the mesh, and has missed it.
      if (!removes || (entry.known && !sent)) this.entries.set(key, entry);
    }
    for (const each of placed) {
      this.placed.delete(meshKey(each[0]));
      this.placed.set(meshKey(each[0]), each);
    }
  }

  /** The batch that follows it, with every mesh put in its place in the first frame. */
  lead(batch: Uint8Array): Uint8Array {
    return this.placed.size > 0 ? withPlacements(batch, [...this.placed.values()]) : batch;
  }
}
