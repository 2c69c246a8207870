import { indexOfGreatest } from '../../../core/timeline/envelope';
import { labelOf } from '../../../core/timeline/labels';
import { seriesKey } from '../../../core/timeline/series';
import type { ActionList } from '../../kit/actions/action';
import { needsRun } from '../../kit/actions/action';
import { frameTimeKey } from '../../kit/series/frame-time';
import type { Session } from '../../kit/session/session';
import { fixed, rangeText } from '../../kit/ui/format';
import { tell } from '../../kit/ui/toasts';

const UPDATE_TIME = seriesKey('frame', '', 'duration');

/** In the marked range, or else in the whole run, whatever the zoom. With no times of updates, the longest step. */
async function goToSlowest(session: Session): Promise<void> {
  const { timeline, playhead } = session;
  const { selection } = playhead;
  const key = timeline.seriesKeys.has(UPDATE_TIME) ? UPDATE_TIME : frameTimeKey(session);
  const range = selection ?? { start: timeline.startTime, end: timeline.endTime };
  const index = await session.whenThere(() => indexOfGreatest(timeline, key, range));
  const where = selection ? `the marked range, ${rangeText(selection, timeline.startTime)}` : 'the whole run';
  if (index < 0) throw new Error(`No frame of ${where} has a time`);
  session.move(() => playhead.seek(index));
  tell(
    `The slowest frame of ${where}: its ${labelOf(key, timeline.model).name} is ${fixed(timeline.value(key, index))} ms`,
  );
}

export const profilerActions: ActionList = (session) =>
  needsRun(session, [
    {
      id: 'slowest-frame',
      label: session?.playhead.selection ? 'Slowest frame of the range' : 'Slowest frame',
      separated: true,
      run: goToSlowest,
    },
  ]);
