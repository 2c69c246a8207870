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
  private snaps: Snap[] = [];
  private readonly jumps = new JumpFinder({ stepOf: ({ dolly }) => [dolly, 0, 0], maxPlausibleAcceleration: 0 });

  constructor(private readonly space: SpaceConverter) {}

  /** `least` is metres. */
  push(shot: readonly Sample[], least: number): Snapping | undefined {
    const jump = this.jumps.push(shot, least);
    const last = this.snaps.at(-1);
    if (jump?.returned) this.snaps = [];
    if (
      !jump ||
      jump.returned ||
      jump.to.input.wheeled ||
      isTargets(jump, shot) ||
      (last && jump.from.time < last.to.time)
    )
      return;
    const { from, to, excess } = jump;
    const kept = last && to.time - last.to.time <= LONGEST_GAP.saw ? this.snaps.slice(1 - FEWEST_SNAPS) : [];
    const snap = { from, to, dolly: excess[0], probeBefore: probeOf(from, this.space), probe: probeOf(to, this.space) };
    const snaps = [...kept, snap];
    this.snaps = snaps;
    if (snaps.length < FEWEST_SNAPS) return undefined;
    const form = isFlicker(snaps) ? 'flicker' : isSaw(snaps, shot) ? 'saw' : undefined;
    return form && { form, snaps, size: median(snaps.map(({ dolly }) => Math.abs(dolly))) };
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

function isFlicker(snaps: Snap[]): boolean {
  return (
    snaps.every(({ probe, probeBefore }) => probe && probe.hit !== probeBefore?.hit) &&
    snaps
      .slice(1)
      .every(({ dolly, to }, i) => dolly * snaps[i].dolly < 0 && to.time - snaps[i].to.time <= LONGEST_GAP.flicker)
  );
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
  const { hasStalled, followsDt } = last.to.traits;
  if (
    (hasStalled && !followsDt && length(last.to.targetStep) + length(last.from.targetStep) > 0 && !last.probe) ||
    !isSmoothBetween(snaps, shot, median(teeth))
  )
    return false;
  const net = (last.to.boom - first.to.boom) * Math.sign(first.dolly);
  const goesBack = net < (1 - GOES_BACK) * median(teeth) * (snaps.length - 1);
  // A wheel makes a staircase too, so that takes a ray that hits.
  return goesBack || snaps.every(({ probe }) => probe?.hit !== undefined);
}
