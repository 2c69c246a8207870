import type { Summary } from '../../../core/analysis/finding';
import type { FrameRateTest } from '../../../core/compare/frame-rates';
import type { Mismatch } from '../../../core/compare/track';
import { sweepValues } from '../../../core/tuning/sweep';
import type { TunedValues } from '../../../core/tuning/values';
import type { WhatIfRequest } from '../../../core/viewer-protocol';
import type { TunedValue } from '../../../protocol/messages';
import { showValue } from '../../kit/edits/fields';
import { request } from '../../kit/hub/connection';
import { perRun } from '../../kit/session/kept';
import { SecondTake } from '../../kit/session/second-take';
import type { Session } from '../../kit/session/session';
import { TimelineReader } from '../../kit/session/timeline-reader';
import { comparerOf } from './comparer';
import { LatestRequest } from './latest-request';
import { onRangeSettled } from './range-settled';
import { readRun } from './read-run';

/** With no range marked, a what-if marks this much before the cursor. */
const DEFAULT_SECONDS = 10;

export interface Sweep {
  path: string;
  /** How many points it will have. */
  count: number;
  points: { value: TunedValue; summary: Summary; faults: number }[];
}

export function canReplay({ info }: Session): boolean {
  return info.connected && info.status?.replaySeconds !== undefined;
}

/** Changes that are tried on the marked range. The running game never gets them. */
class WhatIf {
  changes = new Map<string, TunedValue>();
  /** In place of the recorded steps. */
  hz: number | undefined;
  /** Of the last replay with nothing changed. */
  check: { mismatch?: Mismatch } | undefined;
  sweep: Sweep | undefined;
  rates: FrameRateTest | undefined;
  readonly ghostJob: LatestRequest;
  /** A sweep or a frame-rate test. */
  readonly studyJob: LatestRequest;
  private shown = false;
  private asked = '';

  constructor(private readonly session: Session) {
    this.ghostJob = new LatestRequest(session);
    this.studyJob = new LatestRequest(session);
    onRangeSettled(session, () => {
      if (JSON.stringify(session.playhead.selection) === this.asked) return;
      this.endStudy();
      this.check = undefined;
      if (!session.playhead.selection) this.hide();
      else if (this.shown && canReplay(session)) this.replay();
    });
  }

  get values(): TunedValues {
    return Object.fromEntries(this.changes);
  }

  /** With no value, the path goes back to what was recorded. */
  change(path: string, value: TunedValue | undefined): void {
    if (value === undefined) this.changes.delete(path);
    else this.changes.set(path, value);
    this.replay();
  }

  replay(hz?: number): void {
    const { session } = this;
    this.hz = hz;
    this.shown = true;
    comparerOf(session).choose(undefined);
    const wish = { ...this.request(), hz };
    const parts = [...this.changes].map(([path, value]) => `${path} ${showValue(value)}`);
    const label = [...parts, ...(hz ? [`${hz} Hz`] : [])].join(', ') || 'Nothing changed';
    this.ghostJob.start(async (wanted) => {
      // Its worker starts while the game replays.
      const reader = new TimelineReader();
      try {
        const { take, comparison, mismatch } = await request('whatIf', wish);
        await readRun(session, reader, take);
        if (!wanted()) return;
        this.check = { mismatch };
        session.showSecond(new SecondTake('what-if', label, comparison, reader.timeline, reader));
      } finally {
        if (session.second?.timeline !== reader.timeline) reader.close();
      }
    });
  }

  startSweep(path: string, from?: number, to?: number, count?: number): void {
    const tunable = this.session.timeline.model.tunables.get(path);
    const values = tunable ? sweepValues(tunable, from, to, count) : [];
    const wish = this.request();
    const sweep: Sweep = { path, count: values.length, points: [] };
    this.endStudy();
    this.sweep = sweep;
    this.studyJob.start(async (wanted) => {
      for (const value of values) {
        const { comparison, mismatch } = await request('measureWhatIf', {
          ...wish,
          values: { ...wish.values, [path]: value },
        });
        if (!wanted()) return;
        const faults = comparison.rules.reduce((sum, { b = 0 }) => sum + b, 0);
        sweep.points = [...sweep.points, { value, summary: comparison.b.summary, faults }];
        this.check = { mismatch };
        this.session.changed();
      }
    });
  }

  testRates(): void {
    const wish = this.request();
    this.endStudy();
    this.studyJob.start(async (wanted) => {
      const { mismatch, ...test } = await request('testFrameRates', wish);
      if (!wanted()) return;
      this.rates = test;
      this.check = { mismatch };
    });
  }

  endStudy(): void {
    this.studyJob.cancel();
    this.sweep = undefined;
    this.rates = undefined;
  }

  /** Takes the ghost away, and keeps the changes. */
  hide(): void {
    this.shown = false;
    this.ghostJob.cancel();
    if (this.session.second?.kind === 'what-if') this.session.showSecond(undefined);
  }

  clear(): void {
    this.changes.clear();
    this.check = undefined;
    this.endStudy();
    this.hide();
  }

  /** It marks a range if there is none, and brings the cursor into it, where the ghost is. */
  private request(): WhatIfRequest {
    const { playhead, timeline, info } = this.session;
    const { time } = playhead;
    playhead.selection ??= { start: Math.max(timeline.startTime, time - DEFAULT_SECONDS), end: time };
    const { start, end } = playhead.selection;
    if (playhead.mode === 'live' || time < start || time > end) {
      this.session.move(() => playhead.seekTime((start + end) / 2));
    }
    this.asked = JSON.stringify(playhead.selection);
    return { run: info.id, from: start, to: end, values: this.values };
  }
}

export const whatIfOf = perRun('what-if', (session) => new WhatIf(session));
