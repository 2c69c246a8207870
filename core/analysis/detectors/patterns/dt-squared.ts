import type { Sample } from '../../signals/sample';

/** °/s. A slower turn is a few counts of the mouse, and too coarse to tell by. */
const BRISK = 20;
/** A frame tells when its length differs from its neighbours' by this many times the least spread of frame times. */
const TELLING = 1.5;
/** A turn fits when that model leaves this part of what a turn by dt leaves. */
const FITS = 0.4;
/** So many of the latest telling frames are kept. So many must fit, and this part of them all: a third may by chance. */
const FRAMES = { kept: 40, fitting: 12, share: 0.7 };

/** Where the mouse is not recorded: a frame twice as long has twice its motion, so times dt it turns four times as far. */
export class DtSquaredFinder {
  private telling: { at: Sample; fits: boolean; around: number }[] = [];

  push(
    shot: readonly Sample[],
    dtSpread: number,
  ): { start: number; shortestDt: number; longestDt: number } | undefined {
    if (shot.length < 4) return undefined;
    const [before, at, after] = [shot[shot.length - 3], shot[shot.length - 2], shot[shot.length - 1]];
    const around = Math.sqrt(before.dt * after.dt);
    const byLength = Math.log(at.dt / around);
    if (Math.abs(byLength) < TELLING * dtSpread || at.input.pixels > 0) return undefined;
    const [a, b, c] = [before, at, after].map(({ turn, dt }) => (turn[1] * Math.sign(at.turn[1])) / dt);
    if (Math.min(a, b, c) < BRISK) return undefined;
    const byRate = Math.log(b / Math.sqrt(a * c));
    const fits = Math.abs(byRate - byLength) < FITS * Math.abs(byRate);
    this.telling = [...this.telling.slice(1 - FRAMES.kept), { at, fits, around }];
    const fitting = this.telling.filter((each) => each.fits);
    if (!fits || fitting.length < Math.max(FRAMES.fitting, FRAMES.share * this.telling.length)) return undefined;
    const dts = fitting.flatMap((each) => [each.at.dt, each.around]);
    return { start: before.time, shortestDt: Math.min(...dts), longestDt: Math.max(...dts) };
  }
}
