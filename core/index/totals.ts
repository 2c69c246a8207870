import type { Frame } from '../../protocol/frame';
import type { Table } from '../../protocol/tables';

/** What a run's frames add up to. Names are in the order in which they first came. */
export interface Totals {
  frames: number;
  /** The game times of the first and last frames, or null with none. */
  start: number | null;
  end: number | null;
  /** Frames that the game could not send. */
  dropped: number;
  events: number;
  /** Stills of the game's picture. */
  pictures: number;
  cameras: string[];
  targets: string[];
  values: string[];
  zones: string[];
}

export const isTallied = ({ list }: Table): boolean =>
  ['cameras', 'targets', 'values', 'zones', 'events'].includes(list);

export class Tally {
  private readonly sums = {
    frames: 0,
    start: null as number | null,
    end: null as number | null,
    dropped: 0,
    events: 0,
    pictures: 0,
  };
  private readonly cameras = new Set<string>();
  private readonly targets = new Set<string>();
  private readonly zones = new Set<string>();
  private readonly values = new Set<string>();

  addPictures(count: number): void {
    this.sums.pictures += count;
  }

  add(frame: Frame): void {
    const { sums } = this;
    sums.frames++;
    sums.start ??= frame.time;
    sums.end = frame.time;
    if (Number.isFinite(frame.dropped)) sums.dropped += frame.dropped ?? 0;
    sums.events += frame.events?.length ?? 0;
    for (const list of ['cameras', 'targets', 'zones'] as const) {
      for (const { name } of frame[list] ?? []) this[list].add(name);
    }
    for (const name in frame.values) this.values.add(name);
  }

  totals(): Totals {
    const { sums, cameras, targets, values, zones } = this;
    return { ...sums, cameras: [...cameras], targets: [...targets], values: [...values], zones: [...zones] };
  }
}
