import { add, distance, lerp, scale, subtract } from '../../../../../core/math/vector';
import { aimed, anyDetail, BOOM, box, EASES, FLOOR, facing, HOME, play, tween } from '../models';
import { fault } from './fault';

export const FRAMING = {
  'a wall in the way that the rays miss': fault(
    'occluded',
    [1, 4],
    (run) =>
      play(
        run,
        5,
        (time) => {
          const subject = [3 * time, 1, 0];
          const position = add(subject, BOOM);
          return { ...aimed(position, subject), frame: { rays: [{ name: 'sight', from: position, to: subject }] } };
        },
        [FLOOR, box('wall', [7.5, 3, 3], [run.between(4, 8), 6, 0.3])],
      ),
    'rays-miss',
  ),
  'blocked rays and no level': fault(
    'occluded',
    [1, 3.2],
    (run) =>
      play(run, 4, (time) => {
        const hit = time > 1 && time < 3 ? 0.5 : undefined;
        return {
          ...aimed(BOOM, HOME),
          frame: { rays: [{ name: 'sight', from: HOME, to: BOOM, hit, material: 'oak' }] },
        };
      }),
    'geometry',
  ),
  'a door that slides in front': fault(
    'occluded',
    [1, 4.2],
    (run) =>
      play(
        run,
        4,
        (time) => {
          const transforms = [
            {
              name: 'door',
              position: [6 - 6 * tween(EASES.smooth, 1, 0.5)(time), 2, 3],
              rotation: facing(90),
              scale: [1, 2, 2],
            },
          ];
          return { ...aimed([0, 3, 6], HOME), frame: { transforms } };
        },
        [box('door', [0, 0, 0], [0.2, 2, 2])],
      ),
    'no-collision',
  ),
  'a target that walks out of the frame': fault('off-screen', [1, 5.2], (run) => {
    const lens = run.pick({}, { fov: undefined, orthoHeight: 7 });
    return play(run, 5, (time) => ({ position: [0, 1, 6], rotation: facing(0), ...lens, subject: [4 * time, 1, 0] }));
  }),
  'a camera through a wall': fault('clipping', [1.7, 2.6], (run) => {
    const [speed, thickness] = [run.between(3, 40), run.pick(0.02, 0.4, 1)];
    const at = (time) => [speed * (time - 2), 1, 0];
    const wall = box('wall', [thickness / 2, 3, 7], [thickness, 6, 3]);
    return anyDetail(
      run,
      play(run, 4, (time) => aimed(add(at(time), BOOM), at(time)), [FLOOR, wall]),
    );
  }),
  'a near plane that grazes a wall': fault('clipping', [0.9, 3.1], (run) =>
    play(run, 4, (time) => ({ position: [0, 2, -3 * time], rotation: facing(0), near: 0.3 }), [
      box('wall', [0.5 + run.between(0.05, 0.25), 3, -6], [1, 6, 5]),
    ]),
  ),
  'a near plane inside the target': fault(
    'clipping',
    [1, 4.2],
    (run) =>
      play(run, 4, (time) => ({
        ...aimed(lerp([0, 3, 6], [0, 1.2, 0.6], tween(EASES.smooth, 1, 1)(time)), HOME),
        near: 0.3,
      })),
    'too-close',
  ),
  'a camera past the bounds': fault('out-of-world', [1.9, 4.2], (run) =>
    play(run, 4, (time) => aimed([5 * time, 3, 6], [5 * time - 2, 1, 0]), [
      { type: 'bounds', min: [-10, 0, -10], max: [10, 9, 10] },
    ]),
  ),
  'a shot that starts inside a rock': fault(
    'out-of-world',
    [0, 3.2],
    (run) => play(run, 3, () => aimed([0, 3, 6], HOME), [FLOOR, box('rock', [0, 2, 7], [5, 6, 5])]),
    'inside-solid',
  ),
  'a speed limit below the speed of the player': fault(
    'too-far',
    [0.5, 8.2],
    (run) => {
      const [path, most] = [(time) => [8 * time, 1, -2 * time], run.between(2, 5)];
      let position = add(HOME, BOOM);
      return play(run, 8, (time, dt) => {
        const desiredPosition = add(path(time), BOOM);
        position = add(
          position,
          scale(subtract(desiredPosition, position), Math.min(1, (most * dt) / distance(desiredPosition, position))),
        );
        return { ...aimed(position, path(time)), desiredPosition };
      });
    },
    'slow-follow',
  ),
  'a tiny target': fault('too-far', [1, 5.2], (run) => play(run, 5, (time) => aimed([0, 3, 6], [0, 1, -25 * time]))),
};
