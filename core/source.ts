import type { LogMessage } from '../protocol/messages';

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
}

/** What reading a file found out about the file itself. It is complete once the messages have all been read. */
export interface SourceReport {
  format: string;
  /** The file ends before it should. */
  truncated: boolean;
  warnings: string[];
  assumptions: Assumption[];
}

/**
 * A run, read from any format. It starts with a `hello`, and frame times never go back.
 * Messages come in small groups, since one `await` for each would cost more than reading it.
 */
export interface Source {
  report: SourceReport;
  messages: AsyncIterable<LogMessage[]>;
}

/** A file that can be read in any order. */
export interface InputFile {
  /** Without its folder. */
  name: string;
  size: number;
  /** Gives fewer bytes at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
}
