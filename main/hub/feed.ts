import { WebSocket } from 'ws';
import { pack } from '../../core/pack';
import { hasNotes, isOfState } from '../../core/recording/notes';
import type { Analysis, FeedMessage } from '../../core/viewer-protocol';
import type { PageCursor } from './indexing';
import type { Run } from './run';

/** A page's socket takes in all that it is sent, however far behind its code is. So it is sent only this many ahead. */
const MESSAGES_AHEAD = 16;
const MAX_BUFFERED_BYTES = 2 ** 20;
/** Frames have a chunk every second. Notes can have a few to themselves, which the block before is looked for past. */
const CHUNKS_LOOKED_BACK = 64;

/** Each call gives the next notes that it has not given yet, or none. */
function noteReader(run: Run): () => string[] {
  const { store } = run;
  /** The chunk whose notes are next, and how many of them were sent while it was open. */
  const notes = { chunk: 0, sent: 0 };
  return () => {
    while (notes.chunk < store.count) {
      const index = notes.chunk++;
      const unsent = store.hasNotes(index) ? run.read(index).notes.slice(notes.sent) : [];
      notes.sent = 0;
      if (hasNotes(unsent)) return unsent;
    }
    const unsent = run.openNotes().slice(notes.sent);
    notes.sent += unsent.length;
    return unsent;
  };
}

function framesOf(run: Run, chunk: number): FeedMessage {
  const { store } = run;
  let before: Uint8Array | undefined;
  for (let i = chunk - 1; !before && i >= Math.max(0, chunk - CHUNKS_LOOKED_BACK); i--) before = store.read(i)?.block;
  return { chunk, block: chunk < store.count ? run.read(chunk).block : undefined, before };
}

/**
 * Sends a run to one viewer, from its start and then live, as fast as that viewer reads. All that it holds is its
 * place in the run, so a viewer that stops reading costs nothing and misses nothing.
 */
export function feedRun(run: Run, socket: WebSocket): void {
  const { indexing } = run;
  const nextNotes = noteReader(run);
  const pages: PageCursor = { closed: 0, open: 0 };
  let analysis: Analysis | undefined;
  let isWatched = false;
  let credit = MESSAGES_AHEAD;
  let catchingUp: 'indexing' | 'sending' | undefined = 'indexing';

  function next(): FeedMessage | undefined {
    const unsent = nextNotes().filter(isOfState);
    if (unsent.length > 0) return { notes: unsent };
    const packed = indexing.pagesAfter(pages);
    if (packed) return { pages: packed };
    if (indexing.analysis && indexing.analysis !== analysis) {
      analysis = indexing.analysis;
      return { analysis };
    }
    if (catchingUp !== 'sending') return undefined;
    catchingUp = undefined;
    return { caughtUp: true };
  }

  function send(message: FeedMessage): void {
    socket.send(pack(message), pump);
    credit--;
  }

  function pump(): void {
    while (socket.readyState === WebSocket.OPEN && credit > 0 && socket.bufferedAmount < MAX_BUFFERED_BYTES) {
      const message = next();
      if (!message) return;
      send(message);
    }
  }

  async function catchUp(): Promise<void> {
    const { loading } = run;
    await indexing.follow();
    if (loading) return;
    catchingUp = 'sending';
    pump();
  }

  /** A viewer keeps runs that it is not showing. Those hold nothing back from the disk budget. */
  function setWatched(watched: boolean): void {
    run.readers += Number(watched) - Number(isWatched);
    isWatched = watched;
  }

  setWatched(true);
  run.on('data', pump).once('loaded', catchUp);
  socket.on('close', () => {
    setWatched(false);
    run.off('data', pump).off('loaded', catchUp);
  });
  socket.on('error', () => socket.terminate());
  socket.on('message', (data) => {
    const text = data.toString();
    if (text === '+') credit++;
    else if (text === 'watched' || text === 'unwatched') {
      setWatched(text === 'watched');
      void indexing.follow();
    } else if (/^\d{1,9}$/.test(text) && socket.bufferedAmount < 64 * MAX_BUFFERED_BYTES)
      send(framesOf(run, Number(text)));
    pump();
  });
  void catchUp();
}
