import type { Frame } from '../../../protocol/frame';
import { isPositive } from '../../math/scalar';
import { median } from '../../math/statistics';
import type { Context, FrameDetector } from './detector';
import { Strides } from './patterns/strides';

/** The usual step is the median of this many. */
const RECENT = 9;
/** Seconds. With no `dt`, a shorter gap may just be samples that were not logged. */
const BARE_GAP = 1;
/** A frame at 240 Hz lasts this many milliseconds, and no game is stepped by as many seconds. */
const LEAST_MILLISECONDS = 4;
/** So many such steps in a row are no chance. */
const MANY_STEPS = 20;
/** A pace is off when this part of at least so many frames, and seconds, are. */
const OFF_PACE = { share: 0.75, frames: 10, seconds: 1 };
/** A game given milliseconds runs a thousand times too fast, within this ratio. */
const ABOUT = 1.4;

export const timeStep: FrameDetector<'time-step'> = (context) => {
  const strides = new Strides();
  const checkLength = watchLongSteps(context, strides);
  const checkWallClock = watchWallClock(context);
  const checkUnit = watchUnit(context);
  let before: Frame | undefined;
  return (frame, main) => {
    const { dt } = frame;
    strides.push(frame.time, main);
    // Many clocks give 0 for the first frame.
    const mayBeZero = !before || frame.timeScale === 0 || frame.held;
    if (dt !== undefined && !isPositive(dt)) {
      if (dt !== 0 || !mayBeZero) reportNotPositive(context, frame.time, dt);
    } else if (dt !== undefined) {
      checkLength(frame.time, dt, true);
      checkWallClock(frame, dt);
      checkUnit(frame, dt);
    } else if (before && frame.time > before.time && !frame.dropped && !frame.held) {
      const frames = frame.frame !== undefined && before.frame !== undefined ? frame.frame - before.frame : 1;
      checkLength(frame.time, (frame.time - before.time) / Math.max(1, frames), false);
    }
    if (before) context.judged();
    before = frame;
  };
};

function reportNotPositive({ report }: Context<'time-step'>, time: number, dt: number): void {
  report({
    start: time,
    end: time,
    size: dt === 0 ? 0 : 1,
    key: 'not positive',
    symptom: { form: 'not positive', dt },
  });
}

function watchLongSteps(
  { limits, world, report }: Context<'time-step'>,
  strides: Strides,
): (time: number, step: number, declared: boolean) => void {
  const recent: number[] = [];
  let waiting: { time: number; step: number }[] = [];
  return (time, step, declared) => {
    if (recent.push(step) > RECENT) recent.shift();
    if (step > Math.max(limits.seconds, declared ? 0 : BARE_GAP)) waiting.push({ time, step });
    // A long step among the very first waits until there is a usual one to hold it against.
    if (waiting.length === 0 || recent.length < RECENT / 2) return;
    // The game may have clamped a step that an adapter measured. Only its motion tells, with that of the next frame.
    const isMeasured = world.hello?.dtFrom === 'frames';
    const due = waiting.filter((long) => !isMeasured || long.time < time);
    waiting = waiting.slice(due.length);
    const usual = median(recent);
    for (const long of due) {
      if (long.step < limits.outlier * usual || (declared && usual > LEAST_MILLISECONDS)) continue;
      const isUnfelt = isMeasured && !strides.leapt(long.time, limits.seconds);
      report({
        start: long.time - long.step,
        end: long.time,
        size: long.step,
        // No change to the game takes a stall out of a tape.
        isNoteAlone: world.hello?.replayed,
        symptom: { form: 'long', dt: long.step, usualDt: usual, time: long.time },
        cause: declared ? { kind: isUnfelt ? 'stall' : 'idle-time' } : undefined,
        key: isUnfelt ? 'stall' : undefined,
      });
    }
  };
}

/** With no wall clock to go by, steps of many seconds, frame after frame, can only be milliseconds. */
function watchUnit({ world, report }: Context<'time-step'>): (frame: Frame, dt: number) => void {
  let run = { start: 0, frames: 0 };
  return ({ time, wallDt }, dt) => {
    if (dt < LEAST_MILLISECONDS || (wallDt !== undefined && !world.hello?.simulated)) run.frames = 0;
    else if (run.frames++ === 0) run = { start: time - dt, frames: 1 };
    if (run.frames < MANY_STEPS) return;
    report({
      start: run.start,
      end: time,
      size: Infinity,
      symptom: { form: 'all long', dt },
      cause: { kind: 'milliseconds' },
    });
  };
}

/** Judges whole seconds of frames, so that one clamped step or a burst of catching up does not count. */
function watchWallClock({ limits, world, report }: Context<'time-step'>): (frame: Frame, dt: number) => void {
  const fresh = { start: 0, game: 0, wall: 0, frames: 0, fast: 0, slow: 0 };
  let run = { ...fresh };
  return ({ time, wallDt, timeScale = 1, held }, dt) => {
    const isUntied = world.hello?.simulated || world.hello?.dtFrom === 'engine';
    if (isUntied || timeScale !== 1 || held || wallDt === undefined || !(wallDt >= 0)) {
      run.frames = 0;
      return;
    }
    const fast = dt > wallDt * limits.wallRatio;
    const slow = wallDt > dt * limits.wallRatio;
    if (run.frames === 0) {
      if (!fast && !slow) return;
      run = { ...fresh, start: time - dt };
    }
    run.game += dt;
    run.wall += wallDt;
    run.frames++;
    run.fast += Number(fast);
    run.slow += Number(slow);
    if (Math.max(run.fast, run.slow) < OFF_PACE.share * run.frames) run.frames = 0;
    if (run.frames < OFF_PACE.frames || Math.max(run.game, run.wall) < OFF_PACE.seconds) return;
    const ratio = run.game / run.wall;
    if (ratio < limits.wallRatio && ratio > 1 / limits.wallRatio) return;
    const inMilliseconds = ratio > 1000 / ABOUT && ratio < 1000 * ABOUT && dt > 1;
    report({
      start: run.start,
      end: time,
      size: Infinity,
      // A game that merely runs fast or slow moves its camera as it always does.
      reach: inMilliseconds ? undefined : -1,
      key: inMilliseconds ? undefined : 'pace',
      symptom: { form: 'pace', timesRealTime: ratio },
      cause: inMilliseconds ? { kind: 'milliseconds' } : undefined,
    });
  };
}
