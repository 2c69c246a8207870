import { setImmediate } from 'node:timers/promises';
import type { AnalysisConfig } from '../../core/analysis/config';
import type { Block } from '../../core/block/block';
import { type Comparison, compareTakes } from '../../core/compare/comparison';
import { judgeFrameRates, TEST_RATES } from '../../core/compare/frame-rates';
import type { Take } from '../../core/compare/take';
import { type Mismatch, mismatch, type Track, trackPoint } from '../../core/compare/track';
import { SpaceConverter } from '../../core/space';
import type { Requests, TakeRange, WhatIfRequest, WhatIfResult } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { LogMessage, Note, ReplayRange } from '../../protocol/messages';
import { GameRun } from './game-run';
import type { Run } from './run';
import { interleave, messagesOf } from './run-messages';
import { replay, TakeRun } from './take-run';

/** A viewer reads a take as soon as it is made. The others are for a second viewer. */
const TAKES_KEPT = 3;

/** A range replayed with nothing changed. It is checked against the recording once, for all the what-ifs on it. */
interface Baseline {
  key: string;
  /** The level and the declarations, which a replay does not send again. */
  notes: Note[];
  take: Take;
  mismatch?: Mismatch;
}

/** Measures ranges of runs, and what-if replays of them. */
export class Takes {
  kept: TakeRun[] = [];
  private readonly baselines = new WeakMap<GameRun, Baseline>();
  private readonly queues = new WeakMap<GameRun, Promise<unknown>>();

  constructor(
    private readonly find: (id: string) => Run,
    private readonly config: () => AnalysisConfig,
  ) {}

  async compare(a: TakeRange, b: TakeRange): Promise<Comparison> {
    const measure = async ({ run, from = -Infinity, to = Infinity }: TakeRange): Promise<Take> => {
      const take = await measureTake(messagesOf(this.find(run), from, to), this.config());
      if (take.summary.frames === 0) throw new InputError('a take has no frames in that range');
      return take;
    };
    return compareTakes(await measure(a), await measure(b));
  }

  whatIf({ run: id, ...range }: WhatIfRequest): Promise<WhatIfResult> {
    return this.inTurn(id, range, async (run, baseline) => {
      const blocks = await replayOn(run, range);
      const take = await this.measureReplay(baseline.notes, blocks, range.from);
      const takeRun = new TakeRun(run, blocks, range.from);
      this.kept = [...this.kept, takeRun].slice(-TAKES_KEPT);
      return { take: takeRun.id, comparison: compareTakes(baseline.take, take, 0), mismatch: baseline.mismatch };
    });
  }

  testFrameRates({ run: id, ...range }: Requests['testFrameRates'][0]): Promise<Requests['testFrameRates'][1]> {
    return this.inTurn(id, range, async (run, baseline) => {
      const tracks: Track[] = [];
      for (const hz of TEST_RATES) {
        const track: Track = [];
        for await (const frames of framesOf(await replayOn(run, { ...range, hz }), range.from)) {
          track.push(...trackOf(frames, run));
        }
        if (track.length < 3) throw new InputError('the range is too short to test, or has no camera');
        tracks.push(track);
      }
      return { ...judgeFrameRates(tracks), mismatch: baseline.mismatch };
    });
  }

  /** A game replays one range at a time. */
  private inTurn<T>(
    id: string,
    range: ReplayRange,
    work: (run: GameRun, baseline: Baseline) => Promise<T>,
  ): Promise<T> {
    const run = this.find(id);
    if (!(run instanceof GameRun)) throw new InputError('only a running game can replay');
    const result = Promise.resolve(this.queues.get(run)).then(async () => work(run, await this.baseline(run, range)));
    this.queues.set(run, Promise.allSettled([result]));
    return result;
  }

  private async baseline(run: GameRun, { from, to }: ReplayRange): Promise<Baseline> {
    const key = JSON.stringify([from, Math.min(to, run.time ?? to), this.config()]);
    const known = this.baselines.get(run);
    if (known?.key === key) return known;
    const blocks = await replayOn(run, { from, to });
    const start = blocks[0]?.time(0) ?? Infinity;
    const end = blocks.at(-1)?.time(Number(blocks.at(-1)?.frameCount) - 1) ?? -Infinity;
    const notes: Note[] = [];
    const recorded: Track = [];
    for await (const group of messagesOf(run, Math.max(from, start), end)) {
      for (const message of group) {
        if (message.type === 'frame') recorded.push(...trackOf([message], run));
        else notes.push(message);
      }
    }
    if (recorded.length === 0) throw noFrames(run);
    const take = await this.measureReplay(notes, blocks, from);
    const baseline = { key, notes, take, mismatch: mismatch(recorded, take.track) };
    this.baselines.set(run, baseline);
    return baseline;
  }

  private measureReplay(notes: Note[], blocks: Block[], from: number): Promise<Take> {
    async function* messages(): AsyncGenerator<LogMessage[]> {
      const waiting = [...notes];
      for await (const frames of framesOf(blocks, from)) yield interleave(waiting, frames);
    }
    // How long a replayed frame took says nothing about the change.
    const config = this.config();
    return measureTake(messages(), { ...config, rules: { ...config.rules, 'over-budget': { severity: 'off' } } });
  }
}

/** Loaded on demand: three would slow the start of every hub. */
async function measureTake(messages: AsyncIterable<LogMessage[]>, config: AnalysisConfig): Promise<Take> {
  return (await import('../../core/compare/take')).measureTake(messages, config);
}

async function replayOn(run: GameRun, range: ReplayRange): Promise<Block[]> {
  if (!run.connection) throw new InputError('the game is not connected');
  if (!run.connection.status?.replaySeconds) throw new InputError('the game has not called scope.replay');
  const blocks = await replay(run.connection, range);
  if (!blocks.some((block) => block.time(block.frameCount - 1) >= range.from)) throw noFrames(run);
  return blocks;
}

function noFrames(run: GameRun): InputError {
  const seconds = run.connection?.status?.replaySeconds;
  return new InputError(`the game has no frame of that range to replay: it keeps its last ${seconds} s`);
}

async function* framesOf(blocks: Block[], from: number): AsyncGenerator<Frame[]> {
  for (const block of blocks) {
    await setImmediate();
    yield block.frames().filter(({ time }) => time >= from);
  }
}

function trackOf(frames: Frame[], { hello }: GameRun): Track {
  const space = new SpaceConverter(hello.space);
  return frames.flatMap((frame) => trackPoint(frame, space) ?? []);
}
