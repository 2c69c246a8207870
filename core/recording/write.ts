import type { Source } from '../source';
import type { Zstd } from './format';
import { noteToJson, OpenChunk } from './open-chunk';
import { RecordingWriter } from './writer';

/** The bytes of a recording of a source. */
export async function* writeRecording(source: Source, zstd: Zstd): AsyncGenerator<Uint8Array> {
  const writer = new RecordingWriter(zstd);
  let open = new OpenChunk();
  const close = (): Uint8Array => {
    const chunk = open.close();
    open = new OpenChunk();
    return writer.chunk(chunk, chunk.time).bytes;
  };
  let hasFrames = false;
  for await (const group of source.messages) {
    for (const message of group) {
      if (message.type === 'hello' && writer.length === 0) yield writer.start(message);
      if (message.type !== 'frame') open.addNote(noteToJson(message));
      else {
        // The level and the declarations get a chunk of their own, so that damage to frames never takes them along.
        if (!hasFrames && !open.empty) yield close();
        hasFrames = true;
        open.frames.addFrame(message);
      }
      if (open.full) yield close();
    }
  }
  if (!open.empty) yield close();
  yield* writer.finish();
}
