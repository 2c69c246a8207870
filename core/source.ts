import type { IncompleteMessage, LogMessage } from '../protocol/messages';
import type { Totals } from './index/totals';
import { gapText } from './model/gap';

/** Something that a file leaves open, and what was taken for it. */
export interface Assumption {
  /** The import option that changes it. The flag is the same word in kebab case. */
  option: string;
  /** For people: "Time unit". */
  label: string;
  value: string;
  choices: string[];
  /** Why this value was taken. */
  reason: string;
  /** Another value is about as likely, so the app asks before it opens the file. */
  doubtful?: true;
  /** What shows that the value is wrong, and the choices that the file fits better, if any, best first. */
  better?: { choices: string[]; reason: string };
}

/** What reading a file found out about the file itself. It is complete once the messages have all been read. */
export interface SourceReport {
  format: string;
  /** The file ends before it should. */
  truncated: boolean;
  /** The file has no `hello`, so its run is named after it. */
  namesNoGame?: true;
  warnings: string[];
  assumptions: Assumption[];
  /** What is missing from the run. `notingGaps` sees to it that each is among the messages too. */
  incomplete: IncompleteMessage[];
}

export function emptyReport(format: string): SourceReport {
  return { format, truncated: false, warnings: [], assumptions: [], incomplete: [] };
}

/**
 * A run, read from any format. It starts with a `hello`, and frame times never go back.
 * Messages come in small groups, since one `await` for each would cost more than reading it.
 */
export interface Source {
  report: SourceReport;
  messages: AsyncIterable<LogMessage[]>;
  /** For a reader that asked for no more than this of the frames, and got it from an index. They are then left out. */
  totals?: Totals;
}

/** Makes a source's report and its messages tell of the same gaps, so that both people and exports get them. */
export async function* notingGaps({ report, messages }: Source): AsyncGenerator<LogMessage[]> {
  const noted: IncompleteMessage[] = [];
  let start: number | undefined;
  for await (const group of messages) {
    for (const message of group) {
      if (message.type === 'frame') start = message.time;
      else if (message.type === 'incomplete') noted.push(message);
    }
    yield group;
  }
  const found = report.incomplete.map((gap) => ({ start, ...gap }));
  report.incomplete = [...noted, ...found];
  report.truncated ||= noted.some(({ cutOff }) => cutOff);
  report.warnings = [...new Set([...report.warnings, ...report.incomplete.map(gapText)])];
  if (found.length > 0) yield found;
}

/** A file that can be read in any order. */
export interface InputFile {
  /** Without its folder. */
  name: string;
  size: number;
  /** Gives fewer bytes at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
}
