import type { Frame } from '../../protocol/frame';
import type { LogMessage, Note } from '../../protocol/messages';
import { firstWhere } from '../search';

/** These say something of the run, and change nothing in it, so they wait for no frame that is yet to come. */
const REMARKS = new Set(['hello', 'mark', 'warning', 'incomplete']);

/**
 * Puts a run in order of time: each note after the frames at or before its time, however early it came. Whoever
 * reads a run reads it through this, so that a log, a recording and a live game give the same answers.
 */
export class TimeOrder {
  /** Each with the time of the frames that it must follow, earliest first. */
  private readonly waiting: { after: number; note: Note }[] = [];
  private time = Number.NEGATIVE_INFINITY;
  private remarkTime = Number.NEGATIVE_INFINITY;

  /** Takes some notes and the frames that came with them, as in a chunk, and gives all that is due. */
  merge(notes: Note[], frames: Frame[]): LogMessage[] {
    const { waiting } = this;
    const merged: LogMessage[] = [];
    const release = (isDue: (after: number) => boolean): void => {
      if (waiting.length === 0) return;
      const count = firstWhere(waiting.length, (i) => !isDue(waiting[i].after));
      for (const { note } of waiting.splice(0, count)) merged.push(note);
    };
    // What was declared ahead of the first frame, and with its time, is there from the start.
    if (this.time === Number.NEGATIVE_INFINITY) release((after) => after <= frames[0]?.time);
    const end = frames.at(-1)?.time ?? this.time;
    for (const note of notes) {
      let after = Math.max(this.time, ('time' in note ? note.time : undefined) ?? this.time);
      // Changes to one bookmark must stay in their order, whatever their times.
      if (REMARKS.has(note.type)) after = this.remarkTime = Math.max(this.remarkTime, Math.min(after, end));
      const place = firstWhere(waiting.length, (i) => waiting[i].after > after);
      waiting.splice(place, 0, { after, note });
    }
    for (const frame of frames) {
      release((after) => after < frame.time);
      merged.push(frame);
    }
    this.time = end;
    release((after) => after <= end);
    return merged;
  }

  /** The notes whose time the run never reached. */
  rest(): Note[] {
    return this.waiting.splice(0).map(({ note }) => note);
  }
}
