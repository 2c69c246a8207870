import { expect, it } from 'vitest';
import { fromAxisAngle } from '../../../core/math/quaternion';
import { stageEffects } from '../../../core/timeline/stage-effects';

const stages = (...list) => list.map(([name, z, more]) => ({ camera: 'follow', name, position: [0, 0, z], ...more }));
const moved = (now, before) => Object.fromEntries(stageEffects(now, before, 'follow').map((e) => [e.name, e.moved]));

it('does not blame a stage that holds the camera at a steady offset', () => {
  const effects = stageEffects(
    stages(['desire', 7], ['collision', 5]),
    stages(['desire', 6], ['collision', 4]),
    'follow',
  );
  expect(effects).toMatchObject([
    { name: 'desire', moved: 1, offset: undefined },
    { name: 'collision', moved: 0, offset: 2 },
  ]);
});

it('blames a stage in the frame in which it lets go, whether or not it is still reported', () => {
  const before = stages(['desire', 6], ['collision', 4]);
  expect(moved(stages(['desire', 6], ['collision', 6]), before)).toEqual({ desire: 0, collision: 2 });
  expect(moved(stages(['desire', 6]), before)).toEqual({ desire: 0, collision: 2 });
  expect(moved(before, stages(['desire', 6]))).toEqual({ desire: 0, collision: 2 });
});

it('gives turns and lens changes to the stage that made them', () => {
  const yaw = (degrees) => fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180);
  const frame = (aim, fov) =>
    stages(['desire', 6, { rotation: yaw(40), fov: 60 }], ['aim', 6, { rotation: yaw(aim) }], ['lens', 6, { fov }]);
  const [desire, aim, lens] = stageEffects(frame(33, 55), frame(30, 60), 'follow');
  expect([desire.turnedDegrees, desire.fovDegrees, lens.turnedDegrees, lens.fovDegrees]).toEqual([0, 0, 0, -5]);
  expect(aim.turnedDegrees).toBeCloseTo(3);
});

it('has nothing move after a cut, and leaves other cameras out', () => {
  const now = [...stages(['desire', 600], ['collision', 598]), { camera: 'other', name: 'rail', position: [1, 1, 1] }];
  expect(moved(now, undefined)).toEqual({ desire: 0, collision: 0 });
});
