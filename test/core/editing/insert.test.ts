import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CURVE_KINDS, createCameraPath, EASINGS, ORIENTATION_KINDS } from '../../../core/curves';
import { knotOfParameter, parameterOfKnot } from '../../../core/curves/breakdowns';
import { pathParts } from '../../../core/curves/camera-path';
import { bakeBreakdowns, insertOnPath } from '../../../core/editing/breakdowns';
import { changeOfMotion, differenceOf, greatest } from '../../../core/editing/change';
import { changeKey, deleteKey, fromAngles, insertKey } from '../../../core/editing/keys';
import { isTimed, timed } from '../../../core/editing/timing';
import { turnBetween } from '../../../core/math/quaternion';
import { distance } from '../../../core/math/vector';
import { SpaceConverter } from '../../../core/space';
import { cameraPathSchema } from '../../../protocol/schemas';
import { DEFAULT_SPACE } from '../../../protocol/space';

// Shrinking a path of so many numbers takes minutes.
fc.configureGlobal({ ...fc.readConfigureGlobal(), endOnFailure: true });

const standard = new SpaceConverter(DEFAULT_SPACE);
const SHARES = Array.from({ length: 101 }, (_, i) => i / 100);
const between = (min, max) => fc.integer({ min: min * 997, max: max * 997 }).map((n) => n / 997);
const place = fc.tuple(between(-20, 20), between(0, 5), between(-20, 20));
const pose = fc.record({
  position: place,
  rotation: fc.record({ yaw: between(-180, 180), pitch: between(-80, 80), roll: between(-20, 20) }).map(fromAngles),
  fov: between(20, 100),
});
/** Some keys have a tangent, and some are where the last one was, for a pan on the spot. */
const keys = fc
  .array(fc.tuple(pose, fc.option(place, { freq: 2 }), fc.nat(5)), { minLength: 2, maxLength: 8 })
  .map((drawn) =>
    drawn.map(([key, tangent, die], i) => ({
      ...key,
      ...(tangent && { tangent }),
      ...(die === 3 && i > 0 && { position: drawn[i - 1][0].position }),
    })),
  );
const paths = (curve) =>
  fc
    .record({
      version: fc.constant(1),
      duration: fc.constant(8),
      keys,
      curve: fc.constant(curve),
      easing: fc.constantFrom(...EASINGS),
      orientation: fc.constantFrom(...ORIENTATION_KINDS),
      aim: fc.constantFrom('keys', 'keys', 'target'),
      target: fc.constant([3, -4, 1]),
      tension: between(-1, 1),
      continuity: between(-1, 1),
      bias: between(-1, 1),
    })
    .chain((path) => fc.constantFrom(path, path.keys.length > 2 ? timed(path) : path));
/** Insert at a time, and then perhaps move the new key. */
const steps = fc.array(fc.tuple(between(0, 8), fc.option(pose, { freq: 2 })), { minLength: 1, maxLength: 4 });
const key = (x, y = 0, fov = 50) => ({ position: [x, y, 0], rotation: [0, 0, 0, 1], fov });

function edited(path, edits) {
  return edits.reduce((before, [seconds, move]) => {
    const { path: after, index } = insertOnPath(before, seconds, standard);
    return move ? changeKey(after, index, move) : after;
  }, path);
}

test.each(CURVE_KINDS)('an inserted key keeps the motion of a %s path, however it was edited before', (curve) => {
  fc.assert(
    fc.property(paths(curve), steps, (first, [[seconds], ...edits]) => {
      const before = edited(first, edits);
      const { path: after, index } = insertOnPath(before, seconds, standard);
      expect(after.keys.toSpliced(index, 1)).toEqual(before.keys);
      expect(deleteKey(after, index)).toEqual(before);

      const stored = cameraPathSchema.parse(JSON.parse(JSON.stringify(after)));
      const [was, is] = [before, stored].map(pathParts);
      const onTrack = ({ knots, poseOn }, share) => poseOn(parameterOfKnot(knots, share * knots.at(-1)));
      const off = greatest(SHARES.map((share) => differenceOf(onTrack(was, share), onTrack(is, share))));
      expect(off.meters).toBeLessThan(1e-5);
      expect(Math.max(off.degrees, off.fovDegrees)).toBeLessThan(1e-3);

      // The same pose at each place on the track, and the same place at each time, leave speed and easing as they were.
      // A hairpin's length is summed a little better in two parts, and these paths are full of them.
      const placeAt = ({ curve, parameterAt }, share) => curve.pointAt(parameterAt(8 * share));
      const late = Math.max(...SHARES.map((share) => distance(placeAt(was, share), placeAt(is, share))));
      expect(late).toBeLessThan(1e-5 + (isTimed(before) ? 0 : 5e-4 * was.curve.length));
      const knotAt = ({ knots, parameterAt }, share) => knotOfParameter(knots, parameterAt(8 * share));
      expect(Math.max(...SHARES.map((share) => Math.abs(knotAt(was, share) - knotAt(is, share))))).toBeLessThan(0.01);
    }),
    { numRuns: 40 },
  );
});

test('the key is put where the camera is at that time, or halfway to the next if one is there', () => {
  const path = { version: 1, duration: 10, curve: 'linear', easing: 'in', keys: [key(0), key(4), key(100)] };
  const xAt = (seconds) => {
    const { path: after, index } = insertOnPath(path, seconds, standard);
    return [index, after.keys[index].position[0]];
  };
  expect([5, 1, 0, 2, 10].map(xAt)).toEqual(
    [
      [2, 25],
      [1, 1],
      [1, 2],
      [2, 52],
      [2, 52],
    ].map(([i, x]) => [i, expect.closeTo(x, 3)]),
  );
});

test('a moved breakdown is met whole, with no overshoot of the FOV, and no corner on a smooth curve', () => {
  const smooth = fc.constantFrom('catmull-rom', 'hermite', 'b-spline').chain(paths);
  fc.assert(
    fc.property(smooth, steps, (first, edits) => {
      const path = edited({ ...first, aim: 'keys', orientation: 'squad' }, edits);
      const { knots, poseOn } = pathParts(path);
      for (const [i, { position, rotation, fov, breakdown }] of path.keys.entries()) {
        if (!breakdown) continue;
        const at = poseOn(i);
        expect([distance(at.position, position), turnBetween(at.rotation, rotation), at.fov - fov]).toEqual(
          [0, 0, 0].map(() => expect.closeTo(0, 6)),
        );
        // A step of the same size along the curve, on each side.
        const step = 1e-7 * Math.min(knots[i] - knots[i - 1], knots[i + 1] - knots[i]);
        const [before, after] = [i - 1, i + 1].map((other) => poseOn(i + step / (knots[other] - knots[i])));
        const stops = [i - 1, i + 1].some((other) => distance(path.keys[other].position, position) === 0);
        const kink = (a, b, c) => Math.abs(a - 2 * b + c) / step;
        if (!stops)
          for (const axis of [0, 1, 2])
            expect(kink(before.position[axis], at.position[axis], after.position[axis])).toBeLessThan(0.5);
        expect(kink(before.fov, at.fov, after.fov)).toBeLessThan(0.5);
        expect(kink(turnBetween(before.rotation, rotation), 0, -turnBetween(after.rotation, rotation))).toBeLessThan(
          0.1,
        );
        for (const other of [i - 1, i + 1]) {
          const { fov: middle } = poseOn((i + other) / 2);
          expect((middle - fov) * (middle - path.keys[other].fov)).toBeLessThanOrEqual(0);
        }
      }
    }),
  );
});

test('a moved breakdown bends the line only between its neighbours', () => {
  const path = { version: 1, duration: 3, keys: [key(0), key(10), key(20), key(30)] };
  const { curve } = createCameraPath(edited(path, [[1.3, key(13, 2)]]));
  expect([0.5, 1, 2, 3, 3.5].map((parameter) => curve.pointAt(parameter)[1])).toEqual([0, 0, 2, 0, 0]);
  expect(curve.pointAt(1.5)[1]).toBeCloseTo(1);
});

test('keys can be dropped and deleted anywhere among breakdowns, which stay in their places', () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.option(pose, { freq: 2 })), { maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom(...CURVE_KINDS).chain(paths), steps, changes, (first, edits, more) => {
      let path = edited(first, edits);
      for (const [draw, dropped] of more) {
        const count = path.keys.length;
        if (dropped) path = insertKey(path, draw % (count + 1), dropped);
        else if (count > 1) path = deleteKey(path, draw % count);
        const { curve } = createCameraPath(cameraPathSchema.parse(path));
        expect(path.version).toBe(path.keys.some(({ breakdown, timeShare }) => breakdown ?? timeShare) ? 2 : 1);
        for (const [i, { position, breakdown }] of path.keys.entries())
          if (breakdown) expect(distance(curve.pointAt(i), position)).toBeLessThan(1e-6);
      }
    }),
  );
});

test.each(['linear', 'bezier'])('made ordinary, the keys of a %s path draw the same line', (curve) => {
  fc.assert(
    fc.property(paths(curve), steps, (first, edits) => {
      const path = edited(first, edits);
      const baked = bakeBreakdowns(path, standard);
      expect(baked.keys.filter(({ breakdown }) => breakdown)).toEqual([]);
      const [was, is] = [path, baked].map((data) => createCameraPath(data).curve);
      for (let share = 0; share <= 1; share += 0.05) {
        const [a, b] = [was, is].map((line) => line.pointAt(line.parameterAt(share * line.length)));
        expect(distance(a, b)).toBeLessThan(0.02);
      }
    }),
    { numRuns: 40 },
  );
});

test('a change of motion is measured at the same moments, in metres whatever the units', () => {
  const centimetres = new SpaceConverter({ ...DEFAULT_SPACE, unitsPerMeter: 100 });
  const path = { version: 1, duration: 2, curve: 'linear', keys: [key(0), key(400)] };
  expect(changeOfMotion(path, { ...path, easing: 'in' }, centimetres).meters).toBeCloseTo(1);
  const last = { rotation: fromAngles({ yaw: 30, pitch: 0, roll: 0 }), fov: 45 };
  expect(changeOfMotion(path, changeKey(path, 1, last), centimetres)).toEqual({
    meters: 0,
    degrees: expect.closeTo(30),
    fovDegrees: 5,
  });
});
