import { add } from '../../../../../core/math/vector';
import { aimed, anyDetail, BOOM, bare, facing, goodFollower, play, UNEVEN } from '../models';
import { DOWN_THE_BOOM, fault, travel, viewOf } from './fault';

export const JITTER = {
  'a target on a physics clock': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, follower, view] = [travel(run), goodFollower(run), viewOf(run)];
      const rate = run.hz === 30 ? run.pick(20, 25, 50) : run.pick(20, 30, 50);
      return play(run, 3, (time, dt) => {
        const subject = path(Math.floor(time * rate + 1e-6) / rate);
        return view(follower(add(subject, BOOM), dt), subject);
      });
    },
    'target-clock',
  ),
  'a camera one frame late': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, view] = [travel(run, run.between(5, 30)), viewOf(run)];
      return play(run, 3, (time, dt) => ({
        ...view(add(path(time - dt), BOOM), path(time - dt)),
        subject: path(time),
      }));
    },
    'update-order',
    UNEVEN,
  ),
  'a camera that is late in some frames': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const path = travel(run);
      return play(run, 3, (time, dt) => ({
        position: add(path(time - run.pick(0, dt)), BOOM),
        rotation: DOWN_THE_BOOM,
        subject: path(time),
      }));
    },
    'update-order',
    ['even'],
  ),
  'a fixed step in uneven frames': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [path, both] = [travel(run, run.between(5, 9)), run.pick(true, false)];
      const usual = (run.clock === 'vsync' ? 1.3 : 1) / run.hz;
      let assumed = 0;
      const messages = play(run, 3, (time) => {
        assumed += usual;
        return { position: add(path(assumed), BOOM), rotation: DOWN_THE_BOOM, subject: path(both ? assumed : time) };
      });
      return run.pick(messages, bare(messages));
    },
    'uneven-dt',
    UNEVEN,
  ),
  'a camera snapped to pixels': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const [pixel, speed, follower] = [run.pick(1 / 16, 1 / 32, 0.05, 0.1), run.between(1, 5), goodFollower(run)];
      // At nearly a whole number of pixels a frame, rounding hardly shows.
      const pace = (Math.floor(speed / run.hz / pixel) + run.between(0.3, 0.7)) * pixel * run.hz;
      return play(run, 3, (time, dt) => {
        const subject = [pace * time, 1, 0];
        const position = follower([subject[0], 2, 10], dt).map((value) => Math.round(value / pixel) * pixel);
        return { position, rotation: facing(0), fov: undefined, orthoHeight: 11.25, subject };
      });
    },
    'rounding',
  ),
  '32-bit positions far from the origin': fault(
    'jitter',
    [0, 3.2],
    (run) => {
      const path = (time) => [3e5 + 4.3 * time, 1, 4e5 + 2.9 * time];
      return play(run, 3, (time) =>
        aimed(add(path(time), [0.51, 2, 3.3]).map(Math.fround), path(time).map(Math.fround)),
      );
    },
    'rounding',
    ['even', 'noisy', 'hitches'],
  ),
  'noise in the position': fault('jitter', [0.9, 4.2], (run) => {
    const [path, size, view] = [travel(run, run.pick(0, 3)), run.between(0.03, 0.1), viewOf(run)];
    const noise = (time) => [0, 0, 0].map(() => (time > 1 && time < 4 ? run.between(-size, size) : 0));
    return anyDetail(
      run,
      play(run, 5, (time) => view(add(add(path(time), BOOM), noise(time)), path(time))),
    );
  }),
  'noise in the rotation': fault('jitter', [0, 3.2], (run) => {
    const size = run.between(0.3, 1.5);
    return anyDetail(
      run,
      play(run, 3, () => ({ position: BOOM, rotation: facing(run.between(-size, size), run.between(-size, size)) })),
    );
  }),
};
