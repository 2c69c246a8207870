import type { Vec3 } from '../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../math/quaternion';
import { distance, dot, length, scale, subtract } from '../math/vector';
import type { SpaceConverter } from '../space';
import { beyond, feltShare } from './jump';
import { LONGEST_BOOM, type Sample, subjectDistance, USUAL_RANGE, viewHeight, ZERO } from './signals/sample';

/** A frame whose motion does not fit between that of its neighbours. Lengths are metres at the subject. */
export interface Jolt {
  /** The frame, with two before it and one after. */
  samples: [older: Sample, before: Sample, at: Sample, after: Sample];
  time: number;
  camera: number;
  target: number;
  turn: number;
  /** Of the target, as the camera sees it. */
  onScreen: number;
  /** The most that shows, of the camera, its turn and the target on screen. */
  meters: number;
  /** The part that neither a hand on a mouse nor an uneven frame can account for. */
  wild: number;
  /** Metres from the top of the view to its bottom. */
  viewHeight: number;
}

/** With no lens, one of 60° is assumed. */
const USUAL_HEIGHT_PER_METER = 1.155;

/** How far the middle of three steps is out of line, when each is taken to last as long as given. */
export function misfit(steps: readonly Vec3[], seconds: readonly number[]): number {
  const before = scale(steps[0], 1 / seconds[0]);
  const after = scale(steps[2], 1 / seconds[2]);
  const off = length(beyond(before, scale(steps[1], 1 / seconds[1]), after));
  // On a tight curve the velocity bends away from the line between its neighbours, but by less than this.
  return off < distance(before, after) / 4 ? 0 : off * seconds[1];
}

export const isOnGrid = (value: number, grain: number): boolean =>
  Math.abs(value / grain - Math.round(value / grain)) < 0.02;

/** The jolt in the last frame but one of a shot, if it is at least `least` of the view's height. */
export function findJolt(shot: readonly Sample[], least: number, space: SpaceConverter): Jolt | undefined {
  const last = shot.length - 1;
  if (last < 4) return undefined;
  const older = shot[last - 3];
  const before = shot[last - 2];
  const at = shot[last - 1];
  const after = shot[last];
  const known = subjectDistance(at);
  const range = known ?? USUAL_RANGE;
  const height = viewHeight(at.camera, range, space) ?? range * USUAL_HEIGHT_PER_METER;
  const dts = [before.dt, at.dt, after.dt];
  const camera = misfit([before.step, at.step, after.step], dts);
  const target = at.target ? misfit([before.targetStep, at.targetStep, after.targetStep], dts) : 0;
  const turn = (misfit([before.turn, at.turn, after.turn], dts) / DEGREES_PER_RADIAN) * range;
  if (camera + target + turn < least * height) return undefined;

  const onScreen = misfit([screenStep(older, before), screenStep(before, at), screenStep(at, after)], dts);
  const steered = before.aiming || at.aiming || after.aiming;
  const travel = Math.max(length(at.step), (length(at.turn) / DEGREES_PER_RADIAN) * range);
  const excused = travel * (feltShare(dts) + clockGrain(before, at, after) / at.dt);
  const meters = (steered ? target : Math.max(camera, turn, onScreen)) - excused;
  if (meters < least * height) return undefined;

  // A mouse makes a turn uneven, and an orbit with it, but does not send it back and forth.
  const reverses = dot(at.turn, before.turn) < 0 && dot(at.turn, after.turn) < 0;
  const byTurning = 1.2 * turn * (known === undefined ? LONGEST_BOOM / range : 1);
  // Trackers are noisier in angle than in position, so a turn counts for half.
  const unexplained = Math.max(reverses ? turn / 2 : 0, Math.max(camera, onScreen) - byTurning);
  const wild = steered ? 0 : unexplained - 2 * excused;
  return {
    samples: [older, before, at, after],
    time: at.time,
    camera,
    target,
    turn,
    onScreen,
    meters,
    wild,
    viewHeight: height,
  };
}

function screenStep({ target: from, position: eye }: Sample, { target: to, position }: Sample): Vec3 {
  if (!from || !to || from.name !== to.name || to.embodied) return ZERO;
  if (from.local && to.local) return subtract(to.local, from.local);
  return subtract(subtract(to.position, position), subtract(from.position, eye));
}

/** Seconds by which a step may be off because times were rounded and no `dt` was logged. */
function clockGrain(before: Sample, at: Sample, after: Sample): number {
  if (at.frame?.dt !== undefined) return 0;
  const varies = Math.abs(at.dt - after.dt) > 1e-5 || Math.abs(at.dt - before.dt) > 1e-5;
  return (varies && [0.01, 0.001].find((grain) => isOnGrid(at.dt, grain) && isOnGrid(after.dt, grain))) || 0;
}
