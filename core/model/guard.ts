import { overLimit } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { Note, TunableMessage } from '../../protocol/messages';
import { TABLES } from '../../protocol/tables';
import type { Block } from '../block/block';
import { BlockBuilder } from '../block/builder';
import { RunModel, withoutShape } from './model';
import { Stretches } from './stretches';
import { sinceOf } from './versions';

/** The lists of a frame in which each name makes series to plot. */
const SERIES_LISTS = ['cameras', 'stages', 'targets', 'values', 'zones', 'inputs', 'aids'] as const;

/**
 * Lets messages into a run. It sees to what no single one shows: that the run's time never goes back, and the limits on
 * a whole run. It never goes past a limit itself, so a run can go on after a refusal.
 */
export class RunGuard {
  /** Of the last frame, on the run's clock. */
  time: number | undefined;
  readonly stretches: Stretches;
  private readonly model = new RunModel(withoutShape);
  private readonly names = new Map<string, Set<string>>(SERIES_LISTS.map((list) => [list, new Set()]));

  /**
   * `remedy` says what to do about frames that are out of order. A game's frames cannot be had again, so with `warn`,
   * rows whose names are past the limit are left out and the frames are kept.
   */
  constructor(
    remedy = 'sort the file by time',
    private readonly warn?: (text: string) => void,
  ) {
    this.stretches = new Stretches(remedy, warn !== undefined);
  }

  /**
   * Gives the note on the run's clock, or nothing while `stretches` holds it for the next frame. A note with no time is
   * given that of where it stands if it replaces something, or with `standsHere`.
   */
  admitNote(sent: Note, standsHere = false): Note | undefined {
    const { model } = this;
    const { serial: _, present: __, ...kept } = sent as TunableMessage;
    const gameTime = kept.time;
    const isUntimed = gameTime === undefined && sent.type !== 'incomplete';
    const given = isUntimed && standsHere ? { ...kept, time: this.time } : this.stretches.onRunClock(kept);
    if (given.type === 'mesh' && model.meshes.trianglesWith(given) > LIMITS.triangles) {
      throw overLimit('triangles', LIMITS.triangles);
    }
    const replaced = (given as { time?: number }).time === undefined ? model.replacedBy(given) : undefined;
    const isPart = given.type === 'mesh' && given.part;
    const time = replaced ? Math.max(sinceOf(replaced), sinceOf(isPart ? {} : this)) : Number.NaN;
    const note = Number.isFinite(time) ? { ...given, time } : given;
    model.add(note);
    // A game that numbers its notes sends its history again, with the times that it had.
    return this.stretches.hold(note, 'serial' in sent ? undefined : gameTime) ? undefined : note;
  }

  /** It puts the frame on the run's clock, in place. The notes that `stretches` holds are then due, ahead of it. */
  admitFrame(frame: Frame): Frame {
    this.admitTime(frame);
    return this.withNamesAdmitted(frame);
  }

  admitTime(frame: Pick<Frame, 'time'>): void {
    this.stretches.place(frame);
    this.time = frame.time;
  }

  /** Not its times: a game may send a block again. */
  admitNames(block: Block): Block {
    const { texts, rows } = block;
    const fits = TABLES.every(({ list, kind, field, width }) => {
      if (!this.names.has(list)) return true;
      const { numbers } = rows[kind - 1];
      const seen = new Uint8Array(texts.length);
      for (let at = field.name.column; at < numbers.length; at += width) {
        if (!seen[numbers[at]] && !this.admitName(list, texts[numbers[at]])) return false;
        seen[numbers[at]] = 1;
      }
      return true;
    });
    if (fits) return block;
    const builder = new BlockBuilder();
    for (const frame of block.frames()) builder.addFrame(this.withNamesAdmitted(frame));
    return builder.build();
  }

  private withNamesAdmitted(given: Frame): Frame {
    let frame = given;
    for (const list of SERIES_LISTS) {
      const admits = (name: string): boolean => this.admitName(list, name);
      if (list === 'values') {
        const { values } = frame;
        if (!values || Object.keys(values).every(admits)) continue;
        frame = { ...frame, values: Object.fromEntries(Object.entries(values).filter(([name]) => admits(name))) };
      } else if (frame[list]?.some(({ name }) => !admits(name))) {
        frame = { ...frame, [list]: frame[list]?.filter(({ name }) => admits(name)) };
      }
    }
    return frame;
  }

  private admitName(list: string, name: string): boolean {
    const names = this.names.get(list) as Set<string>;
    if (names.size < LIMITS.series) names.add(name);
    if (names.has(name)) return true;
    const error = overLimit(`series of ${list}`, LIMITS.series);
    if (!this.warn) throw error;
    this.warn(`the game has ${error.message}, so those with further names are left out of its frames`);
    return false;
  }
}
