const FLIGHT_SECONDS = 30;
/** Thirty seconds of a heavy game at 240 Hz, or five minutes of a usual one that the hub has not taken yet. */
const MAX_BYTES = 32 * 2 ** 20;
/** What an entry costs beyond its data, so that a flood of tiny ones is bounded too. */
const ENTRY_BYTES = 256;

interface Entry {
  data: string | Uint8Array;
  seconds: number;
  /** The hub could not tell a second copy from a new message. */
  once: boolean;
  sent: boolean;
  /** For a batch, the number of the frame after its last. */
  nextFrame?: number;
}

/**
 * The flight recorder and the send queue in one: the last 30 seconds, and a place up to which they have been sent.
 * What falls off the old end unsent is dropped, and the hub counts it by the gap in frame numbers.
 */
export class Backlog {
  /** While a hub may be listening, only the size limit drops what it has not been sent. */
  holdUnsent = true;
  /** The frames before this one aged out, which is no loss to a hub that comes later. */
  firstFrame: number | undefined;
  private readonly entries: Entry[] = [];
  private next = 0;
  private bytes = 0;
  private seconds = 0;

  push(data: string | Uint8Array, seconds = 0, once = false, nextFrame?: number): void {
    this.entries.push({ data, seconds, once, sent: false, nextFrame });
    this.bytes += data.length + ENTRY_BYTES;
    this.seconds += seconds;
    this.trim();
  }

  take(): string | Uint8Array | undefined {
    while (this.next < this.entries.length) {
      const entry = this.entries[this.next++];
      if (entry.once && entry.sent) continue;
      entry.sent = true;
      return entry.data;
    }
    return undefined;
  }

  /** Starts again from the oldest entry. A hub skips the frames that it has, so a reconnect loses none. */
  rewind(): void {
    this.trim();
    this.next = 0;
  }

  /** The last 30 seconds, sent or not. */
  recent(): (string | Uint8Array)[] {
    let first = this.entries.length;
    for (let seconds = 0; first > 0 && seconds < FLIGHT_SECONDS; ) seconds += this.entries[--first].seconds;
    return this.entries.slice(first).map(({ data }) => data);
  }

  trim(): void {
    const { entries } = this;
    while (entries.length > 1) {
      const [oldest] = entries;
      const aged = this.seconds - oldest.seconds >= FLIGHT_SECONDS && (oldest.sent || !this.holdUnsent);
      if (!aged && this.bytes <= MAX_BYTES) return;
      entries.shift();
      if (aged) this.firstFrame = oldest.nextFrame ?? this.firstFrame;
      this.bytes -= oldest.data.length + ENTRY_BYTES;
      this.seconds -= oldest.seconds;
      if (this.next > 0) this.next--;
    }
  }
}
