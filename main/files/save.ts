import { open, rename, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { AnalysisConfig } from '../../core/analysis/config';
import { clip, type Extras, type TimeRange, withoutExtras } from '../../core/export/clip';
import type { ExportContext } from '../../core/export/context';
import { writeCsv } from '../../core/export/csv';
import { writeLog } from '../../core/export/log';
import { writeTrace } from '../../core/export/trace';
import { type Gap, gapsSentence } from '../../core/model/gap';
import type { Source } from '../../core/source';
import { InputError, withAdvice } from '../../protocol/errors';
import type { LogMessage } from '../../protocol/messages';
import { loadCodecs } from './codecs';
import { diskFile, systemReason } from './disk-file';
import { temporaryBeside } from './temporary';

export interface SaveOptions extends TimeRange, Extras {
  /** The camera that a CSV holds, in place of the active one. */
  camera?: string;
  /** That of the findings in a recording's index. */
  config?: AnalysisConfig;
  /** Its warnings are for the command line, and may say which flag would help. */
  namesFlags?: boolean;
  signal?: AbortSignal;
}

export interface Saved {
  frames: number;
  /** What the format could not hold. */
  warnings: string[];
}

type Chunks = AsyncIterable<Uint8Array | string>;

/** Those with large libraries are loaded on demand, or they would slow the start of every command. */
const WRITERS: Record<string, (source: Source, context: ExportContext, config?: AnalysisConfig) => Chunks> = {
  async *mcap(source, _, config) {
    yield* (await import('../../core/recording/write')).writeRecording(source, await loadCodecs(), config);
  },
  jsonl: writeLog,
  csv: writeCsv,
  async *glb(source, context) {
    yield* (await import('../../core/export/gltf')).writeGlb(source, context);
  },
  'trace.json': writeTrace,
  async *'foxglove.mcap'(source, context) {
    yield* (await import('../../core/export/foxglove')).writeFoxglove(source, context, await loadCodecs());
  },
};

/** The others cannot say that a run is incomplete. */
const WHOLE_FORMATS = ['mcap', 'jsonl', 'glb', 'foxglove.mcap'];
/** Without their first dots. */
const SAVE_EXTENSIONS = Object.keys(WRITERS);
/** For messages. */
export const SAVE_FORMATS = SAVE_EXTENSIONS.map((name) => `.${name}`).join(', ');

/** The format that a path's name asks for, such as `csv`. Of two that fit, it is the longer. */
export function saveFormatOf(path: string): string | undefined {
  const fitting = SAVE_EXTENSIONS.filter((known) => path.toLowerCase().endsWith(`.${known}`));
  return fitting.sort((a, b) => b.length - a.length)[0];
}

/** Writes a source in the format of the path's extension. The path is only touched once all of it is on disk. */
export async function saveSource(source: Source, outPath: string, options: SaveOptions = {}): Promise<Saved> {
  const extension = saveFormatOf(outPath);
  if (!extension) {
    throw new InputError(`cannot tell the format of ${basename(outPath)}: its name must end in one of ${SAVE_FORMATS}`);
  }
  if (options.camera !== undefined && extension !== 'csv') {
    throw new InputError('a camera can only be picked for a .csv: the other formats hold them all');
  }
  const saved: Saved = { frames: 0, warnings: [] };
  const gaps: Gap[] = [];
  const whole = { ...source, messages: tapped(source, () => options.signal?.throwIfAborted()) };
  const part = clip(withoutExtras(whole, options), options);
  const messages = tapped(part, (group) => {
    for (const message of group) {
      if (message.type === 'frame') saved.frames++;
      else if (message.type === 'incomplete') gaps.push(message);
    }
  });
  const temporary = temporaryBeside(outPath);
  const spoolPath = `${temporary}.rows`;
  const context: ExportContext = {
    camera: options.camera,
    warn: (text, flagAdvice) => saved.warnings.push(withAdvice(text, options.namesFlags ? flagAdvice : undefined)),
    async spool(text) {
      await writeFile(spoolPath, text, { flag: 'wx', signal: options.signal });
      return diskFile(spoolPath);
    },
  };
  try {
    await writeDurably(temporary, WRITERS[extension]({ ...part, messages }, context, options.config), options.signal);
    await rename(temporary, outPath);
    if (gaps.length > 0 && !WHOLE_FORMATS.includes(extension)) {
      context.warn(`${gapsSentence(gaps)} A .${extension} cannot say so, and will read as whole.`);
    }
    return saved;
  } catch (error) {
    const reason = systemReason(error);
    throw reason ? new InputError(`cannot write ${outPath}: ${reason}`) : error;
  } finally {
    await Promise.allSettled([rm(temporary), rm(spoolPath)]);
  }
}

async function* tapped(source: Source, see: (group: LogMessage[]) => void): AsyncGenerator<LogMessage[]> {
  for await (const group of source.messages) {
    see(group);
    yield group;
  }
}

async function writeDurably(path: string, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  const handle = await open(path, 'wx');
  try {
    await writeFile(handle, chunks, { signal });
    await handle.sync();
  } finally {
    await handle.close();
  }
}
