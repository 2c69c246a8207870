import { add, lerp, scale } from '../../../../../core/math/vector';
import { aimed, anyDetail, around, BOOM, box, EASES, exponential, FLOOR, HOME, play, tween } from '../models';
import { swungAtWall } from '../rigs';
import { fault, STEADY } from './fault';

export const LEVEL = {
  'a boom with no collision': fault(
    'clipping',
    [1, 6],
    (run) => swungAtWall(run, () => 5, { hasRay: false }),
    'no-collision',
    STEADY,
    Infinity,
  ),
  'a boom that eases in after its ray hits': fault(
    'clipping',
    [1, 6],
    (run) => {
      const ease = exponential(run.between(2, 5));
      return swungAtWall(run, (free, dt) => ease([Math.min(5, free - 0.3), 0, 0], dt)[0], { seconds: 1 });
    },
    'slow-pull-in',
    STEADY,
    Infinity,
  ),
  'a near plane of a metre over a low camera': fault(
    'clipping',
    [0.9, 4.2],
    (run) => {
      const sink = tween(EASES.smooth, 1, 1);
      return play(run, 4, (time) => ({ ...aimed([time, 3 - 2.75 * sink(time), 6], [time, 0.6, 0]), near: 1 }), [FLOOR]);
    },
    'near-plane',
  ),
  'a boom that snaps over four frames': fault(
    'pop',
    [1.9, 2.3],
    (run) => {
      const [frames, rate] = [run.pick(3, 4), run.pick(0, 40, 150)];
      let gone = 0;
      return play({ ...run, nextDt: (...at) => Math.min(1 / 30, run.nextDt(...at)) }, 4, (time) => {
        const full = around(HOME, rate * time);
        if (time > 2) gone = Math.min(1, gone + 1 / frames);
        const rays = [{ name: 'boom', from: HOME, to: full, hit: time > 2 ? 0.5 : undefined }];
        return { ...aimed(lerp(HOME, full, 1 - 0.55 * gone), HOME), aiming: rate > 0, frame: { rays } };
      });
    },
    'collision',
    ['even'],
  ),
  'a boom that snaps at a pillar, with no ray recorded': fault(
    'pop',
    [1.8, 2.2],
    (run) =>
      play(
        run,
        2.6,
        (time) => {
          const subject = [time - 2, 1, 0];
          return aimed(add(subject, scale(BOOM, time > 2 ? 0.38 : 1)), subject);
        },
        [FLOOR, box('pillar', [1.9, 3, 3], [4, 6, 1])],
      ),
    'collision',
  ),
  'a snap over four frames, in a log of positions': fault(
    'pop',
    [1.9, 2.3],
    (run) => {
      let gone = 0;
      return play(run, 4, (time) => {
        if (time > 2) gone = Math.min(1, gone + 1 / 4);
        return { position: [time, 2, 6 - 3.5 * gone] };
      });
    },
    undefined,
    ['even'],
  ),
  'collision that is switched off': fault(
    'out-of-world',
    [1, 12],
    (run) => {
      const isOn = (time) => time < 2.6;
      return swungAtWall(
        run,
        (free, _, time) => (isOn(time) ? Math.min(5, 0.85 * free) : Math.min(5, Math.max(3.1, 0.85 * free))),
        { hasRay: isOn, seconds: 3 },
      );
    },
    'probe-off',
    STEADY,
    Infinity,
  ),
  'a probe that moves in steps': fault(
    'oscillation',
    [0, 4.2],
    (run) => {
      const [notch, speed] = [run.pick(0.15, 0.25), run.between(0.6, 0.9)];
      return play(run, 4, (time) => {
        // The player walks away from a wall, and the boom's length is the last whole notch that is free.
        const subject = [0, 1, -speed * time];
        const free = 2.1 - subject[2];
        const position = add(subject, [0, 0, Math.floor(free / notch) * notch]);
        const rays = [{ name: 'boom', from: subject, to: add(subject, [0, 0, 8]), hit: (free + 0.3) / 8 }];
        return { ...aimed(position, subject), frame: { rays } };
      });
    },
    'stepped-probe',
    ['even', 'noisy'],
  ),
  'a scene that opens at the origin': fault(
    'slide-in',
    [0, 2.5],
    (run) => {
      const [follower, subject] = [
        exponential(run.between(2, 9)),
        around([0, 1, 0], run.between(20, 70), run.between(5, 40), 0),
      ];
      follower([0, 0, 0], 0);
      return anyDetail(
        run,
        play(run, 4, (_, dt) => aimed(follower(add(subject, BOOM), dt), subject)),
      );
    },
    'origin',
    STEADY,
  ),
};
