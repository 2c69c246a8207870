import type { InputFile } from '../source';

/** What an exporter needs besides its source. */
export interface ExportContext {
  /** For a table, which holds one camera a frame: this one, in place of the active one. */
  camera?: string;
  /** Tells the user of something that the format cannot hold. */
  warn(text: string, flagAdvice?: string): void;
  /** Keeps text out of memory until it can be used. */
  spool(text: AsyncIterable<string>): Promise<InputFile>;
}
