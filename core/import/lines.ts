import { InputError, overLimit } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import type { InputFile } from '../source';

export interface Line {
  text: string;
  /** From 1. */
  number: number;
  /** The file ends with no line break after this line, so it may have been cut off. */
  unfinished: boolean;
}

/** Small enough that a group's objects die young. */
const CHUNK_BYTES = 256 * 1024;

/** The lines of a UTF-8 file, in groups, with any kind of line break. */
export async function* readLines(file: InputFile): AsyncGenerator<Line[]> {
  const utf8 = new TextDecoder();
  let rest = '';
  let restBytes = 0;
  let number = 0;
  let afterReturn = false;
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const bytes = await file.read(offset, CHUNK_BYTES);
    const firstBreak = bytes.findIndex(isBreak);
    restBytes += firstBreak < 0 ? bytes.length : firstBreak;
    if (restBytes > LIMITS.messageBytes) throw atLine(number + 1, overLimit('bytes in a line', LIMITS.messageBytes));
    if (firstBreak >= 0) restBytes = bytes.length - 1 - bytes.findLastIndex(isBreak);

    const text = utf8.decode(bytes, { stream: true });
    const texts = (afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith('\r');
    texts[0] = rest + texts[0];
    rest = texts.pop() ?? '';
    if (texts.length > 0) yield texts.map((line) => ({ text: line, number: ++number, unfinished: false }));
  }
  rest += utf8.decode();
  if (rest) yield [{ text: rest, number: number + 1, unfinished: true }];
}

function isBreak(byte: number): boolean {
  return byte === 10 || byte === 13;
}

/** The first lines that are not blank, from which a reader learns a file's layout. */
export async function firstLines(file: InputFile, count: number): Promise<Line[]> {
  const found: Line[] = [];
  let characters = 0;
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      if (line.text.trim()) found.push(line);
      characters += line.text.length;
      if (found.length === count || characters > LIMITS.messageBytes) return found;
    }
  }
  return found;
}

/** Says where bad input is. Any other error is a bug, and passes unchanged. */
export function atLine(number: number, error: unknown): unknown {
  return error instanceof InputError ? error.at(`line ${number}`) : error;
}

/** A piece of a file, short and printable enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
