import { readFileSync } from 'node:fs';
import { McapIndexedReader, McapStreamReader } from '@mcap/core';
import { expect } from 'vitest';
import { decodeBlock } from '../../core/block/codec';
import { writeRecording } from '../../core/recording/write';
import { loadCodecs } from '../../main/files/codecs';
import type { LogMessage } from '../../protocol/messages';
import { sourceOf } from './sources';

export async function recordingOf(messages: LogMessage[]) {
  const parts = [];
  for await (const part of writeRecording(sourceOf(messages), await loadCodecs())) parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}

/** Reads a finished recording with both of MCAP's own readers, which must agree. */
export async function stockRead(file: string | Uint8Array) {
  const bytes = typeof file === 'string' ? readFileSync(file) : file;
  const codecs = await loadCodecs();
  const decompressHandlers = { zstd: (data, size) => codecs.decompress(data, Number(size)) };
  const stream = new McapStreamReader({ decompressHandlers });
  stream.append(bytes);
  const streamed = [];
  for (let record = stream.nextRecord(); record; record = stream.nextRecord()) {
    if (record.type === 'Message') streamed.push(record);
  }
  expect(stream.done()).toBe(true);
  const readable = {
    size: async () => BigInt(bytes.length),
    read: async (at, size) => bytes.subarray(Number(at), Number(at + size)),
  };
  const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const indexed = [];
  for await (const message of reader.readMessages()) indexed.push(message);
  const contents = (messages) => messages.map(({ sequence, data }) => [sequence, Buffer.from(data).toString('base64')]);
  expect(contents(indexed)).toEqual(contents(streamed));
  expect(reader.statistics.messageCount).toBe(BigInt(streamed.length));
  const on = (topic: string) => indexed.filter(({ channelId }) => reader.channelsById.get(channelId).topic === topic);
  return {
    chunks: reader.chunkIndexes.map((index) => ({
      start: Number(index.chunkStartOffset),
      end: Number(index.chunkStartOffset + index.chunkLength),
    })),
    notes: on('/camscope/notes').map(({ data }) => JSON.parse(Buffer.from(data).toString())),
    blocks: on('/camscope/frames').map(({ data }) => data),
    frames: on('/camscope/frames').flatMap(({ data }) => decodeBlock(data).frames()),
  };
}
