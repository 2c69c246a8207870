import type { TakeRange } from '../../../core/viewer-protocol';
import { request, useHub } from '../../kit/hub/connection';
import { perRun } from '../../kit/session/kept';
import { memoryOfWindow } from '../../kit/session/memory';
import { SecondTake } from '../../kit/session/second-take';
import type { Session } from '../../kit/session/session';
import { TimelineReader } from '../../kit/session/timeline-reader';
import { clockTime, rangeText } from '../../kit/ui/format';
import { LatestRequest } from './latest-request';
import { onRangeSettled } from './range-settled';
import { readRun } from './read-run';

export interface TakeChoice extends TakeRange {
  id: string;
  label: string;
}

/** They outlast the session, so that a range of one run can be compared with a range of another. */
const keptRanges = (): TakeChoice[] =>
  memoryOfWindow().part(
    'kept ranges',
    (saved: TakeChoice[] = []) => saved,
    (ranges) => ranges,
  );

/** The ranges that have been kept, and the other runs that are open. */
export function takeChoices({ info }: Session): TakeChoice[] {
  const runs = useHub.getState().state?.runs ?? [];
  const others = runs
    .filter(({ id }) => id !== info.id)
    .map(({ id, name, kind, startedAt }) => ({
      id,
      run: id,
      label: kind === 'file' ? name : `${name} · ${clockTime(startedAt)}`,
    }));
  return [...keptRanges().filter(({ run }) => runs.some(({ id }) => id === run)), ...others];
}

/** Compares the marked range, or else the whole run, with a recorded take. */
class Comparer {
  readonly job: LatestRequest;
  choice: TakeChoice | undefined;

  constructor(private readonly session: Session) {
    this.job = new LatestRequest(session);
    onRangeSettled(session, () => this.measure());
  }

  choose(choice: TakeChoice | undefined): void {
    this.choice = choice;
    this.job.cancel();
    if (this.session.second?.kind === 'recorded') this.session.showSecond(undefined);
    this.measure();
  }

  keepRange(): void {
    const { playhead, info, timeline } = this.session;
    if (!playhead.selection) return;
    const { start: from, end: to } = playhead.selection;
    const id = `${info.id} ${from} ${to}`;
    const choice = {
      id,
      run: info.id,
      from,
      to,
      label: `${info.name}, ${rangeText(playhead.selection, timeline.startTime)}`,
    };
    if (!keptRanges().some((other) => other.id === id)) keptRanges().push(choice);
    this.choose(choice);
  }

  measure(): void {
    const { session, choice } = this;
    if (!choice) return;
    this.job.start(async (wanted) => {
      const { selection } = session.playhead;
      const a = { run: session.info.id, from: selection?.start, to: selection?.end };
      const comparison = await request('compare', { a, b: choice });
      const reader = choice.run === a.run ? undefined : new TimelineReader();
      if (reader) await readRun(session, reader, choice.run);
      const take = new SecondTake('recorded', choice.label, comparison, (reader ?? session).timeline, reader);
      if (wanted()) session.showSecond(take);
      else take.close();
    });
  }
}

export const comparerOf = perRun('comparer', (session) => new Comparer(session));
