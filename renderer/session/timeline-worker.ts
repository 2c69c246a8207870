import '../no-eval';
import { SpaceConverter } from '../../core/space';
import { type Carry, digest, NO_CARRY } from '../../core/timeline/digest';
import { type PackedNote, packNote } from '../../core/timeline/notes';
import type { Page, PageDetail } from '../../core/timeline/page';
import { BlockKind } from '../../core/viewer-protocol';
import { DEFAULT_SPACE } from '../../protocol/space';
import { openFeed } from './feed';

/** Reads a run's feed and turns its blocks into pages, so that the UI thread only has to file them. */

export type ToTimelineWorker = { url: string } | { fetch: number } | { filed: true };
export type FromTimelineWorker =
  { note: PackedNote } | { page: Page } | { chunk: number; detail: PageDetail } | { caughtUp: true };

const post = (message: FromTimelineWorker, arrays: (ArrayBufferView | undefined)[] = []): void =>
  postMessage(message, { transfer: arrays.flatMap((array) => array?.buffer ?? []) });

let space = new SpaceConverter(DEFAULT_SPACE);
let carry = NO_CARRY;
/** What came before each chunk, so that one that is fetched again gives the very same page. */
const carries = new Map<number, Carry>();
let fetchChunk: (chunk: number) => void;
/** One for each page that the UI thread has yet to file. While that is busy, loading waits and leaves it the machine. */
const unfiled: (() => void)[] = [];

async function takeBlock(kind: number, chunk: number, bytes: Uint8Array): Promise<void> {
  if (bytes.length === 0) return;
  if (kind !== BlockKind.fetched) carries.set(chunk, carry);
  const digested = digest(bytes, chunk, kind === BlockKind.open, space, carries.get(chunk) ?? NO_CARRY);
  const { page } = digested;
  const detail = page.detail as PageDetail;
  if (kind === BlockKind.closed) carry = digested.carry;
  post(kind === BlockKind.fetched ? { chunk, detail } : { page }, [page.times, page.extremes, detail.samples, bytes]);
  if (kind !== BlockKind.fetched) await new Promise<void>((filed) => unfiled.push(filed));
}

addEventListener('message', ({ data }: MessageEvent<ToTimelineWorker>) => {
  if ('filed' in data) return unfiled.shift()?.();
  if ('fetch' in data) return fetchChunk(data.fetch);
  fetchChunk = openFeed(data.url, {
    note(note) {
      if (note.type === 'hello') space = new SpaceConverter(note.space);
      const packed = packNote(note);
      post({ note: packed }, packed.type === 'mesh' ? [packed.positions, packed.indices] : []);
    },
    block: takeBlock,
    caughtUp: () => post({ caughtUp: true }),
    problem: (text) => post({ note: { type: 'warning', text } }),
  });
});
