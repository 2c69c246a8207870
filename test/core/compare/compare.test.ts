import { expect, test } from 'vitest';
import { cellsOf, compareTakes } from '../../../core/compare/comparison';
import { judgeFrameRates, TEST_RATES } from '../../../core/compare/frame-rates';
import { apart, mismatch } from '../../../core/compare/track';
import { sweepValues } from '../../../core/tuning/sweep';

/** A camera that follows a target, which runs for two seconds out of ten. */
function follow(hz, share, speedAt = (_hz) => 5) {
  let x = 0;
  return Array.from({ length: 10 * hz }, (_, i) => {
    const time = (i + 1) / hz;
    const target = speedAt(hz) * Math.min(time, 2);
    x += (target - x) * share(1 / hz);
    return { time, position: [x, 0, 6], target: [target, 0, 0] };
  });
}

const byTime = (dt) => 1 - Math.exp(-6 * dt);
const judge = (...args) => judgeFrameRates(TEST_RATES.map((hz) => follow(hz, ...args)));

test('smoothing by time passes, and by the frame fails although the target mostly stands still', () => {
  expect(judge(byTime).passed).toBe(true);
  expect(
    judge(() => 0.1)
      .rates.map(({ passed }) => passed)
      .slice(0, 2),
  ).toEqual([false, false]);
});

test('a target that goes another way is no fault of the camera, but NaN is', () => {
  const strays = judge(byTime, (hz) => (hz === 30 ? 5.5 : 5));
  expect([strays.passed, strays.rates.map(({ strayedSeconds }) => Math.round(strayedSeconds))]).toEqual([
    true,
    [9, 0, 0],
  ]);
  expect(judge((dt) => (dt > 0.02 ? Number.NaN : byTime(dt))).rates.map(({ passed }) => passed)).toEqual([
    false,
    true,
    true,
  ]);
});

test('a camera that stands still passes, although its target ends a little elsewhere', () => {
  const drifts = (hz) => (hz === 30 ? 5.2 : 5);
  const tracks = TEST_RATES.map((hz) => follow(hz, () => 0, drifts));
  expect(judgeFrameRates(tracks).rates[0]).toMatchObject({ passed: true, peakMeters: 0, strayedSeconds: 0 });
});

test('takes of different rates are compared between frames, but not across a cut', () => {
  const line = (times, more = {}) => times.map((time) => ({ time, position: [time, 0, 0], ...more }));
  expect(apart(line([0.25, 0.5, 9]), line([0, 1]), 0)).toMatchObject({ mean: 0, peak: 0 });
  expect(apart(line([0.25, 0.5]), line([0, 1]), 0.25).mean).toBe(0.25);
  expect(apart(line([0.5]), line([0, 1], { cut: true }), 0)).toBeUndefined();
});

test('a replay must repeat every recorded frame to the last bit, NaN too', () => {
  const track = (...xs) => xs.map((x, time) => ({ time, position: [x, 0, 0] }));
  expect(mismatch(track(1, Number.NaN, 3).toSpliced(0, 1), track(1, Number.NaN, 3))).toBeUndefined();
  expect(mismatch(track(1, 2, 3), track(1, 2 + 2 ** -51, 5))).toEqual({ time: 1, peakMeters: 2 });
  expect(mismatch(track(1, 2), track(1)).time).toBe(1);
});

const take = (summary = {}, spans = [], skipped = []) => ({
  summary: { frames: 600, start: 0, duration: 10, ...summary },
  findings: spans.map(([start, end, severity = 'warning']) => ({ rule: 'jitter', severity, start, end })),
  skipped,
  omitted: {},
  track: [],
});

test.each([
  ['more lag', take({ meanLag: 1 }), take({ meanLag: 3 }), false],
  ['hidden a few frames longer', take({ hiddenSeconds: 0 }), take({ hiddenSeconds: 0.1 }), false],
  ['hidden much longer', take({ hiddenSeconds: 1 }), take({ hiddenSeconds: 2 }), true],
  ['a new warning', take(), take({}, [[1, 1]]), true],
  ['a new note', take(), take({}, [[1, 2, 'info']]), false],
  ['one fewer', take({}, [[1, 2]]), take(), false],
  [
    'one long fault for two short ones',
    take({}, [
      [1, 1.1],
      [2, 2.1],
    ]),
    take({}, [[0, 10]]),
    true,
  ],
])('regression: %s', (_, a, b, regressed) => {
  expect(compareTakes(a, b).regressed).toBe(regressed);
});

test('a rule that can no longer tell is not shown as mended', () => {
  const { rules } = compareTakes(take({}, [[1, 5]]), take({}, [], [{ rule: 'jitter' }]));
  expect(rules.map(cellsOf)).toEqual([['1', 'cannot tell', '']]);
});

test('a stall that a replay only notes is not shown as mended', () => {
  const stalled = (severity) => ({ ...take(), findings: [{ rule: 'time-step', severity, start: 1, end: 2 }] });
  expect(compareTakes(stalled('warning'), take()).rules.map(cellsOf)).toEqual([['1', '0', 'better']]);
  expect(compareTakes(stalled('warning'), { ...stalled('info'), replayed: true }).rules).toEqual([]);
});

test.each([
  [{ value: 6, min: 1, max: 20 }, [], [1, 4.2, 7.3, 10.5, 13.7, 16.8, 20]],
  [{ value: 6, min: 1, max: 20 }, [-5, 3, 3], [1, 2, 3]],
  [{ value: 2, min: 1, max: 3, step: 1 }, [], [1, 2, 3]],
  [{ value: -4 }, [undefined, undefined, 3], [-8, -5, -2]],
  [{ value: 0 }, [2, 2], [2]],
  [{ value: 'a', choices: ['a', 'b'] }, [], ['a', 'b']],
  [{ value: true }, [], [false, true]],
])('the sweep of %j from %j', (tunable, asked, expected) => {
  expect(sweepValues(tunable, ...asked)).toEqual(expected);
});
