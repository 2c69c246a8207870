import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { isPositive } from '../../math/scalar';
import { distance, dot, length } from '../../math/vector';
import { blameJump, type Quantity } from '../blame';
import { type Jump, JumpFinder, SPARSE } from '../jump';
import { LurchFinder } from '../lurch';
import type { RuleContext, ViewRule } from '../rule';
import { LONGEST_BOOM, type Sample, subjectDistance, USUAL_RANGE } from '../signals/sample';
import { degrees, meters, moment } from '../words/units';

type Context = RuleContext<'pop'>;

/** m/s² and °/s². More than a dash or a flick has; it only matters on long frames. */
const HONEST_ACCELERATION = 80;
const HONEST_TURN_ACCELERATION = 4000;
/** Degrees for each pixel of the mouse. Games turn by 0.05 to 0.5, and an orbit in a small window by more. */
const KEENEST_MOUSE = 2;

export const pop: ViewRule<'pop'> = (context) => {
  const { limits } = context;
  const moves = new JumpFinder((sample) => sample.step, HONEST_ACCELERATION);
  const turns = new JumpFinder((sample) => sample.turn, HONEST_TURN_ACCELERATION, true);
  const lurches = new LurchFinder();
  const latest: Partial<Record<Quantity, Jump>> = {};
  const report = (jump: Jump, shot: readonly Sample[], quantity: Quantity, turn?: Jump): void => {
    const last = latest[quantity];
    // A jump with a short tail is found again a frame later, with that tail.
    if (last && jump.from.time < last.to.time && jump.size < 1.5 * last.size) return;
    latest[quantity] = jump;
    const shown = shot.find(({ time }) => time > jump.from.time) ?? jump.to;
    reportJump(context, jump, shown.time, quantity, turn);
  };
  return (sample, shot) => {
    if (shot.length > 3 && sample.dt < SPARSE) context.judged();
    const lurch = lurches.push(shot, limits.distance, limits.easeRate);
    const move = moves.push(shot, limits.distance) ?? lurch;
    const turn = turns.push(shot, limits.angle);
    const steered = (jump: Jump): boolean => jump.from.aiming || jump.to.aiming;
    const turned =
      turn && (!steered(turn) || (turn.size > limits.aimingAngle && !isFlick(turn, shot))) ? turn : undefined;
    // With no jump in its turn, an orbit's uneven step is the mouse's.
    const byHand = move && !turned && (steered(move) || isTurning(move, shot)) && isOrbit(move);
    const moved = move && !byHand && isVisible(move, context) ? move : undefined;
    // An orbit that jumps does both, and the turn is what went wrong.
    if (moved && !(turned && isOrbit(moved) && turned.to.aiming)) report(moved, shot, 'position', turned);
    else if (turned) report(turned, shot, 'rotation');
  };
};

/** From far away, or straight toward the subject, it takes a longer jump to show. */
function isVisible({ from, to, size, excess }: Jump, { world }: Context): boolean {
  const alongView = to.forward ? Math.abs(dot(excess, to.forward)) / size : 0;
  const { orthoHeight } = to.camera;
  if (isPositive(orthoHeight)) {
    return size * Math.sqrt(Math.max(0, 1 - alongView ** 2)) > 0.02 * world.space.meters(orthoHeight);
  }
  const range = subjectDistance(from) ?? 0;
  // One notch of a mouse wheel dollies by 5%, and several may come in a frame.
  const dolly = to.aiming ? 0.2 : 0.055;
  return size > range * (alongView > 0.95 ? dolly : 0.015);
}

/** Whether the player's own hand was seen to move far enough for this turn. */
function isFlick({ from, to, size }: Jump, shot: readonly Sample[]): boolean {
  const during = shot.slice(-8).filter(({ time }) => time >= from.time && time <= to.time);
  return size < KEENEST_MOUSE * during.reduce((pixels, { pointed }) => pixels + pointed, 0);
}

/** Whether the camera was already turning about as fast as it did in the jump. */
function isTurning({ from, to }: Jump, shot: readonly Sample[]): boolean {
  const earlier = shot.slice(-8).filter(({ time }) => time <= from.time);
  // A jump of several frames with no jump in its turn is the start of a flick.
  const isStarting = to.time - from.time > 1.5 * to.dt && length(to.turn) > 0.5;
  return isStarting || earlier.some(({ turn }) => length(turn) > 0.3 * length(to.turn) && length(turn) > 0.5);
}

/** Whether the camera's turn accounts for its move. */
function isOrbit({ from, to, size }: Jump): boolean {
  const pivot = (sample: Sample): Sample['lookAt'] => sample.lookAt ?? sample.target?.position;
  const [a, b] = [pivot(from), pivot(to)];
  if (!a || !b) return size < (Math.max(length(to.turn), length(from.turn)) / DEGREES_PER_RADIAN) * LONGEST_BOOM;
  const boomChange = Math.abs(distance(a, from.position) - distance(b, to.position));
  const carried = (length(from.targetStep) * (to.time - from.time)) / from.dt;
  return boomChange < size / 2 && distance(a, b) < size / 2 + carried;
}

function reportJump(
  { limits, world, report }: Context,
  jump: Jump,
  shownAt: number,
  quantity: Quantity,
  turn?: Jump,
): void {
  const isMove = quantity === 'position';
  const amount = isMove ? `${meters(jump.size)}${turn ? ` and ${degrees(turn.size)}` : ''}` : degrees(jump.size);
  const blame = blameJump(jump, quantity, world);
  const spike = !isMove && jump.to.aiming && !blame.cause;
  const { cause, fix = 'Ease the move, or declare a cut if it is meant.' } = spike
    ? {
        cause: { kind: 'input-spike', text: 'One frame of aiming was far larger than those around it.' },
        fix: 'Drop the first mouse delta after a pointer lock or a change of focus, and cap the rest.',
      }
    : blame;
  report({
    start: jump.from.time,
    end: jump.to.time,
    size: jump.size / (isMove ? limits.distance : limits.angle),
    at: jump.to,
    reach: isMove ? jump.size : (jump.size / DEGREES_PER_RADIAN) * (subjectDistance(jump.to) ?? USUAL_RANGE),
    joinWithin: 0.3,
    // Whoever drags a slider means the camera to move.
    severity: cause?.kind === 'edit' ? 'info' : undefined,
    explain: ({ count }) => ({
      message: `Popped ${amount}${jump.returned ? ' and back' : ''} at ${moment(shownAt)}${count > 1 ? `, the largest of ${count} jumps` : ''}.`,
      cause,
      fix,
      evidence: isMove ? ['speed', 'distance'] : ['turnRate'],
    }),
  });
}
