import { type Entry, type Segment, Start } from './start';

const FLIGHT_SECONDS = 30;
/** Thirty seconds of a heavy game at 240 Hz, or five minutes of a usual one that the hub has not taken yet. */
const MAX_BYTES = 32 * 2 ** 20;
/** For meshes and paths that have been replaced or removed: about two million triangles. */
const MAX_PAST_BYTES = 128 * 2 ** 20;
/** What an entry or a placement costs beyond its data, so that a flood of tiny ones is bounded too. */
const ENTRY_BYTES = 256;

type Message = string | Uint8Array;

interface Kept extends Segment {
  seconds: number;
  bytes: number;
  /** Of what its entries replace, which is let go with it. */
  pastBytes: number;
  /** The number of the frame after its last. */
  nextFrame?: number;
  sent?: boolean;
  dropped?: boolean;
}

const emptySegment = (): Kept => ({ entries: [], seconds: 0, bytes: 0, pastBytes: 0 });

/**
 * The flight recorder and the send queue in one: the last 30 seconds in order, and what was true before them. Frames
 * that fall off the old end unsent are dropped, and the hub counts them by the gap in frame numbers.
 */
export class Backlog {
  /** While a hub may be listening, only the size limits drop what it has not been sent. */
  holdUnsent = true;
  /** The frames before this one aged out, which is no loss to a hub that comes later. */
  firstFrame: number | undefined;
  private readonly start = new Start();
  private open = emptySegment();
  /** The open one is last. */
  private readonly segments = [this.open];
  private droppedCount = 0;
  private readonly total = emptySegment();
  private serial = 0;

  /** `onShort` is told how many seconds are left whenever a size limit cuts into the last 30. */
  constructor(private readonly onShort: (seconds: number) => void) {}

  /** `count` is how many messages it has. */
  add(entry: Omit<Entry, 'serial'>, count = 1, bytes = 0, pastBytes = 0): void {
    this.open.entries.push({ ...entry, serial: this.serial });
    this.serial += count;
    this.grow(0, bytes + ENTRY_BYTES, pastBytes);
    // A paused game closes no batch, however much it says.
    if (this.open.bytes > MAX_BYTES / 2 || this.open.pastBytes > MAX_PAST_BYTES / 2) this.close();
    this.trim();
  }

  addBatch(batch: Uint8Array, seconds: number, nextFrame: number, placed: Segment['placed'] = []): void {
    Object.assign(this.open, { batch, nextFrame, placed });
    this.grow(seconds, batch.length + ENTRY_BYTES * (1 + placed.length), 0);
    this.close();
    this.trim();
  }

  /** All of it for one connection, and then what comes. It gives nothing while there is no more. */
  *read(): Generator<Message | undefined> {
    const { start, segments } = this;
    let serial = -1;
    function* send(entry: Entry, isStart?: boolean): Generator<string> {
      if (entry.serial <= serial) return;
      const isRepeat = entry.sent === true;
      serial = entry.serial;
      entry.sent = true;
      yield* entry.texts(serial, isRepeat, isStart);
    }
    // Once more after each gap.
    for (;;) {
      for (const [key, entry] of start.entries) {
        if (entry.removes) start.entries.delete(key);
        yield* send(entry, true);
      }
      let leads = true;
      let at = this.droppedCount;
      while (at >= this.droppedCount) {
        const segment = segments[at++ - this.droppedCount];
        for (let i = 0; !segment.dropped && (i < segment.entries.length || segment === this.open); ) {
          if (i < segment.entries.length) yield* send(segment.entries[i++]);
          else yield;
        }
        if (segment.dropped) break;
        segment.sent = true;
        if (!segment.batch) continue;
        yield leads ? start.lead(segment.batch) : segment.batch;
        leads = false;
      }
    }
  }

  /** The last 30 seconds, sent or not, as a run that stands alone. */
  recent(): Message[] {
    const start = new Start(this.start);
    const segments = [...this.segments];
    for (let { seconds } = this.total; seconds - segments[0].seconds >= FLIGHT_SECONDS; segments.shift()) {
      seconds -= segments[0].seconds;
      start.pass(segments[0]);
    }
    const first = segments.find(({ batch }) => batch)?.batch;
    return [{ entries: [...start.entries.values()] } as Segment, ...segments]
      .flatMap(({ entries, batch }, i) => [
        ...entries.flatMap(({ texts, serial }) => [...texts(serial, false, i === 0)]),
        batch && batch === first ? start.lead(batch) : (batch ?? ''),
      ])
      .filter((message) => message !== '');
  }

  trim(): void {
    const { segments, total } = this;
    let isShort = false;
    while (segments.length > 1) {
      const [oldest] = segments;
      const isOld = total.seconds - oldest.seconds >= FLIGHT_SECONDS;
      const aged = isOld && (oldest.sent || !this.holdUnsent);
      if (!aged && total.bytes <= MAX_BYTES && total.pastBytes <= MAX_PAST_BYTES) break;
      if (aged) this.firstFrame = oldest.nextFrame ?? this.firstFrame;
      isShort ||= !isOld && oldest.batch !== undefined;
      oldest.dropped = true;
      segments.shift();
      this.droppedCount++;
      this.start.pass(oldest);
      total.seconds -= oldest.seconds;
      total.bytes -= oldest.bytes;
      total.pastBytes -= oldest.pastBytes;
    }
    if (isShort) this.onShort(total.seconds);
  }

  private grow(seconds: number, bytes: number, pastBytes: number): void {
    for (const kept of [this.open, this.total]) {
      kept.seconds += seconds;
      kept.bytes += bytes;
      kept.pastBytes += pastBytes;
    }
  }

  private close(): void {
    this.open = emptySegment();
    this.segments.push(this.open);
  }
}
