import { readFileSync } from 'node:fs';
import { CURVE_KINDS, createCameraPath, nlerp, ORIENTATION_KINDS, slerp, squad } from 'camscope/curves';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromAxisAngle, norm, rotate, turnBetween, unit } from '../../../core/math/quaternion';
import { angleBetween, distance, subtract } from '../../../core/math/vector';

const whole = fc.integer({ min: -100, max: 100 });
const rotation = fc.tuple(whole, whole, whole, whole).map(([x, y, z, w]) => unit([x, y, z, w + Math.SQRT1_2]));
const share = fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000);
const yaw = (degrees) => fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180);
const key = (x, degrees = 0, fov = 50) => ({ position: [x, 0, 0], rotation: yaw(degrees), fov });
const path = (keys, more) => createCameraPath({ version: 1, duration: 10, keys, ...more });

test('slerp turns evenly, and both it and nlerp keep to the shortest arc', () => {
  fc.assert(
    fc.property(rotation, rotation, share, (a, b, t) => {
      expect(turnBetween(a, slerp(a, b, t))).toBeCloseTo(t * turnBetween(a, b), 9);
      for (const q of [slerp(a, b, t), nlerp(a, b, t)]) {
        expect(norm(q)).toBeCloseTo(1, 9);
        expect(turnBetween(a, q) + turnBetween(q, b)).toBeCloseTo(turnBetween(a, b), 9);
      }
    }),
  );
});

test('squad passes through its keys with no corner, whatever their signs', () => {
  fc.assert(
    fc.property(fc.array(rotation, { minLength: 5, maxLength: 5 }), share, ([a, b, c, d, e], t) => {
      const h = 1e-6;
      expect(turnBetween(squad(a, b, c, d, 1), c)).toBeLessThan(1e-9);
      expect(turnBetween(squad(b, c, d, e, 0), c)).toBeLessThan(1e-9);
      const carriedOn = slerp(squad(a, b, c, d, 1 - h), c, 2);
      expect(turnBetween(carriedOn, squad(b, c, d, e, h)) / h).toBeLessThan(1e-3);
      const negated = c.map((part) => -part);
      expect(turnBetween(squad(a, b, c, d, t), squad(a, b, negated, d, t))).toBeLessThan(1e-9);
    }),
  );
});

test('a path moves at even speed, eased, and meets each key whole', () => {
  const keys = [key(0, 170, 40), key(2, -170, 60), key(10, -150, 60)];
  const { poseAt } = path(keys, { curve: 'linear', orientation: 'slerp' });
  for (const t of [0, 1, 5, 10]) expect(poseAt(t).position[0]).toBeCloseTo(t);
  expect(turnBetween(poseAt(1).rotation, yaw(180))).toBeLessThan(1e-6);
  expect(turnBetween(poseAt(2).rotation, yaw(-170))).toBeLessThan(1e-6);
  expect([-1, 1, 2, 5, 99].map((t) => Number(poseAt(t).fov.toFixed(6)))).toEqual([40, 50, 60, 60, 60]);
  expect(path(keys, { curve: 'linear', easing: 'in' }).poseAt(5).position[0]).toBeCloseTo(2.5);
});

test('a path that aims at a target faces it with a level horizon', () => {
  fc.assert(
    fc.property(fc.tuple(whole, whole, whole), share, (target, t) => {
      const { position, rotation } = path([key(0.5), key(9.5, 90)], { aim: 'target' }).poseAt(t * 10, target);
      fc.pre(distance(position, target) > 1e-6);
      expect(angleBetween(rotate(rotation, [0, 0, -1]), subtract(target, position))).toBeLessThan(1e-6);
      expect(rotate(rotation, [1, 0, 0])[1]).toBeCloseTo(0);
    }),
  );
});

test('one key, keys in one place, a target on the path and no duration give no NaN', () => {
  const crowded = fc.array(fc.tuple(fc.integer({ min: 0, max: 1 }), whole), { minLength: 1, maxLength: 5 });
  const options = fc.record({
    curve: fc.constantFrom(...CURVE_KINDS),
    orientation: fc.constantFrom(...ORIENTATION_KINDS),
    aim: fc.constantFrom('keys', 'target'),
    target: fc.constantFrom([0, 0, 0], [0, 5, 0], undefined),
    duration: fc.constantFrom(0, 10),
  });
  fc.assert(
    fc.property(crowded, options, share, (places, more, t) => {
      const keys = places.map(([x, degrees]) => key(x, degrees));
      const { position, rotation, fov } = path(keys, more).poseAt(t * 10);
      expect([...position, fov].every(Number.isFinite)).toBe(true);
      expect(norm(rotation)).toBeCloseTo(1);
    }),
    { numRuns: 500 },
  );
});

test('two keys in one place pan on the spot, with no jump', () => {
  const { poseAt } = path([key(0), key(4), key(4, 90), key(8, 90)]);
  expect(distance(poseAt(5).position, [4, 0, 0])).toBe(0);
  for (let t = 0; t < 10; t += 0.01)
    expect(turnBetween(poseAt(t).rotation, poseAt(t + 0.01).rotation)).toBeLessThan(0.01);
});

test('timed keys are met at their times, with no step in the speed and no going back', () => {
  const { poseAt } = path([key(0), { ...key(4), timeShare: 0.1 }, key(6), { ...key(9), timeShare: 0.8 }, key(15)], {
    version: 2,
  });
  const x = (seconds) => poseAt(seconds).position[0];
  expect([0, 1, 8, 10].map(x)).toEqual([0, 4, 9, 15].map((place) => expect.closeTo(place, 9)));
  for (const t of [1, 8]) expect((x(t + 1e-6) - 2 * x(t) + x(t - 1e-6)) / 1e-6).toBeCloseTo(0, 3);
  for (let t = 0; t < 9.9; t += 0.05) expect(x(t + 0.05)).toBeGreaterThan(x(t));
});

// The player of each version wrote its poses. They are never made again.
test('stored paths of each version play as they did, with every kind of curve', () => {
  const stored = JSON.parse(readFileSync(new URL('../../golden/camera-path-poses.json', import.meta.url), 'utf8'));
  expect(stored.map((each) => each.path.version)).toEqual([1, 2, 2]);
  for (const { path: data, plays } of stored)
    for (const { poses, ...kinds } of plays)
      for (const [seconds, ...numbers] of poses) {
        const { position, rotation, fov } = createCameraPath({ ...data, ...kinds }).poseAt(seconds);
        expect([...position, ...rotation, fov]).toEqual(numbers.map((number) => expect.closeTo(number, 8)));
      }
});

test("in version 1, fields with the names of version 2 are the game's own", () => {
  const own = { ...key(2), breakdown: 'yes', timeShare: 0.9 };
  expect(path([key(0), own, key(10)]).poseAt(3)).toEqual(path([key(0), key(2), key(10)]).poseAt(3));
});

const second = (...fields) => ({ version: 2, keys: [{}, ...fields, {}].map((more, i) => ({ ...key(i), ...more })) });
const breakdown = (share, order = 1) => ({ breakdown: { share, order } });

test.each([
  [{ version: 2, keys: [{ ...key(0), ...breakdown(0.5) }, key(1)] }, /key 0 is at an end/],
  [{ version: 2, keys: [key(0), { ...key(1), timeShare: 0.5 }] }, /key 1 is at an end/],
  [second(breakdown(0.5), breakdown(0.4)), /key 2 needs a share between 0.5 and 1/],
  [second({ breakdown: null }), /key 1 needs a number as its order/],
  [second({ timeShare: 0.5 }, {}, { timeShare: 0.5 }), /timeShare of key 3 must be between 0.5 and 1/],
  [{ version: 3 }, /version 3/],
  [{ keys: [] }, /at least one key/],
  [{ duration: -1 }, /duration/],
  [{ curve: 'constructor' }, /one of linear, hermite/],
  [{ easing: 'bounce' }, /easing is "bounce"/],
  [{ keys: [key(0), key(Number.NaN)] }, /position of key 1/],
  [{ keys: [{ ...key(0), rotation: [0, 0, 0, 0] }] }, /rotation of key 0/],
  [{ keys: [key(0, 0, 180)] }, /fov of key 0/],
])('a broken path is refused with its cause: %j', (broken, message) => {
  expect(() => path([key(0)], broken)).toThrow(message);
});
