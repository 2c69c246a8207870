import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { emptyReport, type InputFile, type Source } from '../../core/source';
import type { Frame } from '../../protocol/frame';
import type { Hello, LogMessage } from '../../protocol/messages';
import { DEFAULT_SPACE } from '../../protocol/space';

export const HELLO: Hello = { type: 'hello', protocol: 1, name: 'game', space: DEFAULT_SPACE };

export function memoryFile(name: string, bytes: Uint8Array): InputFile {
  return { name, size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

export const textFile = (name: string, text: string) => memoryFile(name, new TextEncoder().encode(text));

export function sourceOf(messages: LogMessage[]): Source {
  async function* groups() {
    for (let i = 0; i < messages.length; i += 7) yield messages.slice(i, i + 7);
  }
  return { report: emptyReport('test'), messages: groups() };
}

/** Reads a source to its end. */
export async function drain(opening: Source | Promise<Source>) {
  const source = await opening;
  const messages: LogMessage[] = [];
  for await (const group of source.messages) for (const message of group) messages.push(message);
  const frames = messages.filter((message): message is Frame => message.type === 'frame');
  const assumed = Object.fromEntries(source.report.assumptions.map(({ option, value }) => [option, value]));
  return { ...source.report, messages, frames, assumed, hello: messages[0] as Hello };
}

/** A folder that is removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'camscope-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    writeFileSync(path(name), content);
    return path(name);
  };
  return { folder, path, write };
}
