import { add, lerp } from '../../../../../core/math/vector';
import {
  aimed,
  anyDetail,
  BOOM,
  bare,
  facing,
  HOME,
  perFrame,
  play,
  rounded,
  spring,
  UNEVEN,
  wanderer,
  withoutGoal,
} from '../models';
import { fault, travel, viewOf } from './fault';

export const SMOOTHING = {
  'an underdamped spring after a step': fault('oscillation', [0.9, 8.2], (run) => {
    const [follower, far, view] = [
      spring(run.between(5, 14), run.between(0.05, 0.35)),
      run.between(1.5, 3),
      viewOf(run),
    ];
    const messages = play(run, 8, (time, dt) => {
      const desiredPosition = [time > 1 ? far : 0, 3, 6];
      return { ...view(follower(desiredPosition, dt), HOME), desiredPosition };
    });
    return anyDetail(run, messages);
  }),
  'an underdamped spring behind a runner': fault('oscillation', [0.9, 7.2], (run) => {
    const [follower, path] = [spring(run.between(5, 10), run.between(0.05, 0.25)), travel(run, run.between(5, 9))];
    const stops = run.pick(2.5, Infinity);
    const messages = play(run, 7, (time, dt) => {
      const subject = path(Math.min(stops, Math.max(1, time)) - 1);
      return { ...aimed(follower(add(subject, BOOM), dt), subject), desiredPosition: add(subject, BOOM) };
    });
    // Without the target, only its speed shows the ringing, and uneven frames can drown that.
    return run.clock === 'even' ? anyDetail(run, messages) : run.pick(messages, withoutGoal(messages));
  }),
  'an underdamped spring behind a player who stops': fault('oscillation', [0, 6.2], (run) => {
    const [follower, walk] = [spring(run.between(7, 12), run.between(0.08, 0.2)), wanderer(run, 6)];
    let subject = HOME;
    return play(run, 6, (time, dt) => {
      if (time < 3) subject = add(walk(time, dt), [3 * time, 0, 0]);
      return { ...aimed(follower(add(subject, BOOM), dt), subject), desiredPosition: add(subject, BOOM) };
    });
  }),
  'a spring with no damping': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(5, 12), 0);
    return play(run, 6, (time, dt) => aimed(follower([time > 1 ? 1 : 0, 3, 6], dt), HOME));
  }),
  'a ringing turn': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(6, 12), run.between(0.1, 0.3));
    return bare(
      play(run, 6, (time, dt) => ({ position: BOOM, rotation: facing(follower([time > 1 ? 40 : 0, 0, 0], dt)[0]) })),
    );
  }),
  'a ringing zoom': fault('oscillation', [0.9, 6.2], (run) => {
    const follower = spring(run.between(6, 12), run.between(0.1, 0.3));
    return play(run, 6, (time, dt) => ({ position: BOOM, fov: follower([time > 1 ? 80 : 60, 0, 0], dt)[0] }));
  }),
  'gain × dt above 1': fault(
    'oscillation',
    [0.9, 3.2],
    (run) => {
      const follower = perFrame(run.between(1.6, 1.97));
      return anyDetail(
        run,
        play(run, 3, (time) => {
          const desiredPosition = [time > 1 ? 2 : 0, 3, 6];
          return { ...aimed(follower(desiredPosition), HOME), desiredPosition };
        }),
      );
    },
    'gain',
    ['even'],
  ),
  'collision fighting the follow': fault(
    'oscillation',
    [0, 5.2],
    (run) => {
      const [rate, path, pushedTo] = [run.between(2, 5), travel(run, run.pick(0, 2)), run.between(0.4, 0.6)];
      let boom = pushedTo;
      return play(run, 5, (time, dt) => {
        const subject = path(time);
        const desiredPosition = add(subject, BOOM);
        boom += (1 - boom) * (1 - Math.exp(-rate * dt));
        const hit = boom > 0.8 ? 0.8 : undefined;
        if (hit) boom = pushedTo;
        const rays = [{ name: 'boom', from: subject, to: desiredPosition, hit }];
        return { ...aimed(lerp(subject, desiredPosition, boom), subject), desiredPosition, frame: { rays } };
      });
    },
    'collision',
  ),
  'smoothing by the frame': fault(
    'frame-rate-dependent',
    [0, 5.2],
    (run) => {
      const [follower, walk] = [perFrame(run.between(0.04, 0.3)), run.pick(wanderer(run), travel(run))];
      const messages = play(run, 5, (time, dt) => {
        const subject = walk(time, dt);
        return { ...aimed(follower(add(subject, BOOM)), subject), desiredPosition: add(subject, BOOM) };
      });
      return run.pick(messages, withoutGoal(messages), rounded(messages, 4));
    },
    'per-frame-smoothing',
    [...UNEVEN, 'phases'],
  ),
  'smoothing by the frame while the frame rate sinks slowly': fault(
    'frame-rate-dependent',
    [0, 6.2],
    (run) => {
      const [follower, path] = [perFrame(run.between(0.08, 0.3)), travel(run)];
      const sinking = { ...run, nextDt: (_, time) => (1 + time / 8) / run.hz };
      return play(sinking, 6, (time) => ({
        ...aimed(follower(add(path(time), BOOM)), path(time)),
        desiredPosition: add(path(time), BOOM),
      }));
    },
    'per-frame-smoothing',
    ['even'],
  ),
  'turning by the frame': fault(
    'frame-rate-dependent',
    [0.4, 4.2],
    (run) => {
      const follower = perFrame(run.between(0.03, 0.1));
      return bare(
        play(run, 4, (time) => ({ position: BOOM, rotation: facing(follower([time > 0.5 ? 70 : 0, 0, 0])[0]) })),
      );
    },
    'per-frame-smoothing',
    UNEVEN,
  ),
};
