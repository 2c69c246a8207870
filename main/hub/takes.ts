import type { AnalysisConfig } from '../../core/analysis/config';
import type { Block } from '../../core/block/block';
import { type Comparison, compareTakes } from '../../core/compare/comparison';
import { judgeFrameRates, TEST_RATES } from '../../core/compare/frame-rates';
import type { Take } from '../../core/compare/take';
import { type Mismatch, mismatch, type Track, trackPoint } from '../../core/compare/track';
import { TimeOrder } from '../../core/model/order';
import { SpaceConverter } from '../../core/space';
import type { Requests, TakeRange, WhatIfRequest, WhatIfResult } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { Frame } from '../../protocol/frame';
import type { LogMessage, Note, ReplayRange } from '../../protocol/messages';
import { GameRun } from './game-run';
import { replay, replaySeconds } from './replay';
import type { Run } from './run';
import { messagesOf } from './run-messages';
import { TakeRun } from './take-run';

/** A viewer reads a take as soon as it is made. The others are for a second viewer. */
const TAKES_KEPT = 3;
/** A game keeps a little more than it says: back to a saved state. */
const REACH_MARGIN_SECONDS = 3;
const MIN_TEST_FRAMES = 6;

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
  readonly kept: TakeRun[] = [];
  private readonly baselines = new WeakMap<GameRun, Baseline>();
  private readonly queues = new WeakMap<GameRun, Promise<unknown>>();

  constructor(
    private readonly find: (id: string) => Run,
    private readonly config: () => AnalysisConfig,
  ) {}

  async compare(a: TakeRange, b: TakeRange): Promise<Comparison> {
    const measure = async ({ run, from = -Infinity, to = Infinity }: TakeRange): Promise<Take> => {
      return measureTake(messagesOf(this.find(run), from, to), this.config());
    };
    return compareTakes(await measure(a), await measure(b));
  }

  async whatIf(request: WhatIfRequest): Promise<WhatIfResult> {
    const kept = new TakeRun(this.game(request.run));
    const result = await this.measureWhatIf(request, kept);
    kept.settle();
    if (this.kept.push(kept) > TAKES_KEPT) this.kept.shift()?.dispose();
    return { ...result, take: kept.id };
  }

  measureWhatIf(request: WhatIfRequest, kept?: TakeRun): Promise<Omit<WhatIfResult, 'take'>> {
    return this.inTurn(request, async (run, range, baseline) => {
      const take = await this.measureReplay(run, range, baseline.notes, kept);
      return { comparison: compareTakes(baseline.take, take, 0), mismatch: baseline.mismatch };
    });
  }

  testFrameRates(request: Requests['testFrameRates'][0]): Promise<Requests['testFrameRates'][1]> {
    return this.inTurn(request, async (run, range, baseline) => {
      const tracks: Track[] = [];
      for (const hz of TEST_RATES) {
        const track: Track = [];
        for await (const block of replay(run, { ...range, hz })) track.push(...trackOf(framesOf(block, range), run));
        if (track.length < MIN_TEST_FRAMES) throw new InputError('the range is too short to test, or has no camera');
        tracks.push(track);
      }
      return { ...judgeFrameRates(tracks), mismatch: baseline.mismatch };
    });
  }

  private game(id: string): GameRun {
    const run = this.find(id);
    if (run instanceof GameRun) return run;
    throw new InputError('only a running game can replay');
  }

  /** A game replays one range at a time. */
  private inTurn<T>(
    { run: id, ...asked }: WhatIfRequest,
    work: (run: GameRun, range: ReplayRange, baseline: Baseline) => Promise<T>,
  ): Promise<T> {
    const run = this.game(id);
    const range = { ...asked, to: Math.min(asked.to, run.time ?? asked.to) };
    const result = Promise.resolve(this.queues.get(run)).then(async () =>
      work(run, range, await this.baseline(run, range)),
    );
    this.queues.set(run, Promise.allSettled([result]));
    return result;
  }

  private async baseline(run: GameRun, { from, to }: ReplayRange): Promise<Baseline> {
    const key = JSON.stringify([from, to, this.config()]);
    const known = this.baselines.get(run);
    if (known?.key === key) return known;
    const reach = (run.time ?? 0) - replaySeconds(run) - REACH_MARGIN_SECONDS;
    const notes: Note[] = [];
    const recorded: Track = [];
    for await (const group of messagesOf(run, Math.max(from, Math.min(reach, to - REACH_MARGIN_SECONDS)), to)) {
      notes.push(...group.filter((message) => message.type !== 'frame'));
      recorded.push(
        ...trackOf(
          group.filter((message) => message.type === 'frame'),
          run,
        ),
      );
    }
    const take = await this.measureReplay(run, { from, to }, notes);
    const replayed = recorded.filter(({ time }) => time >= take.summary.start);
    if (take.track.length === 0) throw new InputError("the replay has no camera: report it inside the replay's step");
    if (replayed.length === 0)
      throw new InputError('the recording has no camera in that range to check a replay against');
    const baseline = { key, notes, take, mismatch: mismatch(replayed, take.track) };
    this.baselines.set(run, baseline);
    return baseline;
  }

  private measureReplay(run: GameRun, range: ReplayRange, notes: Note[], kept?: TakeRun): Promise<Take> {
    async function* messages(): AsyncGenerator<LogMessage[]> {
      const order = new TimeOrder();
      yield order.merge(notes, []);
      for await (const block of replay(run, range)) {
        kept?.add(block, range.from);
        yield order.merge([], framesOf(block, range));
      }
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

/** A replay starts at a saved state, which is before its range. */
function framesOf(block: Block, { from }: ReplayRange): Frame[] {
  return block.time(block.frameCount - 1) < from ? [] : block.frames().filter(({ time }) => time >= from);
}

function trackOf(frames: Frame[], { hello }: GameRun): Track {
  const space = new SpaceConverter(hello.space);
  return frames.flatMap((frame) => trackPoint(frame, space) ?? []);
}
