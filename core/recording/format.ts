import type { Channel } from '@mcap/core';

/** A recording is an MCAP file with these two channels, in zstd chunks of about a second. */

export const RECORDING_VERSION = 1;
export const LIBRARY = `camscope recording ${RECORDING_VERSION}`;
/** In the header of an export for other viewers, which is MCAP too and is no recording. */
export const FOXGLOVE_LIBRARY = 'camscope export for Foxglove 1';
/** A Metadata record repeats the version and the hello, so that they outlive damage to the header or first chunk. */
export const METADATA_NAME = 'camscope';
export const COMPRESSION = 'zstd';
/** More than a block at every limit, or a few messages of the largest size. */
export const MAX_CHUNK_BYTES = 128 * 2 ** 20;

export const NOTES_CHANNEL: Channel = {
  id: 1,
  schemaId: 0,
  topic: '/camscope/notes',
  messageEncoding: 'json',
  metadata: new Map(),
};

export const FRAMES_CHANNEL: Channel = {
  id: 2,
  schemaId: 0,
  topic: '/camscope/frames',
  messageEncoding: 'camscope.block',
  metadata: new Map(),
};

export const CHANNELS = [NOTES_CHANNEL, FRAMES_CHANNEL];

/** What one chunk holds: notes as JSON, then at most one encoded block. */
export interface Chunk {
  notes: string[];
  block?: Uint8Array;
}

/** Where a chunk's record is in its file. */
export interface Place {
  offset: number;
  length: number;
  /** Other than pictures and the tape. */
  hasNotes: boolean;
}

/** What recordings need of their host: zstd. */
export interface Codecs {
  compress(bytes: Uint8Array): Uint8Array;
  decompress(bytes: Uint8Array, size: number): Uint8Array;
}
