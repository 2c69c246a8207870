import type { AnalysisConfig } from '../../core/analysis/config';
import type { Extras } from '../../core/export/clip';
import type { ImportOptions } from '../../core/import/options';
import type { SourceReport } from '../../core/source';
import { readBookmarks, withBookmarks } from './bookmarks';
import { openFile } from './open';
import { saveSource } from './save';

export interface Conversion extends Extras {
  input: string;
  /** The input's real name, when it is an upload. */
  name?: string;
  options?: ImportOptions;
  level?: string;
  /** A recording of an earlier reading of the input, whose bookmarks are carried over. */
  marksFrom?: string;
  out: string;
  from?: number;
  to?: number;
  /** The input is the recording of a run that this hub has not finished. */
  isGrowing?: boolean;
  config?: AnalysisConfig;
}

export interface Converted {
  report: SourceReport;
  /** What the output format could not hold. */
  warnings: string[];
}

export type Converter = (
  conversion: Conversion,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
) => Promise<Converted>;

export const convertFile: Converter = async (conversion, onProgress, signal) => {
  const { input, name, options, level, marksFrom, out, from, to, pictures, tape, isGrowing, config } = conversion;
  const read = await openFile(input, { ...options, name, level, isGrowing, onProgress, signal });
  const source = marksFrom === undefined ? read : withBookmarks(read, await readBookmarks(marksFrom));
  const { warnings } = await saveSource(source, out, { from, to, pictures, tape, config, signal });
  return { report: source.report, warnings };
};
