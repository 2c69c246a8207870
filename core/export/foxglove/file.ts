import type * as Foxglove from '@foxglove/schemas';
import {
  CameraCalibration,
  CompressedImage,
  FrameTransforms,
  KeyValuePair,
  Log,
  Point2,
  PoseInFrame,
  SceneUpdate,
  Vector2,
  Vector3,
} from '@foxglove/schemas/jsonschema';
import { McapWriter } from '@mcap/core';
import { overLimit } from '../../../protocol/errors';
import { COMPRESSION, type Codecs, FOXGLOVE_LIBRARY } from '../../recording/format';

/** The messages that are written, by the name of their schema. */
interface Messages {
  CameraCalibration: Foxglove.CameraCalibration;
  /** JSON holds bytes in base 64. */
  CompressedImage: Omit<Foxglove.CompressedImage, 'data'> & { data: string };
  FrameTransforms: Foxglove.FrameTransforms;
  KeyValuePair: Foxglove.KeyValuePair;
  Log: Foxglove.Log;
  Point2: Foxglove.Point2;
  PoseInFrame: Foxglove.PoseInFrame;
  SceneUpdate: Foxglove.SceneUpdate;
  Vector2: Foxglove.Vector2;
  Vector3: Foxglove.Vector3;
}

const SCHEMAS: Record<keyof Messages, object> = {
  CameraCalibration,
  CompressedImage,
  FrameTransforms,
  KeyValuePair,
  Log,
  Point2,
  PoseInFrame,
  SceneUpdate,
  Vector2,
  Vector3,
};

/** A message for a topic. All its numbers are finite: the viewers read it with `JSON.parse`. */
export type Post = {
  [Schema in keyof Messages]: { topic: string; schema: Schema; message: Messages[Schema]; time: Foxglove.Time };
}[keyof Messages];

/** MCAP numbers its channels with 16 bits. */
const MAX_TOPICS = 2 ** 16 - 1;

/** An indexed MCAP file of JSON messages, each with the JSON Schema that Foxglove publishes for it. */
export class FoxgloveFile {
  private readonly writer: McapWriter;
  private readonly written: Uint8Array[] = [];
  private readonly schemaIds = new Map<string, number>();
  private readonly channels = new Map<string, { id: number; schema: string; sequence: number }>();
  private readonly utf8 = new TextEncoder();

  constructor(codecs: Codecs) {
    let length = 0n;
    const write = async (bytes: Uint8Array): Promise<void> => {
      // The library uses its buffer again.
      this.written.push(new Uint8Array(bytes));
      length += BigInt(bytes.length);
    };
    this.writer = new McapWriter({
      writable: { write, position: () => length },
      compressChunk: (bytes) => ({ compression: COMPRESSION, compressedData: codecs.compress(bytes) }),
    });
  }

  /** Each of these gives the bytes that it has added to the file. */
  async start(about: Record<string, string>): Promise<Uint8Array[]> {
    await this.writer.start({ profile: '', library: FOXGLOVE_LIBRARY });
    await this.writer.addMetadata({ name: 'run', metadata: new Map(Object.entries(about)) });
    return this.written.splice(0);
  }

  async add(posts: Iterable<Post>): Promise<Uint8Array[]> {
    for (const { topic, schema, message, time } of posts) {
      const channel = await this.channel(topic, schema);
      const logTime = BigInt(time.sec) * 1_000_000_000n + BigInt(time.nsec);
      const data = this.utf8.encode(JSON.stringify(message));
      await this.writer.addMessage({
        channelId: channel.id,
        sequence: channel.sequence++,
        logTime,
        publishTime: logTime,
        data,
      });
    }
    return this.written.splice(0);
  }

  async end(): Promise<Uint8Array[]> {
    await this.writer.end();
    return this.written.splice(0);
  }

  private async channel(topic: string, schema: keyof Messages): Promise<{ id: number; sequence: number }> {
    const known = this.channels.get(topic);
    // A topic has one schema, and a game's value may change its type.
    if (known) return known.schema === schema ? known : this.channel(`${topic} (${schema})`, schema);
    if (this.channels.size === MAX_TOPICS) throw overLimit('topics in an MCAP file', MAX_TOPICS);
    const data = this.utf8.encode(JSON.stringify(SCHEMAS[schema]));
    const schemaId =
      this.schemaIds.get(schema) ??
      (await this.writer.registerSchema({ name: `foxglove.${schema}`, encoding: 'jsonschema', data }));
    this.schemaIds.set(schema, schemaId);
    const id = await this.writer.registerChannel({ topic, schemaId, messageEncoding: 'json', metadata: new Map() });
    const channel = { id, schema, sequence: 0 };
    this.channels.set(topic, channel);
    return channel;
  }
}
