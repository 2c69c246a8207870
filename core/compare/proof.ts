import type { IncompleteMessage } from '../../protocol/messages';
import type { OpenDoor } from '../../protocol/tape/job';
import { OF_THE_MACHINE, type RuleName } from '../analysis/catalogue';
import type { Finding } from '../analysis/finding';
import { distance } from '../math/vector';
import { countsAgainst } from '../report/verdict';
import { firstWhere } from '../search';
import { isSameMoment, pairProblems } from './pair-problems';
import type { Take } from './take';
import { degreesApart, pointAt, SAME_PLAY_METERS, type Track, type TrackPoint } from './track';

/** Past these, a replay has left the recorded path. */
const SAME_PATH = { meters: 0.01, degrees: 0.1 };
/** Metres. Half a person's height, which is the most that two guesses at a figure's middle differ by. */
const MOST_SLACK = 0.9;
/** Seconds. A fix may act this long before the fault that it prevents would have shown. */
const FIX_LEAD_SECONDS = 0.5;
/** Seconds. A replay whose frames end this much before the recording's has not played it all. */
const SHORT_BY_SECONDS = 1;
/** Seconds with no frame, after which a game is resting. */
const REST_SECONDS = 0.1;

/** Where the view is turned to follows from the input, wherever that has taken the player. */
const OF_LOOKING: RuleName[] = ['roll', 'twist'];

export interface ProblemChange {
  /** The problem's id. Where only one take has found its cause, the id that it has there. */
  id: string;
  rule: RuleName;
  camera: string;
  /** The problem's words, with the count of the replay, or else of the recording. */
  message: string;
  /** `unproven` is gone from a replay that no longer played what led to it. */
  status: 'fixed' | 'remains' | 'new' | 'unproven';
  /** How many findings the recording has, and the replay. */
  before: number;
  after: number;
  /** The first of the replay, or else of the recording. */
  finding: Finding;
}

/** Where a path was first left. */
export interface Parting {
  time: number;
  /** The recording's number of that frame. */
  frame?: number;
}

/** What a replay on today's code shows of a recording, and how true to it the replay was. */
export interface Proof {
  problems: ProblemChange[];
  /** With `byTurning`, it was still in its place then. */
  cameraLeft?: Parting & { byTurning: boolean };
  targetLeft?: Parting;
  /** From here on it was other play: the target, or with none both the camera and what it looks at, was somewhere else. */
  strayed?: Parting;
  /** The furthest that the camera was from the recorded one, in metres. */
  peakMeters: number;
  /** What may have made it leave, if the code has not. */
  doors: OpenDoor[];
  /** Why the replay is no whole take of the play. */
  broken?: Omit<IncompleteMessage, 'type'>;
}

/** `stopped` is why the replay ended early, if it did. */
export function prove(recorded: Take, replayed: Take, doors: OpenDoor[] = [], stopped?: string): Proof {
  const paths = followPaths(recorded.track, replayed.track);
  const { cameraLeft, strayed } = paths;
  const likely = doors
    .filter(({ time }) => cameraLeft && time <= cameraLeft.time)
    .sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || b.time - a.time);
  const door = likely.find(({ isCertain }) => isCertain);
  const [recordedEnd, end] = [recorded, replayed].map(({ summary }) => summary.start + summary.duration);
  const isShort = recordedEnd - end > SHORT_BY_SECONDS;
  const broken =
    stopped !== undefined && end < recordedEnd
      ? { why: `the replay stopped, because ${stopped}`, start: end }
      : door && strayed
        ? { why: `the replay is other play, since the game ${door.did}`, start: strayed.time }
        : isShort && !restsAfter(recorded.track, end)
          ? { why: 'the game stopped drawing before the end of the replay', start: end }
          : undefined;
  const trueUntil = (rule: RuleName): number => {
    const isSameLooking = cameraLeft?.byTurning && OF_LOOKING.includes(rule);
    return Math.min((isSameLooking ? undefined : strayed?.time) ?? Infinity, (door && cameraLeft?.time) ?? Infinity);
  };
  return { problems: problemChanges(recorded, replayed, trueUntil, cameraLeft), ...paths, doors: likely, broken };
}

/** Why a replay is no guard against the recording's faults, if it is none: it would pass whether they were back or not. */
export function lackOfProof({ problems, strayed }: Proof): Proof['broken'] {
  const unproven = problems.find(({ status }) => status === 'unproven');
  const isProved = problems.some(({ status }) => status === 'fixed' || status === 'remains');
  if (!unproven && (!strayed || isProved)) return undefined;
  const why = strayed
    ? 'it proves nothing, since the play went elsewhere'
    : 'the replay could not judge a problem of the recording';
  return { why, start: strayed?.time ?? unproven?.finding.start };
}

function problemChanges(
  recorded: Take,
  replayed: Take,
  trueUntil: (rule: RuleName) => number,
  cameraLeft?: Parting,
): ProblemChange[] {
  const is = replayed.findings.filter(countsAgainst);
  // No replay fixes what the machine did. What still fails the replay is listed all the same.
  const isCompared = ({ rule }: Finding): boolean =>
    !OF_THE_MACHINE.includes(rule) || is.some((each) => each.rule === rule);
  const was = recorded.findings.filter((each) => countsAgainst(each) && isCompared(each));
  // A fault that the replay still has, under a cause that is accepted, has not been fixed.
  const accepted = replayed.findings.filter((each) => each.accepted);
  const unexcused = was.filter((each) => !accepted.some((other) => isSameMoment(each, other)));
  const end = replayed.summary.start + replayed.summary.duration;
  const pairs = pairProblems(unexcused, is, cameraLeft?.time);
  return pairs.map(({ problem: { id, rule, camera, message }, before, after }): ProblemChange => {
    const finding = after[0] ?? before[0];
    const isProved = ({ rule: own, start }: Finding): boolean =>
      !replayed.skipped.some((each) => each.rule === own) && start <= end && start - FIX_LEAD_SECONDS <= trueUntil(own);
    const gone = before.some(isProved) ? 'fixed' : 'unproven';
    const status = after.length === 0 ? gone : before.length > 0 ? 'remains' : 'new';
    return { id, rule, camera, message, status, before: before.length, after: after.length, finding };
  });
}

function followPaths(
  recorded: Track,
  replayed: Track,
): Pick<Proof, 'cameraLeft' | 'targetLeft' | 'strayed' | 'peakMeters'> {
  const paths: ReturnType<typeof followPaths> = { peakMeters: 0 };
  // A guessed target comes a moment after the first frames.
  const hasTarget = [recorded, replayed].every((track) => track.some(({ target }) => target));
  let slack: number | undefined;
  for (const point of recorded) {
    const again = heldAt(replayed, point.time);
    if (!again) continue;
    const parting = { time: point.time, frame: point.frame };
    const meters = distance(point.position, again.position);
    const isSameTarget = point.target && again.target && point.targetName === again.targetName;
    const targetMeters = isSameTarget && point.target && again.target ? distance(point.target, again.target) : 0;
    const isValid = ({ position }: TrackPoint): boolean => position.every(Number.isFinite);
    if (
      meters > SAME_PATH.meters ||
      degreesApart(point, again) > SAME_PATH.degrees ||
      isValid(point) !== isValid(again)
    )
      paths.cameraLeft ??= { ...parting, byTurning: meters <= SAME_PATH.meters };
    // An adapter finds the middle of a figure in whatever pose it first sees it, so two takes may differ in that.
    if (isSameTarget && (slack === undefined || (!paths.cameraLeft && slack > 0)))
      slack = Math.min(MOST_SLACK, Math.max(slack ?? 0, targetMeters));
    const targetOff = targetMeters - (slack ?? 0);
    if (targetOff > SAME_PATH.meters) paths.targetLeft ??= parting;
    // A camera that orbits the same point from another distance is still the same play.
    const lookAtOff = point.lookAt && again.lookAt ? distance(point.lookAt, again.lookAt) : Infinity;
    if ((hasTarget ? targetOff : Math.min(meters, lookAtOff)) > SAME_PLAY_METERS) paths.strayed ??= parting;
    if (meters > paths.peakMeters) paths.peakMeters = meters;
  }
  return paths;
}

/** A game that draws only on change has no frames while it rests, and its camera then stays where it was. */
function heldAt(track: Track, time: number): TrackPoint | undefined {
  const index = firstWhere(track.length, (i) => track[i].time > time);
  const isRest = (track[index]?.time ?? time) - track[index - 1]?.time > REST_SECONDS;
  return isRest ? track[index - 1] : pointAt(track, time);
}

function restsAfter(track: Track, time: number): boolean {
  const rest = track.filter((point) => point.time > time);
  return rest.every(({ position }) => distance(position, rest[0].position) <= SAME_PATH.meters);
}
