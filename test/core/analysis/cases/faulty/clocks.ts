import { add, lerp, scale } from '../../../../../core/math/vector';
import { aimed, around, BOOM, bare, facing, HOME, mapFrames, mouse, play, UNEVEN } from '../models';
import { withMouse } from '../rigs';
import { DOWN_THE_BOOM, fault, once, STEADY, travel } from './fault';

const locked = (subject, boom = BOOM) => ({ position: add(subject, boom), rotation: DOWN_THE_BOOM, subject });

/** A follow that moves by gain × dt of the way, on a slow machine, behind a target that sets off and stops. */
function byGain(run, gainTimesDt, seconds, spread) {
  const slow = { ...run, nextDt: () => 0.09 * run.between(1 - spread, 1 + spread) };
  let position = add(HOME, BOOM);
  return play(slow, seconds, (time, dt) => {
    const subject = [8 * Math.min(2, Math.max(0, time - 0.5)), 1, 0];
    position = lerp(position, add(subject, BOOM), (gainTimesDt * dt) / 0.09);
    return { position, subject };
  });
}

export const CLOCK_FAULTS = {
  'a target that bounces between two heights': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [size, path] = [run.between(0.008, 0.03), travel(run, run.pick(0, 0.02))];
      let count = 0;
      return play(run, 3, (time) => locked(add(path(time), [0, size * (count++ % 2), 0]), [0, 0.7, 2]));
    },
    'target-shakes',
    STEADY,
  ),
  'a game whose clock counts whole milliseconds': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const path = travel(run, run.between(20, 40));
      return play(run, 3, (time) => locked(path(Math.floor(1000 * time + 0.01) / 1000)));
    },
    'coarse-clock',
    ['even'],
  ),
  'physics at 60 Hz under frames that wander': fault(
    'jitter',
    [0, 6.2],
    (run) => {
      const path = travel(run, run.between(6, 9));
      const wandering = { ...run, nextDt: () => run.between(0.75, 1.25) / 60 };
      return play(wandering, 6, (time) => locked(path(Math.floor(60 * time) / 60)));
    },
    'target-clock',
    ['even'],
  ),
  'a body that moves at 50 Hz while the view turns in every frame': fault(
    'jitter',
    [0, 6.2],
    (run) => {
      const look = mouse(run);
      let [ticks, body] = [0, [0, 1.7, 0]];
      return play({ ...run, nextDt: (...at) => (run.nextDt(...at) * run.hz) / Math.max(60, run.hz) }, 6, (time) => {
        for (; ticks < 50 * time; ticks++) body = around(body, 15 * (ticks / 50), -0.09, 0);
        const [yaw, pitch] = look(time);
        return { position: body, rotation: facing(yaw + 8 * time, pitch), aiming: true };
      });
    },
    'target-clock',
    ['even', 'vsync'],
    Infinity,
  ),
  'a long frame that shows one frame late': fault(
    'pop',
    [1.9, 2.3],
    (run) => {
      const [path, hitch] = [travel(run, run.between(30, 50)), once(2)];
      const hitched = { ...run, nextDt: (_, time) => 1 / run.hz + (hitch(time) ? 0.03 : 0) };
      return play(hitched, 4, (time, dt) => ({ position: path(time - dt) }));
    },
    'update-order',
    ['even'],
  ),
  'a long frame with only the usual step': fault(
    'pop',
    [1.9, 2.3],
    (run) => {
      const hitch = once(2);
      let steps = 0;
      return play({ ...run, nextDt: (_, time) => 1 / run.hz + (hitch(time) ? 0.06 : 0) }, 4, () => ({
        position: [(30 * ++steps) / run.hz, 2, 0],
      }));
    },
    'uneven-dt',
    ['even'],
  ),
  'a jump across a frame that has no camera': fault(
    'pop',
    [1.8, 2.3],
    (run) => {
      const hole = once(2);
      const messages = bare(play(run, 4, (time) => ({ position: [time, 2, time > 2 ? 3 : 0] })));
      return mapFrames(messages, (frame) => (hole(frame.time) ? { type: 'frame', time: frame.time } : frame));
    },
    undefined,
    STEADY,
  ),
  'a jump in a log whose times repeat': fault(
    'pop',
    [1.8, 2.3],
    (run) => {
      const messages = bare(play(run, 4, (time) => ({ position: [time + (time > 2 ? 3 : 0), 2, 0] })));
      return mapFrames(messages, (frame) => ({
        ...frame,
        time: (2 * Math.floor((frame.time * run.hz) / 2 + 0.01)) / run.hz,
      }));
    },
    undefined,
    ['even'],
  ),
  'gain × dt above 1 behind a moving target': fault(
    'oscillation',
    [0.3, 5.2],
    (run) => byGain(run, run.between(1.3, 1.8), 5, 0.1),
    'gain',
    ['even'],
  ),
  'gain × dt far above 2': fault(
    'oscillation',
    [0.3, 2.2],
    (run) => byGain(run, run.between(3, 16), 2, 0.05),
    'unstable',
    ['even'],
  ),
  'the same angle in every frame': fault(
    'frame-rate-dependent',
    [0, 12.2],
    (run) => {
      let yaw = 0;
      const pose = run.pick(
        () => aimed(around(HOME, yaw), HOME),
        () => ({ position: BOOM, rotation: facing(yaw) }),
      );
      return play(run, 12, () => {
        yaw += 12 / run.hz;
        return pose();
      });
    },
    'per-frame-step',
    ['vsync', 'phases'],
  ),
  'the same step in every frame, at two frame rates': fault(
    'frame-rate-dependent',
    [0, 4.2],
    (run) => {
      let steps = 0;
      const changing = { ...run, nextDt: (_, time) => (time < 2 ? 1 : 0.5) / run.hz };
      return play(changing, 4, () => ({ position: scale([3, 0, 1], ++steps / run.hz) }));
    },
    'per-frame-step',
    ['even'],
  ),
  'mouse motion times dt': fault(
    'frame-rate-dependent',
    [0, 10.2],
    (run) => withMouse(run, 10, (pixels, dt) => 0.05 * pixels * dt * run.hz),
    'input-times-dt',
    UNEVEN,
  ),
  'mouse motion times dt, with no mouse recorded': fault(
    'frame-rate-dependent',
    [0, 20.2],
    (run) =>
      withMouse(
        { ...run, pick: (...choices) => choices.at(-1) },
        20,
        (pixels, dt) => 0.05 * pixels * dt * run.hz,
        false,
      ),
    'input-times-dt',
    ['vsync'],
    Infinity,
  ),
};
