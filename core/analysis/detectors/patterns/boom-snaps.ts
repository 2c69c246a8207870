import { median, spread } from '../../../math/statistics';
import { length } from '../../../math/vector';
import type { SpaceConverter } from '../../../space';
import { type Probe, probeOf } from '../../signals/probe';
import { misfit } from '../../signals/roughness';
import { between, type Sample } from '../../signals/sample';
import { type Jump, JumpFinder } from './jump';

/** In and out past one pillar is two pops. This many snaps, each within these seconds of the last, are one fault. */
const FEWEST_SNAPS = 5;
const LONGEST_GAP = { flicker: 0.35, saw: 0.7 };
/** The greatest tooth of a saw over the least. */
const ALIKE = 2.2;
/** Between teeth, a saw goes back by at least this part of them. A staircase does not. */
const GOES_BACK = 0.3;

/** Between teeth, a step changes by under this part of one. */
const CALM = 0.25;

/** The ratio from which two frames are of different lengths. */
const OTHER_LENGTH = 1.25;

export interface Snap {
  from: Sample;
  to: Sample;
  /** Metres, outward. */
  dolly: number;
  probeBefore?: Probe;
  probe?: Probe;
}

export interface Snapping {
  /** A flicker goes in and out as its ray hits and clears. A saw snaps one way, by like steps. */
  form: 'flicker' | 'saw';
  snaps: Snap[];
  /** Metres: the usual snap. */
  size: number;
}

/** Finds a boom that snaps again and again. */
export class BoomSnapFinder {
  private flicks: Snap[] = [];
  private teeth: Snap[] = [];
  private readonly jumps = new JumpFinder({ stepOf: ({ dolly }) => [dolly, 0, 0], maxPlausibleAcceleration: 0 });

  constructor(private readonly space: SpaceConverter) {}

  /** `least` is metres, of a flicker's snaps and of a saw's teeth. */
  push(shot: readonly Sample[], least: Record<Snapping['form'], number>): Snapping | undefined {
    const saw = this.addTooth(shot, least.saw);
    const snaps = this.addFlick(shot, least.flicker) ?? saw;
    return (
      snaps && {
        form: snaps === saw ? 'saw' : 'flicker',
        snaps,
        size: median(snaps.map(({ dolly }) => Math.abs(dolly))),
      }
    );
  }

  private snapOf(from: Sample, to: Sample, dolly: number): Snap {
    return { from, to, dolly, probeBefore: probeOf(from, this.space), probe: probeOf(to, this.space) };
  }

  private addFlick(shot: readonly Sample[], least: number): Snap[] | undefined {
    const [from, to] = [shot[shot.length - 2], shot[shot.length - 1]];
    if (Math.abs(to.dolly) < least + 2 * length(to.targetStep)) return undefined;
    const snap = this.snapOf(from, to, to.dolly);
    const last = this.flicks.at(-1);
    const goesOn = last !== undefined && to.time - last.to.time <= LONGEST_GAP.flicker;
    if (!snap.probe || snap.probe.hit === snap.probeBefore?.hit || (goesOn && last.dolly * snap.dolly > 0))
      return undefined;
    this.flicks = [...(goesOn ? this.flicks.slice(1 - FEWEST_SNAPS) : []), snap];
    return this.flicks.length === FEWEST_SNAPS ? this.flicks : undefined;
  }

  private addTooth(shot: readonly Sample[], least: number): Snap[] | undefined {
    const jump = this.jumps.push(shot, least);
    if (jump?.returned) this.teeth = [];
    const last = this.teeth.at(-1);
    if (!jump || jump.returned || jump.to.input.wheeled || isTargets(jump, shot)) return undefined;
    const { from, to, excess } = jump;
    if (last && from.time < last.to.time) return undefined;
    const goesOn = last && to.time - last.to.time <= LONGEST_GAP.saw;
    this.teeth = [...(goesOn ? this.teeth.slice(1 - FEWEST_SNAPS) : []), this.snapOf(from, to, excess[0])];
    return this.teeth.length === FEWEST_SNAPS && isSaw(this.teeth, shot) ? this.teeth : undefined;
  }
}

/** A target that moves in ticks takes the camera along, and the boom is not to blame. */
function isTargets({ to, size }: Jump, shot: readonly Sample[]): boolean {
  const at = shot.lastIndexOf(to);
  const three = shot.slice(at - 1, at + 2);
  const steps = three.map(({ targetStep }) => targetStep);
  const dts = three.map(({ dt }) => dt);
  return length(to.targetStep) > size / 2 && misfit(steps, dts) > size / 4;
}

/** Noise has like steps in one direction too, but no calm between them. */
function isSmoothBetween(snaps: Snap[], shot: readonly Sample[], tooth: number): boolean {
  return snaps.slice(1).every(({ from }, i) => {
    const speeds = between(shot, snaps[i].to.time, from.time)
      .slice(1)
      .map(({ dolly, dt }) => dolly / dt);
    return (
      speeds.length > 1 && speeds.slice(1).every((speed, k) => Math.abs(speed - speeds[k]) * from.dt < CALM * tooth)
    );
  });
}

function isSaw(snaps: Snap[], shot: readonly Sample[]): boolean {
  const [first, last] = [snaps[0], snaps[snaps.length - 1]];
  const teeth = snaps.map(({ dolly }) => dolly * Math.sign(first.dolly));
  if (Math.min(...teeth) <= 0 || spread(teeth) > ALIKE || !first.to.boom || !last.to.boom) return false;
  if (!isSmoothBetween(snaps, shot, median(teeth))) return false;
  if (snaps.every(({ probe }) => probe?.hit !== undefined)) return true;
  // With no ray, a staircase may be the wheel's, and teeth may be ticks, or steps that ignore dt.
  const net = (last.to.boom - first.to.boom) * Math.sign(first.dolly);
  const { hasStalled, followsDt, avoidsLevel } = last.to.traits;
  const isByFrames = snaps.every(({ from, to }) => spread([from.dt, to.dt]) > OTHER_LENGTH);
  const goesBack = net < (1 - GOES_BACK) * median(teeth) * (snaps.length - 1);
  return (goesBack || (avoidsLevel && !last.probe)) && !isByFrames && (followsDt || !hasStalled);
}
