import { InputError, overLimit } from '../../protocol/errors';
import { FLIGHT_SIGNATURE } from '../../protocol/flight';
import { LIMITS } from '../../protocol/limits';
import type { InputFile } from '../source';
import { firstLines } from './lines';
import { kindOfJson } from './other-json';

export type Format = 'recording' | 'flight' | 'log' | 'gltf' | 'table';

const SIGNATURES: [string, Format][] = [
  ['\x89MCAP', 'recording'],
  [FLIGHT_SIGNATURE, 'flight'],
  ['glTF\x02\0', 'gltf'],
  ['glTF\x01\0', 'gltf'],
  ['glTF\x03\0', 'gltf'],
];

/** Files that people try to open, and what to do with each. */
const FOREIGN: [RegExp, string][] = [
  [/^(\xff\xfe|\xfe\xff)/, 'the file is UTF-16 text: save it as UTF-8'],
  [/^PK/, 'the file is a zip archive or a spreadsheet: unpack it, or save the sheet as CSV'],
  [/^Kaydara FBX/, 'the file is FBX: export it as glTF'],
];

const BINARY_EXTENSIONS: [RegExp, string][] = [
  [/\.mcap$/i, 'an MCAP recording'],
  [/\.camscope$/i, 'a flight recording'],
  [/\.glb$/i, 'a binary glTF'],
];

/** Tells a file's format from its content. The extension only settles which complaint a broken file gets. */
export async function detectFormat(file: InputFile): Promise<Format> {
  if (file.size === 0) throw new InputError('the file is empty');
  const head = String.fromCharCode(...(await file.read(0, 64)));
  for (const [signature, format] of SIGNATURES) if (head.startsWith(signature)) return format;
  if (file.size > LIMITS.textFileBytes) throw overLimit('bytes (2 GiB) in a text file', LIMITS.textFileBytes);
  if (head.startsWith('version https://git-lfs')) {
    throw new InputError('the file is a Git LFS pointer: fetch its content with "git lfs pull"');
  }
  const promised = BINARY_EXTENSIONS.find(([extension]) => extension.test(file.name));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary data from text
  if (/[\0-\x08\x0e-\x1a]|^(\xff\xfe|\xfe\xff)/.test(head)) {
    const known = FOREIGN.find(([start]) => start.test(head));
    throw new InputError(known?.[1] ?? `not ${promised?.[1] ?? 'a format that Camscope reads'}: unknown binary data`);
  }
  if (/\.gltf$/i.test(file.name)) return 'gltf';
  const format = await detectText(file);
  if (promised && format === 'table') throw new InputError(`not ${promised[1]}: it does not start as one`);
  return format;
}

async function detectText(file: InputFile): Promise<Format> {
  const lines = (await firstLines(file, 200)).map(({ text }) => text.trim());
  if (lines.length === 0) throw new InputError('the file is empty but for blank lines');
  const start = lines.slice(0, 3).join('').slice(0, 4096);
  if (/^\{\s*"(asset|accessors|extensionsUsed|scenes?)"/.test(start)) return 'gltf';
  if (/^(\{|\[\s*[[{"\]])/.test(start) || /\.(jsonl?|ndjson)$/i.test(file.name)) return kindOfJson(file, lines);
  return 'table';
}
