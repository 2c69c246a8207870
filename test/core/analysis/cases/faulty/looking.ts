import { multiply } from '../../../../../core/math/quaternion';
import { add, scale } from '../../../../../core/math/vector';
import { aimed, around, BOOM, EASES, exponential, facing, HOME, play, tween, wanderer } from '../models';
import { bolted, misread, shaken, upStairs, withMouse } from '../rigs';
import { fault, STEADY } from './fault';

const wrapped = (yaw) => yaw - 360 * Math.round(yaw / 360);

export const LOOKING = {
  'pitch that goes on over the top': fault(
    'roll',
    [1, 6.2],
    (run) => {
      const [up, most, turning] = [
        tween(EASES.smooth, 0.5, 1.5),
        run.pick(1, -1) * run.between(100, 170),
        run.between(-20, 20),
      ];
      return play(run, 6, (time) => ({
        position: BOOM,
        rotation: facing(turning * time, most * up(time)),
        aiming: true,
      }));
    },
    'unclamped-pitch',
  ),
  'a camera bolted to a car that rolls over': fault(
    'roll',
    [1.9, 6.2],
    (run) => {
      const [over, angle] = [tween(EASES.smooth, 2, 1), run.pick(90, -90, 180)];
      return bolted(run, 6, (time) => [[0, 1, -5 * Math.min(time, 3)], facing(0, 0, angle * over(time))]);
    },
    'parent',
  ),
  'pitch applied before yaw': fault(
    'roll',
    [0.9, 6.2],
    (run) => {
      const [turn, dip, yaw] = [tween(EASES.smooth, 0.2, 0.7), tween(EASES.smooth, 1, 0.5), run.between(55, 120)];
      return play(run, 6, (time) => ({
        position: BOOM,
        rotation: multiply(facing(0, -25 * dip(time)), facing(yaw * turn(time))),
        aiming: true,
      }));
    },
    'euler-order',
  ),
  'a Z-up file read as Y-up': fault(
    'roll',
    [0, 12.2],
    (run) => {
      const [walk, rate] = [wanderer(run), run.between(15, 40)];
      return misread(
        play(run, 12, (time, dt) => ({ position: walk(time, dt), rotation: facing(rate * time, 8 * Math.sin(time)) })),
      );
    },
    'wrong-axes',
    STEADY,
    Infinity,
  ),
  'yaw smoothed across the seam while the player aims': fault(
    'long-way',
    [0.9, 3],
    (run) => {
      const [smooth, hand, hasGoal] = [
        exponential(run.between(6, 12)),
        tween(EASES.smooth, 0.5, 1),
        run.pick(true, false),
      ];
      return play(run, 4, (time, dt) => {
        const wanted = wrapped(160 + 40 * hand(time));
        const [yaw] = smooth([wanted, 0, 0], dt);
        return {
          ...aimed(around(HOME, yaw), HOME),
          aiming: time < 1.6,
          desiredPosition: hasGoal ? around(HOME, wanted) : undefined,
        };
      });
    },
    'seam',
    STEADY,
  ),
  'a lens that flips between two values': fault(
    'oscillation',
    [0, 3.2],
    (run) => {
      const [ease, hertz] = [exponential(run.between(15, 25)), run.between(3, 6)];
      return play(run, 3, (time, dt) => ({
        position: BOOM,
        fov: ease([(time * hertz) % 1 < 0.5 ? 70 : 80, 0, 0], dt)[0],
      }));
    },
    undefined,
    ['even'],
  ),
  'stairs with no smoothing, in first person': fault(
    'pop',
    [0.9, 2.4],
    (run) => upStairs(run, (eye) => eye),
    'stair',
    ['even'],
    Infinity,
  ),
  'a view that stops answering the mouse': fault('unresponsive', [3.8, 9.2], (run) =>
    withMouse(run, 9, (pixels, _, time) => (time < 4 ? 0.1 * pixels : 0)),
  ),
  'shake that is never taken off': fault(
    'drift',
    [0.9, 5.2],
    (run) => {
      let offset = [0, 0, 0];
      return shaken(
        run,
        (rest, shake) => {
          offset = add(offset, shake);
          return add(rest, offset);
        },
        run.pick(undefined, (time) => [Math.sin(time), 1, 0]),
      );
    },
    'shake',
    ['even', 'noisy'],
  ),
  'roll that shakes leave behind': fault(
    'roll',
    [1, 12.2],
    (run) => {
      let roll = 0;
      return play(run, 12, (time, dt) => {
        if (time % 3 > 1 && time % 3 < 1.4 && time < 8) roll += run.between(-0.5, 0.5) / 2 + 12 * dt;
        return { position: BOOM, rotation: facing(0, 0, roll) };
      });
    },
    undefined,
    STEADY,
  ),
  'an offset that is added again in every frame': fault('drift', [0, 8.2], (run) => {
    const [pace, hasGoal] = [run.between(0.04, 0.15), run.pick(true, false)];
    const { position, rotation } = aimed(add(HOME, BOOM), HOME);
    return play(run, 8, (time) => ({
      position: add(position, scale([pace, 0, 0], time)),
      rotation,
      subject: HOME,
      desiredPosition: hasGoal ? position : undefined,
    }));
  }),
};
