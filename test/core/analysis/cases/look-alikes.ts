import { multiply } from '../../../../core/math/quaternion';
import { add, lerp } from '../../../../core/math/vector';
import {
  aimed,
  around,
  BOOM,
  box,
  drift,
  EASES,
  exponential,
  facing,
  HOME,
  mapFrames,
  perFrame,
  play,
  tween,
} from './models';
import { bolted, shaken, swungAtWall, upStairs, withMouse } from './rigs';

/** Sound cameras that look like one of the faults. */
export const LOOK_ALIKES = {
  'a path that hugs a corner': (run) => {
    const speed = run.between(2, 8);
    const update = (time) => {
      const gone = speed * (time - 1);
      return { position: gone < 0 ? [-0.01, 1, 1.01 + gone] : [gone - 0.01, 1, 1.01] };
    };
    return play(run, 2, update, [box('block', [10, 1, -9], [20, 4, 20])]);
  },
  'a boom that slides along a wall': (run) => swungAtWall(run, (free) => Math.min(5, 0.85 * free), { seconds: 3 }),
  'a full turn on purpose': (run) => {
    const [ease, aiming] = [exponential(run.between(4, 9)), run.pick(true, false)];
    return play(run, 4, (time, dt) => ({
      ...aimed(around(HOME, ease([time > 0.5 ? 360 : 0, 0, 0], dt)[0]), HOME),
      desiredPosition: around(HOME, 0),
      aiming: aiming && time < 0.6,
    }));
  },
  'sound smoothing, logged with times a little off': (run) => {
    const follower = exponential(run.between(2, 8));
    const steady = { ...run, nextDt: () => 1 / Math.min(run.hz, 90) };
    const messages = play(steady, 8, (time, dt) => {
      const desiredPosition = [5 * Math.floor(time / 2), 2, 6];
      return { position: follower(desiredPosition, dt), desiredPosition };
    });
    return mapFrames(messages, (frame) => ({
      ...frame,
      dt: undefined,
      time: frame.time + run.between(-0.001, 0.001) * (run.hz < 90 ? 2 : 1),
    }));
  },
  'smoothing in each tick of a fixed clock, too slow to shake': (run) => {
    const follower = perFrame(0.15);
    let [ticks, position] = [0, [0, 2, 6]];
    return play({ ...run, nextDt: () => (run.random() < 0.1 ? 2 : 1) / 60 }, 6, (time) => {
      for (; ticks < 50 * time; ticks++) position = follower([0.05 * Math.floor(ticks / 50), 2, 6]);
      return { position };
    });
  },
  'a head that tilts and stays so for a while': (run) => {
    const [lean, angle] = [tween(EASES.smooth, 3, 1), run.between(8, 35)];
    const [yaw, pitch, sway] = [drift(run, 0.4), drift(run, 0.5), drift(run, 1.5)];
    return play(run, 14, (time) => ({
      position: [0.05 * yaw(time), 1.7, 0],
      rotation: facing(30 * yaw(time), 8 * pitch(time), angle * lean(time) + sway(time)),
    }));
  },
  'a car on a banked road': (run) => {
    const [bank, bumps] = [tween(EASES.smooth, 3, 2), drift(run, 3)];
    return bolted(run, 12, (time) => [[0, 1, -15 * time], facing(0, 0, 9 * bank(time) + 0.5 * bumps(time))]);
  },
  'a cockpit': (run) => {
    const [size, seat] = [run.between(1.5, 6), run.pick([0.2, 0.5, 0.3], [0, 0.9, 0.6], [0, 0.3, 1.02])];
    const messages = bolted(
      run,
      4,
      (time) => [[0, 1, -20 * time], facing(0)],
      seat.map((part) => part * size),
      facing(0),
    );
    return mapFrames(messages, (frame) => ({ ...frame, targets: [{ ...frame.targets[0], radius: size }] }));
  },
  "a bird's-eye view that turns with its car": (run) => {
    const [turn, follower, hasOwnUp] = [
      tween(EASES.smooth, 1.5, run.between(0.8, 1.2)),
      exponential(run.between(3, 8)),
      run.pick(true, false),
    ];
    let subject = HOME;
    return play(run, 4, (time, dt) => {
      const yaw = 170 * turn(time);
      subject = around(subject, yaw, -12 * dt, 0);
      const position = follower(around(subject, yaw, 1, 30), dt);
      const { rotation } = aimed(position, subject);
      const lean = 90 - (Math.hypot(position[0] - subject[0], position[2] - subject[2]) / 30) * 57;
      return { position, subject, rotation: hasOwnUp ? multiply(facing(yaw), facing(0, -lean)) : rotation };
    });
  },
  'stairs with the eye smoothed': (run) => upStairs(run, exponential(run.between(6, 12))),
  'a mouse that is answered': (run) => withMouse(run, 8, (pixels) => 0.1 * pixels, run.pick(true, false)),
  'a mouse that is smoothed': (run) => {
    const ease = exponential(run.between(10, 25));
    let [wanted, last] = [0, 0];
    return withMouse(run, 8, (pixels, dt) => {
      wanted += 0.1 * pixels;
      const [yaw, before] = [ease([wanted, 0, 0], dt)[0], last];
      last = yaw;
      return yaw - before;
    });
  },
  'shake that is taken off again': (run) => shaken(run, (rest, shake) => add(rest, shake)),
  'a zoom by the wheel, in notches': (run) =>
    play(run, 4, (time) => {
      const notches = Math.min(4, Math.max(0, Math.floor(6 * (time - 1))));
      const values = { 'player input': time > 1 && time < 2 ? 'wheel' : '' };
      return {
        ...aimed(lerp(HOME, add(HOME, BOOM), 1.35 ** notches), HOME),
        aiming: time > 1 && time < 2.3,
        frame: { values },
      };
    }),
  'inertia by dt, with a goal that is ten of its last step ahead': (run) => {
    let [x, speed] = [0, 6];
    return play(run, 2, (_, dt) => {
      const step = (speed * (1 - Math.exp(-5 * dt))) / 5;
      x += step;
      speed *= Math.exp(-5 * dt);
      return { position: [x, 2, 6], desiredPosition: [x + 10 * step, 2, 6] };
    });
  },
  'a marker for a target': (run) =>
    mapFrames(
      play(run, 3, (time) => aimed([time, 3, 8], [time, 1, 0])),
      (frame) => ({ ...frame, targets: [{ ...frame.targets[0], radius: 0.05 }] }),
    ),
  'a first-person camera that drops from the origin': (run) =>
    play(run, 3, (time) => ({ position: [0, -4.9 * Math.min(time, 1) ** 2, -2 * time], rotation: facing(0) })),
};
