import type { Frame } from '../../protocol/frame';
import { DEFAULT_SPACE, type Space } from '../../protocol/space';
import { LevelState } from '../import/level-state';
import type { Source, SourceReport } from '../source';
import { Marks } from './marks';

const INFO_VERSION = 1;

/** What `camscope info --json` prints. Fields are only ever added. */
export interface Info extends SourceReport {
  version: typeof INFO_VERSION;
  name: string;
  space: Space;
  frames: number;
  /** Seconds from the first frame to the last. */
  duration: number;
  /** The game times of the first and last frames, or null with none. */
  start: number | null;
  end: number | null;
  /** Frames that the game could not send. */
  dropped: number;
  cameras: string[];
  targets: string[];
  values: string[];
  zones: string[];
  tunables: string[];
  events: number;
  meshes: number;
  triangles: number;
  marks: { time: number; text: string }[];
}

/** Reads a source to its end and says what it holds. */
export async function infoOf(source: Source): Promise<Info> {
  const totals = new Totals();
  const [level, marks] = [new LevelState(), new Marks()];
  const [tunables, warnings] = [new Set<string>(), new Set<string>()];
  let hello = { name: '', space: DEFAULT_SPACE };
  for await (const group of source.messages) {
    for (const message of group) {
      if (message.type === 'frame') totals.add(message);
      else if (message.type === 'hello') hello = message;
      else if (message.type === 'mesh') level.apply(message);
      else if (message.type === 'mark') marks.apply(message);
      else if (message.type === 'tunable') tunables.add(message.path);
      else if (message.type === 'warning') warnings.add(message.text);
    }
  }
  const { frames, start, end, dropped, events } = totals;
  const { format, truncated, assumptions } = source.report;
  return {
    version: INFO_VERSION,
    ...{ name: hello.name, format, frames, duration: (end ?? 0) - (start ?? 0), start, end, dropped, truncated },
    cameras: [...totals.cameras],
    targets: [...totals.targets],
    values: [...totals.values],
    zones: [...totals.zones],
    tunables: [...tunables],
    ...{ events, meshes: level.meshes.size, triangles: level.triangles },
    marks: marks.list().map(({ time, text = '' }) => ({ time, text })),
    space: hello.space,
    assumptions,
    warnings: [...new Set([...source.report.warnings, ...warnings])],
  };
}

class Totals {
  frames = 0;
  dropped = 0;
  events = 0;
  start: number | null = null;
  end: number | null = null;
  readonly cameras = new Set<string>();
  readonly targets = new Set<string>();
  readonly zones = new Set<string>();
  readonly values = new Set<string>();

  add(frame: Frame): void {
    this.frames++;
    this.start ??= frame.time;
    this.end = frame.time;
    if (Number.isFinite(frame.dropped)) this.dropped += frame.dropped ?? 0;
    this.events += frame.events?.length ?? 0;
    for (const list of ['cameras', 'targets', 'zones'] as const) {
      for (const { name } of frame[list] ?? []) this[list].add(name);
    }
    for (const name in frame.values) this.values.add(name);
  }
}
