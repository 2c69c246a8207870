import { counted, howOften, meters, moment } from '../analysis/words/units';
import type { Parting, ProblemChange, Proof } from './proof';

/** More doors than this are a list to wade through, and no lead. */
const DOORS_NAMED = 3;

export const STATUS_LABELS: Record<ProblemChange['status'], string> = {
  new: 'New',
  remains: 'Remains',
  unproven: 'Not proven',
  fixed: 'Fixed',
};

/** Worst first. */
export function inOrder({ problems }: Proof): ProblemChange[] {
  const statuses = Object.keys(STATUS_LABELS);
  return [...problems].sort((a, b) => statuses.indexOf(a.status) - statuses.indexOf(b.status));
}

/** "The boom snaps when its ray hits: 5 times, and 31 times before" */
export function changeText({ message, status, before, after }: ProblemChange): string {
  if (status !== 'remains' || before === after) return message;
  return `${message}, and ${howOften(before)} before`;
}

export const scopeOf = ({ rule, camera }: ProblemChange): string => [rule, camera].filter(Boolean).join(' · ');

/** "1 problem is fixed. Nothing is new." */
export function proofHeadline({ problems }: Proof): string {
  const say = (status: ProblemChange['status'], one: string, many: string): string[] => {
    const { length } = problems.filter((problem) => problem.status === status);
    return length > 0 ? [`${counted(length, 'problem')} ${length === 1 ? one : many}.`] : [];
  };
  if (problems.length === 0) return 'The recording had no problem, and nothing is new.';
  return [
    ...say('fixed', 'is fixed', 'are fixed'),
    ...say('unproven', 'did not come again, which is no proof', 'did not come again, which is no proof'),
    ...say('remains', 'remains', 'remain'),
    say('new', 'is new', 'are new')[0] ?? 'Nothing is new.',
  ].join(' ');
}

/** How true the replay was, in sentences. */
export function fidelityLines({ cameraLeft, targetLeft, strayed, peakMeters, doors, broken }: Proof): string[] {
  const at = ({ time, frame }: Parting): string => moment(time) + (frame === undefined ? '' : ` (frame ${frame})`);
  const likely = doors.slice(0, DOORS_NAMED).map(({ did, time }) => `${did} at ${moment(time)}`);
  const isDoubted = strayed !== undefined || doors[0]?.isCertain;
  const how = [cameraLeft?.byTurning && 'by turning', peakMeters >= 0.01 && `by up to ${meters(peakMeters)}`];
  return [
    cameraLeft
      ? `The camera left its recorded path at ${at(cameraLeft)}, ${how.filter(Boolean).join(' and later ') || 'with an invalid pose'}.`
      : 'The camera kept to its recorded path, within 1 cm.',
    ...(targetLeft ? [`The target left its recorded path at ${at(targetLeft)}.`] : []),
    ...(strayed ? [`From ${at(strayed)} the player was somewhere else, so the rest is other play.`] : []),
    ...(isDoubted && likely.length > 0
      ? [`If no change of yours did that, note that the game ${likely.join('; ')}.`]
      : []),
    ...(broken ? [`${broken.why[0].toUpperCase()}${broken.why.slice(1)}.`] : []),
  ];
}
