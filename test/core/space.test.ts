import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axisVector } from '../../core/math/axis';
import { norm, rotate, turnBetween, unit } from '../../core/math/quaternion';
import { distance, length, scale } from '../../core/math/vector';
import { SpaceConverter } from '../../core/space';
import { AXES } from '../../protocol/space';

const axis = fc.constantFrom(...AXES);
const anySpace = fc
  .record({
    up: axis,
    forward: axis,
    cameraUp: fc.option(axis, { nil: undefined }),
    handedness: fc.constantFrom('right', 'left'),
    unitsPerMeter: fc.constantFrom(1, 100, 0.3048),
  })
  .filter(({ up, forward, cameraUp }) => (cameraUp ?? up).at(-1) !== forward.at(-1));
const part = fc.double({ min: -10, max: 10, noNaN: true });
const vector = fc.tuple(part, part, part);
const rotation = fc
  .tuple(part, part, part, part)
  .filter((q) => norm(q) > 0.1)
  .map(unit);
const expectNear = (a, b) => expect(distance(a, b)).toBeLessThan(1e-9);

test('in any space, up is up, lengths are metres, a camera sees the same, and all converts back', () => {
  fc.assert(
    fc.property(anySpace, vector, rotation, (space, v, q) => {
      const to = new SpaceConverter(space);
      expectNear(to.direction(axisVector(space.up)), [0, 1, 0]);
      expect(length(to.point(v))).toBeCloseTo(length(v) / space.unitsPerMeter, 9);
      expectNear(rotate(to.rotation(q), to.point(v)), to.point(rotate(q, v)));
      const camera = to.cameraRotation(q);
      expectNear(rotate(camera, [0, 0, -1]), to.direction(rotate(q, axisVector(space.forward))));
      expectNear(rotate(camera, [0, 1, 0]), to.direction(rotate(q, axisVector(space.cameraUp ?? space.up))));
      expectNear(to.toGamePoint(to.point(v)), v);
      expect(turnBetween(to.toGameCameraRotation(camera), q)).toBeLessThan(1e-9);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['Unity', { up: 'y', handedness: 'left', forward: 'z', unitsPerMeter: 1 }, 'x'],
  ['Unreal', { up: 'z', handedness: 'left', forward: 'x', unitsPerMeter: 100 }, 'y'],
  ['three.js', { up: 'y', handedness: 'right', forward: '-z', unitsPerMeter: 1 }, 'x'],
] as const)("what is on a camera's right in %s stays on its right", (_, space, right) => {
  expectNear(new SpaceConverter(space).point(scale(axisVector(right), space.unitsPerMeter)), [1, 0, 0]);
});
