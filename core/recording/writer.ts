import { type ChunkIndex, McapChunkBuilder, McapRecordBuilder, type MetadataIndex, Opcode } from '@mcap/core';
import type { Hello } from '../../protocol/messages';
import type { IndexContents } from '../index/run-index';
import { crc32 } from './checksum';
import {
  CHANNELS,
  type Chunk,
  COMPRESSION,
  type Codecs,
  FRAMES_CHANNEL,
  LIBRARY,
  METADATA_NAME,
  NOTES_CHANNEL,
  type Place,
  RECORDING_VERSION,
} from './format';
import { INDEX_OPCODE, indexRecord, type StoredIndex } from './index-record';
import { hasNotes } from './notes';

/** MCAP counts nanoseconds in 64 unsigned bits. The exact times are inside the blocks. */
const MAX_LOG_SECONDS = 1.8e10;

/** What a finished recording's summary holds, from which writing can go on. */
export interface Summary {
  chunkIndexes: readonly ChunkIndex[];
  metadataIndexes: readonly MetadataIndex[];
  messageCounts: ReadonlyMap<number, bigint>;
}

/**
 * Gives the bytes of a recording, a whole chunk at a time. The library's own writer cannot be told to close a chunk,
 * and an open chunk is what a crash loses.
 */
export class RecordingWriter {
  /** How long the file is, up to the end of its last chunk. */
  length = 0;
  readonly places: Place[] = [];
  private crc = 0;
  private readonly chunkIndexes = new McapRecordBuilder();
  private readonly metadataIndexes: MetadataIndex[] = [];
  private readonly messageCounts = new Map<number, bigint>();
  private chunkCount = 0;
  private messageCount = 0;
  private startTime = 0n;
  private endTime = 0n;

  constructor(private readonly codecs: Codecs) {}

  start(hello: Hello): Uint8Array {
    const out = new McapRecordBuilder();
    out.writeMagic();
    out.writeHeader({ profile: '', library: LIBRARY });
    const offset = BigInt(out.length);
    const metadata = new Map([
      ['version', String(RECORDING_VERSION)],
      ['hello', JSON.stringify(hello)],
    ]);
    this.metadataIndexes.push({
      name: METADATA_NAME,
      offset,
      length: out.writeMetadata({ name: METADATA_NAME, metadata }),
    });
    for (const channel of CHANNELS) out.writeChannel(channel);
    return this.emit(out);
  }

  /** In place of `start`: goes on after the last chunk of a finished recording, which ends at `length`. */
  resume(length: number, summary: Summary, index?: StoredIndex): void {
    this.length = length;
    this.crc = index?.crc ?? 0;
    for (const place of index?.places ?? []) this.places.push(place);
    this.metadataIndexes.push(...summary.metadataIndexes);
    for (const index of summary.chunkIndexes) this.addIndex(index);
    for (const [channel, count] of summary.messageCounts) {
      this.messageCounts.set(channel, count);
      this.messageCount += Number(count);
    }
  }

  /** `gameSeconds` is the time of its first frame. */
  chunk({ notes, block }: Chunk, gameSeconds = 0): Uint8Array {
    const nanoseconds = BigInt(Math.round(Math.min(gameSeconds, MAX_LOG_SECONDS) * 1e9));
    const logTime = nanoseconds > this.endTime ? nanoseconds : this.endTime;
    const records = new McapChunkBuilder({ useMessageIndex: true });
    const add = (channelId: number, data: Uint8Array): void => {
      records.addMessage({ channelId, sequence: this.messageCount++, logTime, publishTime: logTime, data });
      this.messageCounts.set(channelId, (this.messageCounts.get(channelId) ?? 0n) + 1n);
    };
    const utf8 = new TextEncoder();
    for (const note of notes) add(NOTES_CHANNEL.id, utf8.encode(note));
    if (block) add(FRAMES_CHANNEL.id, block);

    const compressed = this.codecs.compress(records.buffer);
    const shared = {
      messageStartTime: logTime,
      messageEndTime: logTime,
      compression: COMPRESSION,
      uncompressedSize: BigInt(records.byteLength),
    };
    const out = new McapRecordBuilder();
    const chunkLength = out.writeChunk({
      ...shared,
      uncompressedCrc: crc32(records.buffer),
      records: compressed,
    });
    const messageIndexOffsets = new Map<number, bigint>();
    for (const index of records.indices) {
      messageIndexOffsets.set(index.channelId, BigInt(this.length + out.length));
      out.writeMessageIndex(index);
    }
    this.addIndex({
      ...shared,
      chunkStartOffset: BigInt(this.length),
      chunkLength,
      messageIndexOffsets,
      messageIndexLength: BigInt(out.length) - chunkLength,
      compressedSize: BigInt(compressed.length),
    });
    this.places.push({ offset: this.length, length: Number(chunkLength), hasNotes: hasNotes(notes) });
    return this.emit(out);
  }

  /**
   * The end of the file: the summary that lets other MCAP tools seek in it, and with `contents`, our own index. More
   * chunks, or another end, may be written in its place.
   */
  finish(contents?: IndexContents): Uint8Array {
    const { length: dataEnd, crc, places } = this;
    const parts: Uint8Array[] = [];
    const offsets = new McapRecordBuilder();
    let end = dataEnd;
    const add = (bytes: Uint8Array, groupOpcode?: number): void => {
      if (groupOpcode)
        offsets.writeSummaryOffset({ groupOpcode, groupStart: BigInt(end), groupLength: BigInt(bytes.length) });
      parts.push(bytes);
      end += bytes.length;
    };
    add(recordsOf((out) => out.writeDataEnd({ dataSectionCrc: 0 })));
    const summaryStart = BigInt(end);
    add(
      recordsOf((out) => CHANNELS.map((channel) => out.writeChannel(channel))),
      Opcode.CHANNEL,
    );
    add(
      recordsOf((out) => this.metadataIndexes.map((index) => out.writeMetadataIndex(index))),
      Opcode.METADATA_INDEX,
    );
    const statistics = {
      messageCount: BigInt(this.messageCount),
      schemaCount: 0,
      channelCount: CHANNELS.length,
      attachmentCount: 0,
      metadataCount: this.metadataIndexes.length,
      chunkCount: this.chunkCount,
      messageStartTime: this.startTime,
      messageEndTime: this.endTime,
      channelMessageCounts: this.messageCounts,
    };
    add(
      recordsOf((out) => out.writeStatistics(statistics)),
      Opcode.STATISTICS,
    );
    add(this.chunkIndexes.buffer, Opcode.CHUNK_INDEX);
    if (contents) add(indexRecord({ dataEnd, crc, places, contents }), INDEX_OPCODE);
    offsets.writeFooter({ summaryStart, summaryOffsetStart: BigInt(end), summaryCrc: 0 });
    offsets.writeMagic();
    add(offsets.buffer);
    // In one piece, so that a file is written over its earlier end in one call.
    const bytes = new Uint8Array(end - dataEnd);
    let at = 0;
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  }

  private addIndex(index: ChunkIndex): void {
    if (this.chunkCount++ === 0) this.startTime = index.messageStartTime;
    this.endTime = index.messageEndTime;
    this.chunkIndexes.writeChunkIndex(index);
  }

  private emit(records: McapRecordBuilder): Uint8Array {
    const bytes = records.buffer;
    this.length += bytes.length;
    this.crc = crc32(bytes, this.crc);
    return bytes;
  }
}

function recordsOf(write: (out: McapRecordBuilder) => unknown): Uint8Array {
  const out = new McapRecordBuilder();
  write(out);
  return out.buffer;
}
