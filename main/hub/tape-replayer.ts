import { once } from 'node:events';
import { InputError } from '../../protocol/errors';
import { SAVED_AT_PATH } from '../../protocol/tape/job';
import { type RecordedPlay, readPlay, tryAgain } from '../replay/experiment';
import { addressOf } from '../replay/rules';
import type { Attempt, Replayed, Replayer } from './replayer';
import type { Run } from './run';
import { messagesOf } from './run-messages';

const ASK_MS = 2000;

/** Replays a run's tape in a browser of its own, so that the live game is not disturbed. */
export class TapeReplayer implements Replayer {
  private last: { key: string; play: RecordedPlay } | undefined;

  constructor(
    private readonly run: Run,
    private readonly dist: string,
  ) {}

  async replay({ config, isShown, values = {}, to, ...attempt }: Attempt): Promise<Replayed> {
    const key = JSON.stringify([attempt.from, to, config]);
    if (this.run.loading) await once(this.run, 'loaded');
    if (this.last?.key !== key) {
      const play = await readPlay(messagesOf(this.run, attempt.from, to), config).catch((error) => {
        throw error instanceof InputError ? error.at('this run cannot be replayed') : error;
      });
      this.last = { key, play };
    }
    const { play } = this.last;
    return {
      played: play.take,
      ...(await tryAgain(play, config, { ...attempt, values, dist: this.dist, traces: isShown })),
    };
  }

  /** When the game's code last changed, or `null` unless the Vite plugin serves it. Until a replay, it is not known. */
  async savedAt(url: string | undefined): Promise<string | null | undefined> {
    if (!this.last) return undefined;
    try {
      const address = new URL(SAVED_AT_PATH, addressOf(this.last.play.tape, url));
      const response = await fetch(address, { redirect: 'error', signal: AbortSignal.timeout(ASK_MS) });
      return /^\d{1,20}$/.exec(await response.text())?.[0] ?? null;
    } catch {
      return null;
    }
  }
}
