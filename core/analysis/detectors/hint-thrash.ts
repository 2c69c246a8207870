import { activeCamera, type Frame } from '../../../protocol/frame';
import type { Context, FrameDetector } from './detector';

export const hintThrash: FrameDetector<'hint-thrash'> = (context) => {
  const hints = watchFlips(context, 'hint');
  const cameras = watchFlips(context, 'camera');
  return (frame) => {
    if (frame.hints?.length || (frame.cameras?.length ?? 0) > 1) context.judged();
    hints(frame, frame.hints?.find((hint) => hint.active)?.name);
    const camera = activeCamera(frame);
    if (camera) cameras(frame, camera.name);
  };
};

function watchFlips(
  { limits, report }: Context<'hint-thrash'>,
  what: 'hint' | 'camera',
): (frame: Frame, winner: string | undefined) => void {
  /** The last three winners, latest first. */
  let winners: (string | undefined)[] = [];
  let changed = -Infinity;
  let run = { start: 0, flips: 0, camera: '' };
  return (frame, winner) => {
    if (winners.length === 0) winners = [winner];
    const [previous] = winners;
    if (winner === previous) return;
    const { time } = frame;
    const isQuick = time - changed <= limits.dwell;
    // A run through a row of small volumes changes quickly too, but never goes back.
    if (isQuick && winners.includes(winner)) run.flips++;
    else run = { start: time, flips: 1, camera: activeCamera(frame)?.name ?? '' };
    winners = [winner, ...winners.slice(0, 2)];
    changed = time;
    const { start, flips, camera } = run;
    if (flips < limits.flips) return;
    const rivals = frame.hints?.filter(({ name }) => name === winner || name === previous) ?? [];
    const priority = rivals.length === 2 && rivals[0].priority === rivals[1].priority ? rivals[0].priority : undefined;
    report({
      start,
      end: time,
      // Hints that switch cameras are one fault, and the hints say more about it.
      size: 2 * flips + Number(what === 'hint'),
      camera,
      symptom: { what, flips, between: [previous, winner] },
      cause: priority === undefined ? undefined : { kind: 'equal-priority', priority },
    });
  };
}
