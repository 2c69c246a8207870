import { InputError } from '../../protocol/errors';
import type { Hello, LogMessage, Note } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';
import { DEFAULT_SPACE } from '../../protocol/space';
import { PROTOCOL_VERSION } from '../../protocol/versions';
import { decodeBlock, type TableFilter } from '../block/codec';
import type { InputFile, Source, SourceReport } from '../source';
import type { Zstd } from './format';
import { readHead } from './head';
import { countingLosses } from './losses';
import { interleave } from './order';
import { type ScannedChunk, scanChunks } from './scan';

export interface OpenRecording {
  hello: Hello;
  /** Each call scans the file anew, and fills in `report` as it goes. */
  chunks(report: SourceReport): AsyncGenerator<ScannedChunk>;
}

export function recordingReport(): SourceReport {
  return { format: 'recording', truncated: false, warnings: [], assumptions: [] };
}

function parseNotes(texts: string[]): Note[] {
  return texts.map(parseMessage).filter((note): note is Note => !!note && isLogMessage(note) && note.type !== 'frame');
}

export async function openRecording(file: InputFile, zstd: Zstd): Promise<OpenRecording> {
  const head = await readHead(file);
  const chunks = (report: SourceReport): AsyncGenerator<ScannedChunk> =>
    countingLosses(scanChunks(file, head, zstd, report));
  // The copy in the first chunk comes first, as that one has a checksum.
  const { value: first } = await chunks(recordingReport()).next();
  const hello = parseNotes(first?.notes.slice(0, 1) ?? []).find((note) => note.type === 'hello') ?? head.hello;
  if (!hello && !first) throw new InputError('the recording is cut off or damaged before its first frame');
  return {
    chunks,
    hello: hello ?? { type: 'hello', protocol: PROTOCOL_VERSION, name: file.name, space: DEFAULT_SPACE },
  };
}

/** With `wanted`, frames lack the other tables. */
export async function readRecording(file: InputFile, zstd: Zstd, wanted?: TableFilter): Promise<Source> {
  const { hello, chunks } = await openRecording(file, zstd);
  const report = recordingReport();

  async function* messages(): AsyncGenerator<LogMessage[]> {
    yield [hello];
    for await (const { notes, block } of chunks(report)) {
      const frames = block ? decodeBlock(block, wanted).frames() : [];
      const waiting = parseNotes(notes).filter(({ type }) => type !== 'hello');
      yield [...interleave(waiting, frames), ...waiting];
    }
  }

  return { report, messages: messages() };
}
