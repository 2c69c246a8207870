import { add, lerp, scale } from '../../../../../core/math/vector';
import { aimed, anyDetail, around, BOOM, box, drift, exponential, FLOOR, facing, HOME, play } from '../models';
import { fault, once, STEADY, travel, viewOf } from './fault';

export const POPS = {
  'a jump while following': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, follower, view] = [
        travel(run, run.pick(0, 5, 30)),
        run.pick((goal) => goal, exponential(8)),
        viewOf(run),
      ];
      const jump = around([0, 0, 0], run.between(0, 360), run.between(0.9, 2.5), 0);
      const update = (time, dt) =>
        view(add(follower(add(path(time), BOOM), dt), scale(jump, Number(time > 2))), path(time));
      return anyDetail(run, play(run, 4, update));
    },
    undefined,
    STEADY,
  ),
  'a glitch of one frame': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, glitch, size] = [travel(run), once(2), run.between(0.6, 3)];
      return anyDetail(
        run,
        play(run, 4, (time) => aimed(add(path(time), [0, 2 + size * Number(glitch(time)), 6]), path(time))),
      );
    },
    undefined,
    STEADY,
  ),
  'a boom that springs back through a pillar': fault(
    'pop',
    [1.8, 2.2],
    (run) =>
      play(
        run,
        4,
        (time) => {
          const subject = [time - 2, 1, 0];
          const desiredPosition = add(subject, BOOM);
          const hit = time < 2 ? 0.4 : undefined;
          const position = lerp(subject, desiredPosition, hit ? 0.35 : 1);
          const stages = [
            { camera: 'main', name: 'follow', position: desiredPosition },
            { camera: 'main', name: 'collision', position },
          ];
          const rays = [{ name: 'boom', from: subject, to: desiredPosition, hit, material: hit && 'stone' }];
          return { ...aimed(position, subject), desiredPosition, frame: { stages, rays } };
        },
        [FLOOR, box('pillar', [-2, 3, 3], [4, 6, 1])],
      ),
    'collision',
  ),
  'a boom that eases out too quickly to see': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, ease] = [travel(run, run.pick(0, 4)), exponential(run.between(28, 50))];
      const boom = (time) => scale(BOOM, time < 2 ? 0.4 : 1);
      return anyDetail(
        run,
        play(run, 4, (time, dt) => aimed(add(path(time), ease(boom(time), dt)), path(time))),
      );
    },
    undefined,
    STEADY,
  ),
  'a boom that flickers along a fence': fault(
    'oscillation',
    [0.9, 3.4],
    (run) => {
      const [path, posts, ease] = [travel(run, 2), run.between(3, 7), exponential(run.pick(200, 1e4))];
      return play(run, 4, (time, dt) => {
        const subject = path(time);
        const hit = time > 1 && time < 3 && (time * posts) % 1 < 0.5 ? 0.45 : undefined;
        const rays = [{ name: 'boom', from: subject, to: add(subject, BOOM), hit }];
        return { ...aimed(add(subject, ease(scale(BOOM, hit ?? 1), dt)), subject), frame: { rays } };
      });
    },
    'collision',
    STEADY,
  ),
  'a target that jumps a few metres': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [path, far] = [travel(run), run.between(3, 8)];
      const at = (time) => add(path(time), [time > 2 ? far : 0, 0, 0]);
      return play(run, 4, (time) => aimed(add(at(time), BOOM), at(time)));
    },
    'target',
  ),
  'a hint that is not blended': fault(
    'pop',
    [1.8, 2.2],
    (run) =>
      play(run, 4, (time) => ({
        ...aimed([0, 3, time > 2 ? 10 : 6], HOME),
        fov: time > 2 ? 45 : 60,
        frame: { hints: [{ name: 'vista', active: time > 2 }] },
      })),
    'hint',
  ),
  'a mouse spike': fault(
    'pop',
    [1.8, 2.2],
    (run) => {
      const [pan, spike, aiming] = [drift(run, 0.5), run.between(60, 150), run.pick(true, false)];
      return play(run, 4, (time) => ({
        position: BOOM,
        rotation: facing(20 * pan(time) + (time > 2 ? spike : 0)),
        aiming,
      }));
    },
    undefined,
    STEADY,
  ),
};
