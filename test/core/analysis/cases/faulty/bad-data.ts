import { add } from '../../../../../core/math/vector';
import { aimed, anyDetail, BOOM, EASES, facing, HOME, play, tween } from '../models';
import { fault, once, travel } from './fault';

export const BAD_DATA = {
  'NaN for a frame, then a jump': fault('invalid-transform', [1, 1.2], (run) => {
    const bad = once(1);
    return play(run, 2, (time) => ({
      ...aimed([time > 1 ? 3 : 0, 3, 6], HOME),
      ...(bad(time) && { position: [0, NaN, 6] }),
    }));
  }),
  'a quaternion lerped and not normalised': fault('invalid-transform', [1, 2], (run) =>
    play(run, 3, (time) => {
      const part = tween(EASES.linear, 1, 1)(time);
      return { position: BOOM, rotation: facing(0).map((value, i) => value + part * (facing(120)[i] - value)) };
    }),
  ),
  'idle time as one step': fault('time-step', [1, 9], (run) => {
    const [idle, seconds] = [once(1), run.between(1.1, 6)];
    const stalled = { ...run, nextDt: (frame, time) => (idle(time) ? seconds : run.nextDt(frame, time)) };
    const path = travel(run);
    return anyDetail(
      run,
      play(stalled, 9, (time) => aimed(add(path(time), BOOM), path(time))),
    );
  }),
  'milliseconds as seconds': fault(
    'time-step',
    [0, 4000],
    (run) => {
      const [path, hasWallClock] = [travel(run, 0.001), run.pick(true, false)];
      const scaled = { ...run, nextDt: (frame, time) => 1000 * run.nextDt(frame, time / 1000) };
      return play(scaled, 3000, (time, dt) => ({
        ...aimed(add(path(time), BOOM), path(time)),
        frame: hasWallClock && { wallDt: dt / 1000 },
      }));
    },
    'milliseconds',
  ),
  'a fixed step on another display': fault('time-step', [0, 4.2], (run) => {
    const ratio = run.pick(0.5, 2, 2.4);
    return play(run, 4, (_, dt) => ({ position: BOOM, frame: { wallDt: dt * ratio } }));
  }),
};
