import type { TapeHead } from '../../protocol/tape/format';
import type { ReplayJob } from '../../protocol/tape/job';
import { TapeReader } from '../../protocol/tape/reader';
import { Page } from '../auto/page';
import { Player } from './player';
import { atRate } from './rate';

/** What a replay runs in a page before any script of its own. It stands in for the tag, which then does nothing. */
export function play(job: ReplayJob): void {
  if (window !== top || location.href === 'about:blank') return;
  const reader = new TapeReader(job.tape);
  const turns = [...reader.turns()];
  const player = new Player(job, reader.head as TapeHead, job.hz ? atRate(turns, job.hz) : turns);
  Page.install({ name: job.name, space: job.space }, player);
  void player.play();
}
