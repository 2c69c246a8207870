import { aimed, around, BOOM, HOME, mapFrames, play } from '../models';
import { fault, once, travel } from './fault';

export const DIRECTION = {
  'two triggers that touch': fault('hint-thrash', [0.9, 3.3], (run) => {
    const [period, switchesCamera] = [run.between(0.15, 0.4), run.pick(true, false)];
    return play(run, 4, (time) => {
      const inside = time > 1 && time < 3 && Math.floor((time - 1) / period) % 2 === 0;
      const hints = [
        { name: 'hall', active: !inside },
        { name: 'nook', active: inside },
      ];
      return {
        ...aimed([0, 3, inside ? 4 : 6], HOME),
        ...(switchesCamera ? { name: inside ? 'a' : 'b' } : { frame: { hints } }),
      };
    });
  }),
  'a jump cut': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const [cut, angle, path] = [once(2), run.between(8, 25), travel(run, run.pick(0, 3))];
      return play(run, 4, (time) => ({
        ...aimed(around(path(time), time > 2 ? angle : 0), path(time)),
        cut: cut(time),
      }));
    },
    'jump-cut',
  ),
  'a cut across the path of a runner': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const angle = run.between(130, 230);
      return play(run, 4, (time) => ({
        ...aimed(around([4 * time, 1, 0], time > 2 ? angle : 0), [4 * time, 1, 0]),
        name: time > 2 ? 'b' : 'a',
      }));
    },
    'crossed-line',
  ),
  'a cut across a conversation': fault(
    'bad-cut',
    [1.8, 2.2],
    (run) => {
      const targets = [
        { name: 'player', position: HOME, radius: 0.5 },
        { name: 'guard', position: [2, 1, 0], radius: 0.5 },
      ];
      return play(run, 4, (time) => ({
        ...aimed(around(HOME, time > 2 ? 160 : -20), HOME),
        name: time > 2 ? 'b' : 'a',
        frame: { targets },
      }));
    },
    'crossed-line',
  ),
  'controls that follow a cut': fault(
    'control-flip',
    [1.8, 2.2],
    (run) => {
      const [cut, angle] = [once(2), run.between(70, 180)];
      return play(run, 4, (time) => {
        const yaw = time > 2 ? angle : 0;
        const controlFrames = [{ name: 'move', position: HOME, forward: around([0, 0, 0], yaw, -1, 0) }];
        return {
          ...aimed(around(HOME, yaw), HOME),
          cut: cut(time),
          frame: { inputs: [{ name: 'move', x: 0, y: 1 }], controlFrames },
        };
      });
    },
    'cut',
  ),
  'a fail-safe that cuts': fault(
    'fail-safe',
    [2, 2.2],
    (run) => {
      const fires = once(2);
      return play(run, 4, (time) => {
        const cut = fires(time);
        return {
          ...aimed(around(HOME, time > 2 ? 15 : 0), HOME),
          cut,
          frame: cut && { events: [{ name: 'fail-safe', text: 'lost' }] },
        };
      });
    },
    'reported',
  ),
  'a slow zone': fault('over-budget', [1, 2], (run) =>
    mapFrames(
      play(run, 3, () => ({ position: BOOM }), [{ type: 'zone', name: 'camera', budgetMs: 1 }]),
      (frame) => ({
        ...frame,
        zones: [{ name: 'camera', duration: frame.time > 1 && frame.time < 2 ? 2.5 : 0.4 }],
      }),
    ),
  ),
};
