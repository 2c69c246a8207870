import type { ImportOptions } from '../../core/import/options';
import type { SourceReport } from '../../core/source';
import { openFile } from './open';
import { saveSource } from './save';

export interface Conversion {
  input: string;
  /** The input's real name, when it is an upload. */
  name?: string;
  options?: ImportOptions;
  level?: string;
  out: string;
  from?: number;
  to?: number;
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

export const convertFile: Converter = async ({ input, name, options, level, out, from, to }, onProgress, signal) => {
  const source = await openFile(input, { ...options, name, level, onProgress, signal });
  const { warnings } = await saveSource(source, out, { from, to, signal });
  return { report: source.report, warnings };
};
