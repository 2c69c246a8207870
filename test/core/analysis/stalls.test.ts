import { expect, test } from 'vitest';
import { add } from '../../../core/math/vector';
import { aimed, analyse, BOOM, play } from './cases/models';

const FRAME = 1 / 60;
const oneStall = { nextDt: (count: number) => (count === 90 ? 2 : FRAME) };
const clamped = (dt: number) => Math.min(dt, 0.1);

/** An attached game whose hero walks by `stepOf` each frame's length, behind a camera that is smoothed by the same step. */
function problemsOf(dtFrom: string, run, stepOf: (dt: number) => number, speed = 4) {
  let [x, behind] = [0, 0];
  const [hello, ...frames] = play(run, 6, (_, seconds) => {
    const dt = stepOf(seconds);
    x += speed * dt;
    behind += (x - behind) * (1 - Math.exp(-8 * dt));
    const frame = { wallDt: seconds, dt: dtFrom === 'engine' ? dt : seconds };
    return { ...aimed(add([behind, 1, 0], BOOM), [x, 1, 0]), frame };
  });
  const { problems } = analyse([{ ...hello, dtFrom }, ...frames]);
  return problems.map(({ id, severity }) => `${severity} ${id}`);
}

test('under an adapter, a stall counts only if the game leapt ahead in it', () => {
  expect(problemsOf('frames', oneStall, (dt) => dt)).toEqual(['warning time-step/idle-time']);
  expect(problemsOf('frames', oneStall, clamped)).toEqual(['info time-step/stall']);
  expect(problemsOf('frames', oneStall, (dt) => dt, 0)).toEqual(['info time-step/stall']);
});

test('motion is judged by the step that the engine gave, however that was clamped or smoothed', () => {
  const uneven = { nextDt: (count: number) => FRAME * [2, 3, 2, 5, 2, 2, 4][count % 7] };
  expect(problemsOf('engine', oneStall, clamped)).toEqual([]);
  expect(problemsOf('engine', uneven, () => FRAME)).toEqual([]);
  expect(problemsOf('frames', uneven, () => FRAME)).not.toEqual([]);
});

test('a camera is not called late for a step that its target made too', () => {
  const oneLong = { nextDt: (count: number) => (count === 90 ? 3 * FRAME : FRAME) };
  const causesOf = (isTargetLate: boolean) => {
    let before = 0;
    const messages = play(oneLong, 3, (time) => {
      const [late, x] = [80 * before, 80 * (isTargetLate ? before : time)];
      before = time;
      return { ...aimed(add([late, 1, 0], BOOM), [late, 1, 0]), subject: [x, 1, 0] };
    });
    return analyse(messages).findings.map(({ cause }) => cause?.kind);
  };
  expect(causesOf(false)).toContain('update-order');
  expect(causesOf(true)).not.toContain('update-order');
});
