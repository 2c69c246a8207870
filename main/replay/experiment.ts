import type { AnalysisConfig } from '../../core/analysis/config';
import { type Proof, prove } from '../../core/compare/proof';
import type { Take } from '../../core/compare/take';
import { clip, type TimeRange } from '../../core/export/clip';
import { emptyReport } from '../../core/source';
import { type Tape, TapeParts } from '../../core/tape/tape';
import { InputError } from '../../protocol/errors';
import type { Hello, LogMessage, Note } from '../../protocol/messages';
import type { Played, PlayOptions } from './play';
import { playInProcess } from './process';

/** A run, or a range of one, that can be played again. */
export interface RecordedPlay {
  hello: Hello;
  tape: Tape;
  take: Take;
}

export interface Experiment extends Pick<Played, 'url' | 'blocked' | 'pageError'> {
  take: Take;
  proof: Proof;
  /** The replay as a run of its own, over the same time as the recording. */
  messages(): AsyncIterable<LogMessage[]>;
}

export type Trial = Omit<PlayOptions, 'name' | 'space' | 'to' | 'onProgress'> & {
  onProgress?(fraction: number): void;
};

/** Loaded on demand: three would slow the start of every command. */
export async function measureTake(messages: AsyncIterable<LogMessage[]>, config: AnalysisConfig): Promise<Take> {
  return (await import('../../core/compare/take')).measureTake(messages, config);
}

export async function readPlay(messages: AsyncIterable<LogMessage[]>, config: AnalysisConfig): Promise<RecordedPlay> {
  const parts = new TapeParts();
  let hello: Hello | undefined;
  async function* read(): AsyncGenerator<LogMessage[]> {
    for await (const group of messages) {
      for (const message of group) {
        if (message.type === 'hello') hello ??= message;
        parts.take(message);
      }
      yield group;
    }
  }
  const take = await measureTake(read(), config);
  const tape = parts.finish();
  if (!hello || take.summary.frames === 0) throw new InputError('it has no frames to hold a replay against');
  return { hello, tape, take };
}

/** Plays it on the game's code as that is now, and holds the two takes against each other. */
export async function tryAgain(play: RecordedPlay, config: AnalysisConfig, trial: Trial): Promise<Experiment> {
  const { hello, tape, take: recorded } = play;
  const { start, duration } = recorded.summary;
  const range: TimeRange = { from: start, to: start + duration };
  const played = await playInProcess(tape, {
    ...trial,
    ...{ name: hello.name, space: hello.space, to: range.to },
    onProgress: (time) => trial.onProgress?.(Math.min(1, time / (start + duration))),
  });
  const stopped = played.stopped ?? (tape.isFull ? 'the tape was full' : undefined);
  if (!(Number(played.take.time) >= start))
    throw new InputError(
      `the replay did not reach the recording's first frame: ${stopped ?? played.pageError ?? 'the game stopped drawing'}`,
    );
  const inRange = (): AsyncIterable<LogMessage[]> =>
    clip({ report: emptyReport('recording'), messages: played.take.messages() }, range).messages;
  const measured = await measureTake(inRange(), config);
  const proof = prove(recorded, measured, played.doors, stopped);
  // What the recording lacks, the replay cannot have played.
  const gaps = [...recorded.incomplete, ...(proof.broken ? [proof.broken] : [])];
  return {
    ...played,
    take: { ...measured, incomplete: gaps },
    proof,
    async *messages() {
      yield* inRange();
      yield gaps.map((gap): Note => ({ type: 'incomplete', ...gap }));
    },
  };
}
