import { multiply } from '../../../../../core/math/quaternion';
import { add } from '../../../../../core/math/vector';
import {
  aimed,
  anyDetail,
  around,
  BOOM,
  EASES,
  exponential,
  facing,
  HOME,
  mouse,
  play,
  tween,
  wanderer,
} from '../models';
import { fault, STEADY, travel } from './fault';

export const TURNS = {
  'yaw tweened across the seam': fault('long-way', [0.8, 3.2], (run) => {
    const [blend, gap] = [tween(run.pick(...Object.values(EASES)), 1, run.between(0.4, 2)), run.between(4, 70)];
    const way = run.pick(1, -1);
    const yawAt = (part) => way * (180 - gap / 2 - (360 - gap) * part);
    const pose = run.pick(
      (yaw) => aimed(around(HOME, yaw), HOME),
      (yaw) => ({ position: BOOM, rotation: facing(yaw, -10) }),
    );
    return anyDetail(
      run,
      play(run, 4, (time) => pose(yawAt(blend(time)))),
    );
  }),
  'yaw smoothed behind a player who turns past the seam': fault('long-way', [0.8, 3.5], (run) => {
    const [smooth, rate] = [exponential(run.between(3, 9)), run.between(8, 20)];
    let subject = HOME;
    const messages = play(run, 5, (time, dt) => {
      const heading = 180 + rate * (time - 1);
      subject = around(subject, heading, -4 * dt, 0);
      const [yaw] = smooth([heading > 180 ? heading - 360 : heading, 0, 0], dt);
      return { ...aimed(around(subject, yaw), subject), desiredPosition: around(subject, heading) };
    });
    return anyDetail(run, messages);
  }),
  'a look-at that passes over its target': fault(
    'twist',
    [1, 3],
    (run) => {
      const [miss, speed, height] = [run.pick(0, 0.01, 0.1, 0.4), run.between(2, 8), run.pick(8, -6)];
      return anyDetail(
        run,
        play(run, 4, (time) => aimed([miss, 1 + height, speed * (time - 2.001)], HOME)),
      );
    },
    'pole',
  ),
  'turns that add up': fault(
    'roll',
    [0, 12.2],
    (run) => {
      let rotation = facing(0);
      const [size, rest] = [run.between(25, 45), run.pick(7, Infinity)];
      return play(run, 12, (time, dt) => {
        const pace = time < rest ? size * dt : 0;
        rotation = multiply(rotation, facing(pace * Math.cos(2 * time), pace * Math.sin(2 * time)));
        return { position: BOOM, rotation };
      });
    },
    'accumulated',
  ),
  'a tilt that stays': fault('roll', [0.9, 6.2], (run) => {
    const [lean, angle, look, walk] = [
      tween(EASES.smooth, 1, 0.5),
      run.pick(-1, 1) * run.between(6, 40),
      mouse(run),
      wanderer(run),
    ];
    return play(run, 6, (time, dt) => ({
      position: walk(time, dt),
      rotation: facing(...look(time), angle * lean(time)),
    }));
  }),
  'a long fast spin': fault('fast-turn', [0.9, 4.2], (run) => {
    const [rate, seconds] = [run.between(300, 720), run.between(1.3, 3)];
    const spin = tween(EASES.linear, 1, seconds);
    return anyDetail(
      run,
      play(run, 5, (time) => aimed(around(HOME, rate * seconds * spin(time)), HOME)),
    );
  }),
  'a lens that snaps': fault(
    'fov-snap',
    [1.8, 2.2],
    (run) => {
      const [fov, path] = [run.pick(30, 50, 70, 90), travel(run)];
      const lens = run.pick(
        (value) => ({ fov: value }),
        (value) => ({ fov: undefined, orthoHeight: value / 5 }),
      );
      return play(run, 4, (time) => ({ ...aimed(add(path(time), BOOM), path(time)), ...lens(time > 2 ? fov : 60) }));
    },
    undefined,
    STEADY,
  ),
};
