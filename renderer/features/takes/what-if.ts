import type { Summary } from '../../../core/analysis/finding';
import type { FrameRateTest } from '../../../core/compare/frame-rates';
import { inOrder } from '../../../core/compare/proof-text';
import type { TimeRange } from '../../../core/timeline/envelope';
import { sweepValues } from '../../../core/tuning/sweep';
import type { TunedValues } from '../../../core/tuning/values';
import type { WhatIfRequest, WhatIfResult } from '../../../core/viewer-protocol';
import { messageOf } from '../../../protocol/errors';
import type { TunedValue } from '../../../protocol/messages';
import { showValue } from '../../kit/edits/fields';
import { request } from '../../kit/hub/connection';
import { perGame, perRun } from '../../kit/session/kept';
import { SecondTake } from '../../kit/session/second-take';
import type { Session } from '../../kit/session/session';
import { currentSession } from '../../kit/session/sessions';
import { TimelineReader } from '../../kit/session/timeline-reader';
import { comparerOf } from './comparer';
import { LatestRequest } from './latest-request';
import { onRangeSettled } from './range-settled';
import { readRun } from './read-run';
import { ReplayOnSave } from './replay-on-save';

/** With no range marked, a what-if marks this much before the cursor. */
const DEFAULT_SECONDS = 10;

export interface Sweep {
  path: string;
  /** The other what-if values that each point was measured with. */
  others: TunedValues;
  /** How many points it was to have, and why it has fewer. */
  count: number;
  stopped?: string;
  points: { value: TunedValue; summary: Summary; faults: number }[];
}

/** What a person has set up outlasts a reload of the game, which is how they try its code. */
const keptOf = perGame(
  'what-if values',
  (saved: [string, TunedValue][] = []): { changes: Map<string, TunedValue>; sweep?: Sweep } => ({
    changes: new Map(saved),
  }),
  ({ changes }) => [...changes],
);

const replaysItself = ({ info }: Session): boolean => info.connected && info.status?.replaySeconds !== undefined;

/** It is replayed from its tape, on the game's code as that is now. */
export function usesTape(session: Session): boolean {
  return session.info.hasTape && !replaysItself(session);
}

export function canReplay(session: Session): boolean {
  return session.info.hasTape || replaysItself(session);
}

/** Changes that are tried on the marked range. The running game never gets them. */
class WhatIf {
  readonly changes: Map<string, TunedValue>;
  /** The changes are from an earlier run of the game, and have not been tried on this one. */
  areInherited: boolean;
  /** In place of the recorded steps. */
  hz: number | undefined;
  /** Where a tape's game is served, in place of its recorded address. */
  url: string | undefined;
  /** How true the last replay was. */
  check: Omit<WhatIfResult, 'take' | 'comparison'> | undefined;
  rates: FrameRateTest | undefined;
  readonly ghostJob: LatestRequest;
  /** A sweep or a frame-rate test. */
  readonly studyJob: LatestRequest;
  readonly onSave: ReplayOnSave;
  private shown = false;
  private asked = '';

  constructor(private readonly session: Session) {
    this.changes = keptOf(session).changes;
    this.areInherited = this.changes.size > 0;
    this.ghostJob = new LatestRequest(session);
    this.studyJob = new LatestRequest(session);
    this.onSave = new ReplayOnSave(
      session,
      () => this.url,
      () => this.replayChanged(),
    );
    onRangeSettled(session, () => {
      if (JSON.stringify(session.playhead.selection) === this.asked) return;
      this.endStudy();
      // A tape is played from its start, which takes too long to follow a range about.
      if (usesTape(session)) return;
      this.check = undefined;
      if (!session.playhead.selection) this.hide();
      else if (this.shown && canReplay(session)) this.replay();
    });
  }

  get sweep(): Sweep | undefined {
    return keptOf(this.session).sweep;
  }

  /** Those for which this run has a tunable. */
  get values(): TunedValues {
    const { tunables } = this.session.timeline.model;
    return Object.fromEntries([...this.changes].filter(([path]) => tunables.has(path)));
  }

  /** Tries these in place of all other changes. */
  changeTo(values: TunedValues): void {
    this.changes.clear();
    for (const [path, value] of Object.entries(values)) this.changes.set(path, value);
    this.replayChanged();
  }

  /** With no value, the path goes back to what was recorded. */
  change(path: string, value: TunedValue | undefined): void {
    if (value === undefined) this.changes.delete(path);
    else this.changes.set(path, value);
    this.replayChanged();
  }

  /** Values that hold from a tape's first frame are there as the page loads, as those of a tuning file would be. */
  spanOf({ start, end }: TimeRange): WhatIfRequest {
    const { session, url } = this;
    const isFromLoad = usesTape(session) && start <= session.timeline.startTime;
    return { run: session.info.id, url, from: isFromLoad ? 0 : start, to: end };
  }

  replayOnSave(isOn: boolean): void {
    this.onSave.switchTo(isOn);
    if (isOn && !this.shown) this.replay();
  }

  replay(hz?: number): void {
    const { session } = this;
    this.hz = hz;
    this.shown = true;
    this.areInherited = false;
    if (usesTape(session)) session.studies.add(this);
    comparerOf(session).choose(undefined);
    const wish = { ...this.request(), hz };
    const parts = Object.entries(this.values).map(([path, value]) => `${path} ${showValue(value)}`);
    const label =
      [...parts, ...(hz ? [`${hz} Hz`] : [])].join(', ') || (usesTape(session) ? 'The replay' : 'Nothing changed');
    this.ghostJob.start(async (wanted) => {
      // Its worker starts while the game replays.
      const reader = new TimelineReader();
      try {
        const result = await request('whatIf', wish);
        if (!result) return;
        const { take, comparison, ...check } = result;
        await readRun(session, reader, take);
        if (!wanted()) return;
        this.check = check;
        session.showSecond(new SecondTake('what-if', label, comparison, reader.timeline, reader));
        // The live frame is past the replay's end, where there is no ghost to see.
        const moment = check.proof && (inOrder(check.proof)[0]?.finding.end ?? (wish.from + wish.to) / 2);
        if (moment !== undefined && session.second?.indexAt(session.playhead.time) === -1)
          session.move((playhead) => playhead.seekTime(moment));
      } finally {
        if (session.second?.timeline !== reader.timeline) reader.close();
      }
    });
  }

  startSweep(path: string, from?: number, to?: number, count?: number): void {
    const tunable = this.session.timeline.model.tunables.get(path);
    const values = tunable ? sweepValues(tunable, from, to, count) : [];
    const wish = this.request();
    const sweep: Sweep = { path, others: wish.values ?? {}, count: values.length, points: [] };
    const { session } = this;
    if (usesTape(session)) session.studies.add(this);
    this.endStudy();
    keptOf(session).sweep = sweep;
    this.studyJob.start(async (wanted) => {
      for (const value of values) {
        const result = await request('measureWhatIf', { ...wish, values: { ...wish.values, [path]: value } }).catch(
          (error) => {
            const hasLeft = !session.info.connected && !session.info.hasTape;
            sweep.stopped = hasLeft ? 'the game left' : messageOf(error);
          },
        );
        if (!result || !wanted()) {
          sweep.stopped ??= 'it was cancelled';
          currentSession()?.changed();
          return;
        }
        const { comparison, mismatch } = result;
        const faults = comparison.rules.reduce((sum, { b = 0 }) => sum + b, 0);
        sweep.points = [...sweep.points, { value, summary: comparison.b.summary, faults }];
        this.check = { ...this.check, mismatch };
        currentSession()?.changed();
      }
    });
  }

  testRates(): void {
    const wish = this.request();
    this.endStudy();
    this.studyJob.start(async (wanted) => {
      const result = await request('testFrameRates', wish);
      if (!result || !wanted()) return;
      const { mismatch, ...test } = result;
      this.rates = test;
      this.check = { ...this.check, mismatch };
    });
  }

  endStudy(): void {
    this.studyJob.cancel();
    keptOf(this.session).sweep = undefined;
    this.rates = undefined;
  }

  /** Takes the ghost away, and keeps the changes. */
  hide(): void {
    this.shown = false;
    this.session.studies.delete(this);
    this.onSave.switchTo(false);
    this.ghostJob.cancel();
    if (this.session.second?.kind === 'what-if') this.session.showSecond(undefined);
  }

  clear(): void {
    this.changes.clear();
    this.check = undefined;
    this.endStudy();
    this.hide();
  }

  /** A test of frame rates, done or under way, says nothing of other values or other code. A sweep is how they are chosen. */
  private replayChanged(): void {
    if (!this.sweep) this.endStudy();
    this.replay();
  }

  /** With no range marked, a tape is played whole. Otherwise it marks a range if there is none, and brings the cursor into it, where the ghost is. */
  private request(): WhatIfRequest {
    const { playhead, timeline } = this.session;
    const { time } = playhead;
    const { values } = this;
    if (!playhead.selection && usesTape(this.session))
      return { ...this.spanOf({ start: timeline.startTime, end: timeline.endTime }), values };
    playhead.selection ??= { start: Math.max(timeline.startTime, time - DEFAULT_SECONDS), end: time };
    const { start, end } = playhead.selection;
    if (playhead.mode === 'live' || time < start || time > end) {
      this.session.move(() => playhead.seekTime((start + end) / 2));
    }
    this.asked = JSON.stringify(playhead.selection);
    return { ...this.spanOf(playhead.selection), values };
  }
}

export const whatIfOf = perRun('what-if', (session) => new WhatIf(session));
