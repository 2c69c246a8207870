import { RULE_NAMES } from '../../core/analysis/catalogue';
import type { AnalysisConfig } from '../../core/analysis/config';
import type { Finding } from '../../core/analysis/finding';
import { type Comparison, compareTakes } from '../../core/compare/comparison';
import { judgeFrameRates, TEST_RATES } from '../../core/compare/frame-rates';
import { isSameMoment } from '../../core/compare/pair-problems';
import type { Take } from '../../core/compare/take';
import { NO_TAPE } from '../../core/tape/tape';
import type { Found } from '../../core/tuning/search';
import type { TunedValues } from '../../core/tuning/values';
import type { Requests, SearchRequest, TakeRange, WhatIfRequest, WhatIfResult } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { measureTake } from '../replay/experiment';
import { GameReplayer } from './game-replayer';
import { GameRun } from './game-run';
import type { Jobs } from './jobs';
import type { Attempt, Replayed, Replayer } from './replayer';
import type { Run } from './run';
import { messagesOf } from './run-messages';
import { TakeRun } from './take-run';
import { TapeReplayer } from './tape-replayer';

/** A viewer reads a take as soon as it is made. The others are for a second viewer. */
const TAKES_KEPT = 3;
const MIN_TEST_FRAMES = 6;
/** For replays of which only the camera's path is wanted. */
const NO_RULES: AnalysisConfig = { rules: Object.fromEntries(RULE_NAMES.map((rule) => [rule, { severity: 'off' }])) };

/** The ways to replay one run, which replays one range at a time. */
interface Replayers {
  game?: GameReplayer;
  tape?: TapeReplayer;
  queue: Promise<unknown>;
}

export interface TakeServices {
  find(id: string): Run;
  config(): AnalysisConfig;
  jobs: Jobs;
  /** The folder of the built package, without which no tape can be played. */
  dist: string | undefined;
}

/** Measures ranges of runs, and replays of them. */
export class Takes {
  readonly kept: TakeRun[] = [];
  private readonly replayers = new WeakMap<Run, Replayers>();

  constructor(private readonly services: TakeServices) {}

  async compare(a: TakeRange, b: TakeRange): Promise<Comparison> {
    const { find, config } = this.services;
    const measure = ({ run, from = -Infinity, to = Infinity }: TakeRange): Promise<Take> =>
      measureTake(messagesOf(find(run), from, to), config());
    return compareTakes(await measure(a), await measure(b));
  }

  whatIf(request: WhatIfRequest): Promise<WhatIfResult | undefined> {
    return this.inTurn(request, async (replayer, attempt) => {
      const replayed = await replayer.replay({ ...attempt, isShown: true });
      const kept = await TakeRun.of(this.services.find(request.run), replayed.messages());
      if (this.kept.push(kept) > TAKES_KEPT) this.kept.shift()?.dispose();
      return { ...resultOf(replayed), take: kept.id };
    });
  }

  measureWhatIf(request: WhatIfRequest): Promise<Omit<WhatIfResult, 'take'> | undefined> {
    return this.inTurn(request, async (replayer, attempt) => resultOf(await replayer.replay(attempt)));
  }

  testFrameRates(request: Requests['testFrameRates'][0]): Promise<Requests['testFrameRates'][1]> {
    return this.inTurn(request, async (replayer, attempt) => {
      const replays: Replayed[] = [];
      for (const [i, hz] of TEST_RATES.entries()) {
        const onProgress = (fraction: number): void => attempt.onProgress((i + fraction) / TEST_RATES.length);
        replays.push(await replayer.replay({ ...attempt, config: NO_RULES, hz, onProgress }));
        if (replays[i].take.track.length < MIN_TEST_FRAMES)
          throw new InputError('the range is too short to test, or has no camera');
      }
      return { ...judgeFrameRates(replays.map(({ take }) => take.track)), mismatch: replays[0].mismatch };
    });
  }

  findValues({ problem, moments, axes, replays, ...request }: SearchRequest): Promise<Found | undefined> {
    const seek = (faults: Finding[]): Finding[] => {
      const same = faults.filter((fault) => fault.problem === problem);
      const alike =
        same.length > 0 ? same : faults.filter((fault) => moments.some((other) => isSameMoment(fault, other)));
      return faults.filter((fault) => alike.some((other) => other.problem === fault.problem));
    };
    const work = async (replayer: Replayer, attempt: Attempt): Promise<Found> => {
      // Loaded on demand: the minimiser would slow the start of every command.
      const { findValues } = await import('../../core/tuning/search');
      let played = 0;
      const replay = async (values: TunedValues, to = attempt.to): Promise<Take> => {
        const label = `Finding values: replay ${++played} of at most ${replays}`;
        const onProgress = (fraction: number): void => attempt.onProgress((played - 1 + fraction) / replays, label);
        onProgress(0);
        return (await replayer.replay({ ...attempt, to, values: { ...attempt.values, ...values }, onProgress })).take;
      };
      return findValues({ replay, seek, axes: () => axes, replays, signal: attempt.signal });
    };
    return this.inTurn(request, work, 'Finding values');
  }

  async savedAt({ run, url }: Requests['savedAt'][0]): Promise<Requests['savedAt'][1]> {
    return this.replayers.get(this.services.find(run))?.tape?.savedAt(url);
  }

  /** A game that can replay itself does so within a moment, which needs no progress to be shown unless the work has a `label`. */
  private inTurn<T>(
    { run: id, ...asked }: WhatIfRequest,
    work: (replayer: Replayer, attempt: Attempt) => Promise<T>,
    label?: string,
  ): Promise<T | undefined> {
    const { find, config, jobs, dist } = this.services;
    const run = find(id);
    const ways = this.replayers.get(run) ?? { queue: Promise.resolve() };
    this.replayers.set(run, ways);
    const start = (replayer: Replayer, onProgress: Attempt['onProgress'], signal: AbortSignal): Promise<T> => {
      const attempt = { ...asked, config: config(), isShown: false, onProgress, signal };
      const result = ways.queue.then(() => work(replayer, attempt));
      ways.queue = Promise.allSettled([result]);
      return result;
    };
    const { hasTape, status } = run.info();
    if (run instanceof GameRun && (status?.replaySeconds || !hasTape)) {
      ways.game ??= new GameReplayer(run);
      return label
        ? jobs.run(label, start.bind(undefined, ways.game))
        : start(ways.game, () => {}, new AbortController().signal);
    }
    if (!hasTape || !dist) throw new InputError(`this run cannot be replayed: ${NO_TAPE}`);
    ways.tape ??= new TapeReplayer(run, dist);
    return jobs.run(label ?? `Replaying ${run.info().name}`, start.bind(undefined, ways.tape));
  }
}

function resultOf({ played, take, mismatch, proof, blocked, pageError }: Replayed): Omit<WhatIfResult, 'take'> {
  return { comparison: compareTakes(played, take, 0), mismatch, proof, blocked, pageError };
}
