import type { Finding, Problem } from '../../../core/analysis/finding';
import type { TimeRange } from '../../../core/timeline/envelope';
import type { Axis } from '../../../core/tuning/axis';
import type { Found } from '../../../core/tuning/search';
import { TAIL_SECONDS } from '../../../core/tuning/search-limits';
import type { TunedValues } from '../../../core/tuning/values';
import { messageOf } from '../../../protocol/errors';
import { request } from '../../kit/hub/connection';
import { perRun } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { usesTape, whatIfOf } from './what-if';

/** Seconds of play before a fault, in which a game that replays itself settles to the new values. */
const LEAD_SECONDS = 3;
/** Seconds. Where controls are relative to the camera, a longer range takes the player elsewhere with any change. */
const LONGEST_SECONDS = 12;

export function momentsOf({ analysis }: Session, { id }: Problem): Finding[] {
  return analysis?.findings.filter(({ problem, accepted }) => problem === id && !accepted) ?? [];
}

/**
 * The marked range, if the problem is in it. Otherwise a tape is played whole, and a game that replays itself plays its latest
 * moments. Nothing, if those are further back than it reaches.
 */
export function rangeFor(session: Session, problem: Problem): TimeRange | undefined {
  const { playhead, timeline, info } = session;
  const { selection } = playhead;
  const moments = momentsOf(session, problem);
  if (selection && moments.some(({ start, end }) => end >= selection.start && start <= selection.end)) return selection;
  if (usesTape(session)) return { start: timeline.startTime, end: timeline.endTime };
  const reach = Math.max(timeline.startTime, timeline.endTime - (info.status?.replaySeconds ?? 0));
  const last = Math.max(...moments.map(({ end }) => end));
  const near = moments.filter(({ end }) => end > Math.max(reach, last - LONGEST_SECONDS));
  const first = Math.max(last - LONGEST_SECONDS, Math.min(...near.map(({ start }) => start)));
  if (near.length === 0) return undefined;
  return { start: Math.max(reach, first - LEAD_SECONDS), end: Math.min(timeline.endTime, last + TAIL_SECONDS) };
}

/** The latest search for values that clear a problem of this run. */
class Search {
  asked: { problem: Problem; axes: Axis[]; range: TimeRange } | undefined;
  found: Found | undefined;
  error: string | undefined;
  isBusy = false;

  constructor(private readonly session: Session) {}

  async start(problem: Problem, axes: Axis[], range: TimeRange, replays: number): Promise<void> {
    const { session } = this;
    const moments = momentsOf(session, problem).map(({ rule, camera, start, end }) => ({ rule, camera, start, end }));
    const span = whatIfOf(session).spanOf(range);
    Object.assign(this, { asked: { problem, axes, range }, found: undefined, error: undefined, isBusy: true });
    if (usesTape(session)) session.studies.add(this);
    session.changed();
    try {
      this.found = await request('findValues', { ...span, problem: problem.id, moments, axes, replays });
      if (!this.found) this.close();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.isBusy = false;
    session.changed();
  }

  /** As a what-if on what the search played. */
  preview(values: TunedValues): void {
    const { session, asked, found } = this;
    if (!asked || !found?.unchanged) return;
    const range = { start: asked.range.start, end: Math.min(asked.range.end, found.unchanged.end) };
    const moment = momentsOf(session, asked.problem).find(({ end }) => end >= range.start);
    session.move((playhead) => {
      playhead.selection = range;
      if (moment && !session.second) playhead.seekTime(Math.max(range.start, moment.start));
    });
    whatIfOf(session).changeTo(values);
  }

  close(): void {
    this.asked = undefined;
    this.session.studies.delete(this);
    this.session.changed();
  }
}

export const searchOf = perRun('search', (session) => new Search(session));
