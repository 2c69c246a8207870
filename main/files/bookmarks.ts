import { readRecording } from '../../core/recording/read';
import type { Source } from '../../core/source';
import type { LogMessage, MarkMessage } from '../../protocol/messages';
import { loadCodecs } from './codecs';
import { diskFile } from './disk-file';

/** Carries bookmarks from one reading of a file to the next. */

export interface Bookmarks {
  /** The last word on each, which may be that it was removed. */
  marks: MarkMessage[];
  frameTimes: number[];
}

/** Those with an id, as each has that a person made or changed. The rest are the file's own, and come from it again. */
export async function readBookmarks(recording: string): Promise<Bookmarks> {
  const source = await readRecording(await diskFile(recording), await loadCodecs(), { tables: () => () => false });
  const marks = new Map<string, MarkMessage>();
  const frameTimes: number[] = [];
  for await (const group of source.messages) {
    for (const message of group) {
      if (message.type === 'frame') frameTimes.push(message.time);
      else if (message.type === 'mark' && message.id !== undefined) marks.set(message.id, message);
    }
  }
  return { marks: [...marks.values()], frameTimes };
}

/** Where the frames are as many as before, each bookmark stays on its frame, whatever has become of that frame's time. */
export function withBookmarks(source: Source, { marks, frameTimes }: Bookmarks): Source {
  async function* messages(): AsyncGenerator<LogMessage[]> {
    const times: number[] = [];
    for await (const group of source.messages) {
      for (const message of group) if (message.type === 'frame') times.push(message.time);
      yield group;
    }
    const isRetimed = times.length === frameTimes.length && times.some((time, i) => time !== frameTimes[i]);
    yield isRetimed ? marks.map((mark) => ({ ...mark, time: retimed(mark.time, frameTimes, times) })) : marks;
  }
  return marks.length > 0 ? { ...source, messages: messages() } : source;
}

function retimed(time: number, from: number[], to: number[]): number {
  const next = from.findIndex((each) => each > time);
  if (next <= 0) return next === 0 ? to[0] : to[to.length - 1];
  const share = (time - from[next - 1]) / (from[next] - from[next - 1]);
  return to[next - 1] + share * (to[next] - to[next - 1]);
}
