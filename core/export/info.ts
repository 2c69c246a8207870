import { DEFAULT_SPACE, type Space } from '../../protocol/space';
import { Tally, type Totals } from '../index/totals';
import type { Gap } from '../model/gap';
import { RunModel, withoutShape } from '../model/model';
import type { Source, SourceReport } from '../source';

const INFO_VERSION = 1;

/** What `camscope info --json` prints. Fields are only ever added. */
export interface Info extends Omit<SourceReport, 'incomplete'>, Totals {
  version: typeof INFO_VERSION;
  name: string;
  space: Space;
  /** Seconds from the first frame to the last. */
  duration: number;
  incomplete: Gap[];
  /** It can be replayed. */
  tape: boolean;
  tunables: string[];
  meshes: number;
  triangles: number;
  marks: { time: number; text: string }[];
}

/** Reads a source to its end and says what it holds. */
export async function infoOf(source: Source): Promise<Info> {
  const [tally, model] = [new Tally(), new RunModel(withoutShape)];
  for await (const group of source.messages) {
    for (const message of group) {
      if (message.type === 'frame') tally.add(message);
      else if (message.type === 'picture') tally.addPictures(1);
      else model.add(message);
    }
  }
  const { frames, start, end, dropped, events, pictures, ...names } = source.totals ?? tally.totals();
  const { format, truncated, assumptions } = source.report;
  const { name = '', space = DEFAULT_SPACE, capabilities = [] } = model.hello ?? {};
  return {
    version: INFO_VERSION,
    ...{ name, format, frames, duration: (end ?? 0) - (start ?? 0), start, end, dropped, truncated },
    incomplete: model.gaps(),
    ...names,
    tunables: model.tunables.keys(),
    ...{
      events,
      pictures,
      tape: capabilities.includes('tape'),
      meshes: model.meshes.values().length,
      triangles: model.meshes.triangles,
    },
    marks: model.listMarks().map(({ time, text = '' }) => ({ time, text })),
    space,
    assumptions,
    warnings: [...new Set([...source.report.warnings, ...model.warnings])],
  };
}
