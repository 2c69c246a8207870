import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { cross, distance, dot, length, normalize, scale, subtract } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import { causeOfMove, causeOfTurn } from '../causes/jump';
import { noteStart } from '../causes/teleport';
import { turnByHand } from '../signals/input';
import { isFirstPerson } from '../signals/roughness';
import {
  between,
  isFlat,
  LONGEST_BOOM,
  type Sample,
  SPARSE,
  subjectDistance,
  turnVector,
  USUAL_RANGE,
} from '../signals/sample';
import type { Context, ViewDetector } from './detector';
import { type Jump, JumpFinder } from './patterns/jump';
import { QuickEaseFinder } from './patterns/quick-ease';

/** m/s² and °/s². More than a dash or a flick has. */
const MAX_ACCELERATION = 80;
const MAX_TURN_ACCELERATION = 4000;
/** In first person the floor is near, so a step up or down shows from this part of the least jump. */
const STAIR = 0.7;
/**
 * A move shows from these parts of the distance to the subject: across the view, along it, and along it while the player
 * may be zooming. One notch of a wheel dollies by 5%, and several may come in a frame.
 */
const VISIBLE = { across: 0.015, along: 0.055, zooming: 0.2 };
/** A move shows from this part of the step that the camera makes anyway. */
const AMONG_STEPS = 0.35;
/** The cosine of 18°, within which a move is along the view. */
const ALONG_VIEW = 0.95;
/** In a flat view, a move shows from this part of its height. */
const VISIBLE_WHEN_FLAT = 0.02;
/** A jump with a short tail is found again a frame later. It is another only if it is this many times larger. */
const LARGER = 1.5;
/** The view is already turning if a frame just before had these degrees, and this part of the jump's turn. */
const TURNING = { degrees: 0.2, share: 0.1, frames: 8 };
/** Degrees in a frame. In a faster turn, which way is along the view is too rough to go by. */
const WHIP = 30;
/** Seconds within which jumps are one finding. */
export const ONE_JUMP = 0.3;

export const pop: ViewDetector<'pop'> = (context) => {
  const { limits, world } = context;
  const moves = new JumpFinder({ stepOf: ({ step }) => step, maxPlausibleAcceleration: MAX_ACCELERATION });
  // A boom that snaps in the midst of a fast orbit is lost among the steps, but not among their parts along it.
  const dollies = new JumpFinder({
    stepOf: (sample) => (hasBearing(sample) ? [sample.dolly, 0, 0] : sample.step),
    maxPlausibleAcceleration: MAX_ACCELERATION,
    maySnap: true,
  });
  const turns = new JumpFinder({
    stepOf: ({ turn }) => turn,
    maxPlausibleAcceleration: MAX_TURN_ACCELERATION,
    isSteered: true,
  });
  const eases = new QuickEaseFinder();
  const latest: { move?: Jump; turn?: Jump } = {};
  const isNew = (what: keyof typeof latest, jump: Jump): boolean => {
    const last = latest[what];
    if (last && jump.from.time < last.to.time && jump.size < LARGER * last.size) return false;
    latest[what] = jump;
    return true;
  };
  return (sample, shot) => {
    if (sample.dt === 0) noteStart(sample);
    if (shot.length > 3 && sample.dt < SPARSE) context.judged();
    const ease = eases.push(shot, limits.distance, limits.easeRate);
    const move = moves.push(shot, STAIR * limits.distance);
    const dolly = dollies.push(shot, limits.distance);
    const turn = turns.push(shot, limits.angle);
    if (!ease && !move && !dolly && !turn) return;
    const turned = turn && !isSteering(turn, shot, limits.aimingAngle) ? turn : undefined;
    const stepped = move && isLargeEnough(move, limits.distance) ? move : ease;
    const moved = [
      stepped && (turned || !isOrbitByHand(stepped, shot)) ? stepped : undefined,
      dolly && length(dolly.to.turn) < WHIP ? alongView(dolly) : undefined,
    ].find((jump) => jump && isVisible(jump, world.space) && !isZoom(jump, shot));
    // An orbit that jumps does both, and the turn is what went wrong.
    if (moved && !(turned?.to.aiming && isOrbit(moved))) {
      if (isNew('move', moved)) reportMove(context, moved, shot, turned);
    } else if (turned && isNew('turn', turned)) reportTurn(context, turned, shot);
  };
};

const isAiming = ({ from, to }: Jump): boolean => from.aiming || to.aiming;
/** In a log of positions alone, any direction may be the boom's. */
const hasBearing = ({ forward, boom }: Sample): boolean => forward !== undefined || isPositive(boom);

/** A jump of the dolly, as one in the world. */
function alongView(jump: Jump): Jump {
  const { forward, position, pivot = position } = jump.to;
  return hasBearing(jump.to)
    ? { ...jump, excess: scale(forward ?? normalize(subtract(pivot, position)), -jump.excess[0]) }
    : jump;
}

const shareAlongView = ({ to, excess, size }: Jump): number =>
  to.forward ? Math.abs(dot(excess, to.forward)) / size : 0;

/** With the least that a finder was given, only a stair in first person is large enough. */
function isLargeEnough({ to, size, excess }: Jump, least: number): boolean {
  const isStair = !to.pivot && !isFlat(to) && Math.abs(excess[1]) > ALONG_VIEW * size;
  return isStair || size >= least + (MAX_ACCELERATION * to.dt ** 2) / 2;
}

/** At speed, from far away, or straight toward the subject, it takes a longer jump to show. */
function isVisible(jump: Jump, space: SpaceConverter): boolean {
  const { from, to, size } = jump;
  if (size < AMONG_STEPS * Math.max(length(from.step), length(to.step) - size)) return false;
  const along = shareAlongView(jump);
  const { orthoHeight } = to.camera;
  if (isPositive(orthoHeight)) {
    return size * Math.sqrt(Math.max(0, 1 - along ** 2)) > VISIBLE_WHEN_FLAT * space.meters(orthoHeight);
  }
  const share = along <= ALONG_VIEW ? VISIBLE.across : to.aiming ? VISIBLE.zooming : VISIBLE.along;
  return size > share * (subjectDistance(from) ?? 0);
}

/** A turn while aiming is the player's if it is small, or if their hand was seen to move far enough. */
function isSteering(jump: Jump, shot: readonly Sample[], aimingAngle: number): boolean {
  const { from, to, size } = jump;
  return isAiming(jump) && (size <= aimingAngle || size < turnByHand(between(shot, from.time, to.time)));
}

function isZoom(jump: Jump, shot: readonly Sample[]): boolean {
  const wheeled = between(shot, jump.from.time, jump.to.time).some(({ input }) => input.wheeled);
  return wheeled && shareAlongView(jump) > ALONG_VIEW;
}

/** With no jump in its turn, an orbit's uneven step is the mouse's. */
function isOrbitByHand(jump: Jump, shot: readonly Sample[]): boolean {
  const { from, to } = jump;
  const turn = Math.max(
    ...between(shot, from.time, to.time)
      .slice(1)
      .map((each) => length(each.turn)),
  );
  const earlier = shot.slice(-TURNING.frames).filter(({ time }) => time <= from.time);
  // A jump of several frames is the start of a flick.
  const isStarting = shot[shot.lastIndexOf(to) - 1] !== from && turn > TURNING.degrees;
  const wasTurning = earlier.some((each) => length(each.turn) > Math.max(TURNING.degrees, TURNING.share * turn));
  return (isAiming(jump) || isStarting || wasTurning) && isOrbit(jump);
}

/** Whether the camera's turn accounts for its move. */
function isOrbit({ from, to, size, excess }: Jump): boolean {
  if (isFirstPerson(to)) return false;
  if (!from.pivot || !to.pivot) {
    // A turn moves the camera only across its own axis, so no yaw accounts for a stair.
    const turns = [from.turn, from.rotation && to.rotation ? turnVector(from.rotation, to.rotation) : from.turn];
    return turns.some((turn) => (length(cross(turn, normalize(excess))) / DEGREES_PER_RADIAN) * LONGEST_BOOM > size);
  }
  const carried = (length(from.targetStep) * (to.time - from.time)) / from.dt;
  return Math.abs((from.boom ?? 0) - (to.boom ?? 0)) < size / 2 && distance(from.pivot, to.pivot) < size / 2 + carried;
}

/** The time of the first frame that showed it. */
const shownAt = ({ from, to }: Jump, shot: readonly Sample[]): number => (shot[shot.lastIndexOf(from) + 1] ?? to).time;

function reportMove({ limits, world, report }: Context<'pop'>, jump: Jump, shot: readonly Sample[], turn?: Jump): void {
  const { from, to, size, returned } = jump;
  const { cause, mayBeMeant } = causeOfMove(jump, shot, world);
  report({
    start: from.time,
    end: to.time,
    size: size / limits.distance,
    symptom: { distance: size, angle: turn?.size, time: shownAt(jump, shot), returned },
    cause,
    mesh: typeof cause === 'object' && cause.kind === 'collision' ? cause.material : undefined,
    // A respawn must not take in the faults beside it.
    key: mayBeMeant ? 'meant' : undefined,
    at: to,
    reach: size,
    joinWithin: ONE_JUMP,
  });
}

function reportTurn({ limits, world, report }: Context<'pop'>, jump: Jump, shot: readonly Sample[]): void {
  const { from, to, size, returned } = jump;
  report({
    start: from.time,
    end: to.time,
    size: size / limits.angle,
    symptom: { angle: size, time: shownAt(jump, shot), returned },
    cause: causeOfTurn(jump, shot, world),
    at: to,
    reach: (size / DEGREES_PER_RADIAN) * (subjectDistance(to) ?? USUAL_RANGE),
    joinWithin: ONE_JUMP,
  });
}
