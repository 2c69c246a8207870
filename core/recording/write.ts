import type { AnalysisConfig } from '../analysis/config';
import { Indexer } from '../index/indexer';
import { RunIndex } from '../index/run-index';
import type { Source } from '../source';
import { Chunker } from './chunker';
import type { Codecs } from './format';
import { RecordingWriter } from './writer';

/** The bytes of a recording of a source. Its index has the findings of `config`. */
export async function* writeRecording(
  source: Source,
  codecs: Codecs,
  config: AnalysisConfig = {},
): AsyncGenerator<Uint8Array> {
  const writer = new RecordingWriter(codecs);
  const [indexer, index] = [new Indexer(config), new RunIndex(codecs)];
  const written: Uint8Array[] = [];
  const chunker = new Chunker((chunk, frames) => {
    const page = indexer.add({
      chunk: writer.places.length,
      notes: chunk.notes,
      frames: frames?.plain(),
      closes: true,
    });
    if (page) index.add(page);
    written.push(writer.chunk(chunk, frames?.time(0)));
  });
  for await (const group of source.messages) {
    for (const message of group) {
      if (message.type === 'hello' && writer.length === 0) written.push(writer.start(message));
      if (message.type === 'frame') chunker.addFrame(message);
      else chunker.addNote(message);
    }
    yield* written.splice(0);
  }
  chunker.close();
  yield* written;
  yield writer.finish(index.contents(indexer.totals(), indexer.findings()));
}
