import { InputError, overLimit } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { Note, TunableMessage } from '../../protocol/messages';
import { TABLES } from '../../protocol/tables';
import type { Block } from '../block/block';
import { BlockBuilder } from '../block/builder';
import { RunModel, withoutShape } from './model';
import { sinceOf } from './versions';

/** The lists of a frame in which each name makes series to plot. */
const SERIES_LISTS = ['cameras', 'stages', 'targets', 'values', 'zones', 'inputs'] as const;

/**
 * Lets messages into a run. It checks what no single one shows: that time never goes back, and the limits on a whole
 * run. It never goes past a limit itself, so a run can go on after a refusal.
 */
export class RunGuard {
  /** Of the last frame. */
  time: number | undefined;
  private readonly model = new RunModel(withoutShape);
  private readonly names = new Map<string, Set<string>>(SERIES_LISTS.map((list) => [list, new Set()]));

  /**
   * `remedy` says what to do about a time that goes back. A game's frames cannot be had again, so with `warn`, rows
   * whose names are past the limit are left out and the frames are kept.
   */
  constructor(
    private readonly remedy = 'sort the file by time, or split it into one file a run',
    private readonly warn?: (text: string) => void,
  ) {}

  /** A note with no time that replaces something does so where it stands, and is given that time. */
  admitNote(sent: Note): Note {
    const { model } = this;
    const { serial: _, present: __, ...kept } = sent as TunableMessage;
    const given = kept as Note;
    if (given.type === 'mesh' && model.meshes.trianglesWith(given) > LIMITS.triangles) {
      throw overLimit('triangles', LIMITS.triangles);
    }
    const replaced = (given as { time?: number }).time === undefined ? model.replacedBy(given) : undefined;
    const isPart = given.type === 'mesh' && given.part;
    const time = replaced ? Math.max(sinceOf(replaced), sinceOf(isPart ? {} : this)) : Number.NaN;
    const note = Number.isFinite(time) ? { ...given, time } : given;
    model.add(note);
    return note;
  }

  admitFrame(frame: Frame): Frame {
    const admitted = this.withNamesAdmitted(frame);
    this.admitTime(frame.time);
    return admitted;
  }

  admitTime(time: number): void {
    if (time < Number(this.time)) throw new InputError(`time goes back from ${this.time} to ${time} s: ${this.remedy}`);
    this.time = time;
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
