import { crc32 } from '@foxglove/crc';
import { type ChunkIndex, McapChunkBuilder, McapRecordBuilder, type MetadataIndex, Opcode } from '@mcap/core';
import type { Hello } from '../../protocol/messages';
import {
  CHANNELS,
  type Chunk,
  COMPRESSION,
  FRAMES_CHANNEL,
  LIBRARY,
  METADATA_NAME,
  NOTES_CHANNEL,
  RECORDING_VERSION,
  type Zstd,
} from './format';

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
  /** How long the file is, with all that was given out so far. */
  length = 0;
  private readonly chunkIndexes = new McapRecordBuilder();
  private readonly metadataIndexes: MetadataIndex[] = [];
  private readonly messageCounts = new Map<number, bigint>();
  private chunkCount = 0;
  private messageCount = 0;
  private startTime = 0n;
  private endTime = 0n;

  constructor(private readonly zstd: Zstd) {}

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
  resume(length: number, summary: Summary): void {
    this.length = length;
    this.metadataIndexes.push(...summary.metadataIndexes);
    for (const index of summary.chunkIndexes) this.addIndex(index);
    for (const [channel, count] of summary.messageCounts) {
      this.messageCounts.set(channel, count);
      this.messageCount += Number(count);
    }
  }

  /** `recordLength` is that of the chunk's own record, with which `bytes` starts. */
  chunk({ notes, block }: Chunk, gameSeconds: number): { bytes: Uint8Array; recordLength: number } {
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

    const compressed = this.zstd.compress(records.buffer);
    const shared = {
      messageStartTime: logTime,
      messageEndTime: logTime,
      compression: COMPRESSION,
      uncompressedSize: BigInt(records.byteLength),
    };
    const out = new McapRecordBuilder();
    const chunkLength = out.writeChunk({ ...shared, uncompressedCrc: crc32(records.buffer), records: compressed });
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
    return { bytes: this.emit(out), recordLength: Number(chunkLength) };
  }

  /** The end of the file: the summary that lets other MCAP tools seek in it. */
  finish(): Uint8Array[] {
    const head = new McapRecordBuilder();
    const groups: { groupOpcode: Opcode; groupStart: bigint; groupLength: bigint }[] = [];
    const group = (groupOpcode: Opcode, write: () => void): void => {
      const start = head.length;
      write();
      groups.push({ groupOpcode, groupStart: BigInt(this.length + start), groupLength: BigInt(head.length - start) });
    };
    head.writeDataEnd({ dataSectionCrc: 0 });
    const summaryStart = BigInt(this.length + head.length);
    group(Opcode.CHANNEL, () => CHANNELS.map((channel) => head.writeChannel(channel)));
    group(Opcode.METADATA_INDEX, () => this.metadataIndexes.map((index) => head.writeMetadataIndex(index)));
    group(Opcode.STATISTICS, () =>
      head.writeStatistics({
        messageCount: BigInt(this.messageCount),
        schemaCount: 0,
        channelCount: CHANNELS.length,
        attachmentCount: 0,
        metadataCount: this.metadataIndexes.length,
        chunkCount: this.chunkCount,
        messageStartTime: this.startTime,
        messageEndTime: this.endTime,
        channelMessageCounts: this.messageCounts,
      }),
    );
    const parts = [this.emit(head)];
    const groupLength = BigInt(this.chunkIndexes.length);
    groups.push({ groupOpcode: Opcode.CHUNK_INDEX, groupStart: BigInt(this.length), groupLength });
    parts.push(this.emit(this.chunkIndexes));
    const tail = new McapRecordBuilder();
    for (const offset of groups) tail.writeSummaryOffset(offset);
    tail.writeFooter({ summaryStart, summaryOffsetStart: BigInt(this.length), summaryCrc: 0 });
    tail.writeMagic();
    return [...parts, this.emit(tail)];
  }

  private addIndex(index: ChunkIndex): void {
    if (this.chunkCount++ === 0) this.startTime = index.messageStartTime;
    this.endTime = index.messageEndTime;
    this.chunkIndexes.writeChunkIndex(index);
  }

  private emit(records: McapRecordBuilder): Uint8Array {
    this.length += records.length;
    return records.buffer;
  }
}
