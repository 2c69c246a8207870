import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { Note } from '../../protocol/messages';
import { isPositive } from '../math/scalar';

/** A clock has started again if it goes back by so many seconds and so many usual steps. Swapped rows go back by less. */
const FAR_BACK = { seconds: 0.5, steps: 5 };
/** It also has if it is back within this first part of the stretch, however short that was. */
const NEAR_START = 0.25;
/** Seconds between two stretches, where nothing tells how long a frame is. */
const USUAL_STEP = 1 / 60;
/** Seconds. A bookmark made while a level loads is within this of the level's first frame. */
const LOADING = 1;

/** These point at a moment, which may well be in the past. Any other note changes the frames after it. */
const isOfMoment = ({ type }: Note): boolean => type === 'mark' || type === 'picture';

/**
 * A game's clock may start again, as when a level loads, while a run's never goes back. So each new start is a stretch
 * of the run, which is laid one step after the last frame.
 */
export class Stretches {
  /** The run's time less the game's, in the present stretch. */
  offset = 0;
  /** The run's times of the last frame before the present stretch, and of its own first. */
  private joinedAfter = Number.NEGATIVE_INFINITY;
  private joinedAt = Number.NEGATIVE_INFINITY;
  /** The present stretch on the game's clock, and how often that has advanced. */
  private span: { first: number; last: number; steps: number } | undefined;
  private held: { note: Note; gameTime: number | undefined }[] = [];

  /**
   * `remedy` says what to do about frames that are out of order. A file that goes back before it has gone forward is
   * more likely unsorted, while a game, `isLive`, sends its frames as it makes them.
   */
  constructor(
    private readonly remedy: string,
    private readonly isLive: boolean,
  ) {}

  /** The run's time at which the present stretch starts. The first has always been. */
  get start(): number {
    return this.joinedAt;
  }

  /** Whether a frame of this time can join the run just as it is. */
  keepsTime(time: number): boolean {
    return this.offset === 0 && !(time < Number(this.span?.last));
  }

  /** Puts the frame on the run's clock, in place. It throws for one that is only out of order. */
  place(frame: Pick<Frame, 'time' | 'dt' | 'clockRestart'>): void {
    const { span } = this;
    const { time } = frame;
    const goesBack = span !== undefined && time < span.last;
    if (goesBack) {
      const looksRestarted = this.isRestart(time) && (span.steps > 0 || this.isLive);
      if (!looksRestarted && frame.clockRestart === undefined) {
        throw new InputError(`time goes back from ${span.last} to ${time} s: ${this.remedy}`);
      }
      this.join(span.last + this.offset, frame);
    }
    if (!span || goesBack) this.span = { first: time, last: time, steps: 0 };
    else if (time > span.last) Object.assign(span, { last: time, steps: span.steps + 1 });
    frame.time = time + this.offset;
  }

  /** The note on the run's clock. */
  onRunClock(note: Note): Note {
    if (this.joinedAt === Number.NEGATIVE_INFINITY || note.type === 'hello') return note;
    if (note.type !== 'incomplete') return note.time === undefined ? note : this.moved(note, note.time);
    const [start, end] = [note.start, note.end].map((time) => (time === undefined ? time : time + this.offset));
    return { ...note, start, end };
  }

  /**
   * A level may be sent on its new clock before its first frame, and only that frame can tell it from a note about the
   * past. So such a note waits, as do those behind it. Gives whether this one does.
   */
  hold(note: Note, gameTime: number | undefined): boolean {
    const mayBeAhead = gameTime !== undefined && this.isRestart(gameTime);
    if (!mayBeAhead && this.held.length === 0) return false;
    this.held.push({ note, gameTime: mayBeAhead ? gameTime : undefined });
    return true;
  }

  takeHeld(): Note[] {
    return this.held.length === 0 ? [] : this.held.splice(0).map(({ note }) => note);
  }

  private get meanStep(): number | undefined {
    const { span } = this;
    return span?.steps ? (span.last - span.first) / span.steps : undefined;
  }

  private isRestart(time: number): boolean {
    const { span, meanStep } = this;
    if (!span) return false;
    if (span.last - time > Math.max(FAR_BACK.seconds, FAR_BACK.steps * (meanStep ?? 0))) return true;
    return meanStep !== undefined && time - span.first < NEAR_START * (span.last - span.first);
  }

  private join(end: number, frame: Pick<Frame, 'time' | 'dt' | 'clockRestart'>): void {
    const { time, dt } = frame;
    const usual = this.meanStep ?? USUAL_STEP;
    // The first step after a load may be none, or the whole load.
    this.offset = end + (isPositive(dt) && dt > usual / 2 && dt < usual * 2 ? dt : usual) - time;
    this.joinedAfter = end;
    this.joinedAt = time + this.offset;
    frame.clockRestart = time;
    for (const each of this.held) {
      const { note, gameTime } = each;
      if (gameTime === undefined || (isOfMoment(note) && gameTime > time + LOADING)) continue;
      // As at the start of a run, what is declared with the first frame's time holds for that frame too.
      each.note = this.moved(note, isOfMoment(note) || gameTime > time ? gameTime : Number.NEGATIVE_INFINITY);
    }
  }

  private moved(note: Note, gameTime: number): Note {
    const earliest = isOfMoment(note) ? this.joinedAt : this.joinedAfter;
    return { ...note, time: Math.max(earliest, gameTime + this.offset) } as Note;
  }
}

/** For a file's report, from the first frame of a later stretch. */
export function restartText({ time, clockRestart }: Frame): string {
  return `the clock starts again at ${clockRestart} s, so a new stretch of the run begins at ${time.toFixed(2)} s`;
}
