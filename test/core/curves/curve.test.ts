import { CURVE_KINDS, createCurve, EASINGS, ease } from 'camscope/curves';
import fc from 'fast-check';
import { CatmullRomCurve3, CubicBezierCurve3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { distance, subtract } from '../../../core/math/vector';

const coordinate = fc.integer({ min: -5000, max: 5000 }).map((n) => n / 100);
const point = fc.tuple(coordinate, coordinate, coordinate);
const keys = fc.uniqueArray(point, { minLength: 3, maxLength: 8, selector: String });
const share = fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000);
const kind = fc.constantFrom(...CURVE_KINDS);
const three = (points) => points.map((each) => new Vector3(...each));
const H = 1e-7;
// biome-ignore format: a row of points
const BEND = [[0, 0, 0], [3, 0, 0], [3, 3, 0], [9, 3, 0]];

test.each(['linear', 'hermite', 'catmull-rom', 'kochanek-bartels', 'bezier'])('%s passes through its keys', (kind) => {
  fc.assert(
    fc.property(keys, fc.boolean(), share, (points, closed, bias) => {
      const curve = createCurve(points, { kind, closed, bias, tension: -bias, continuity: bias / 2 });
      for (let i = 0; i < points.length; i += kind === 'bezier' ? 3 : 1) {
        expect(distance(curve.pointAt(i), points[i])).toBeLessThan(1e-9);
      }
    }),
  );
});

test('every kind is unbroken, and all but lines and Béziers have no corner', () => {
  fc.assert(
    fc.property(keys, kind, fc.boolean(), (points, kind, closed) => {
      const curve = createCurve(points, { kind, closed, tension: 0.3, bias: -0.4 });
      for (let i = 0; i <= points.length; i++) {
        expect(distance(curve.pointAt(i - H), curve.pointAt(i + H))).toBeLessThan(1e-3);
        if (kind === 'linear' || kind === 'bezier') continue;
        expect(distance(curve.tangentAt(i - H), curve.tangentAt(i + H))).toBeLessThan(1e-3);
      }
    }),
  );
});

test('a B-spline also has continuous curvature, which Catmull-Rom lacks', () => {
  const jump = (points, kind) => {
    const { tangentAt } = createCurve(points, { kind });
    return distance(subtract(tangentAt(1), tangentAt(1 - H)), subtract(tangentAt(1 + H), tangentAt(1))) / H;
  };
  fc.assert(fc.property(keys, (points) => jump(points, 'b-spline') < 1e-3));
  expect(jump(BEND, 'catmull-rom')).toBeGreaterThan(1);
  expect(distance(createCurve(BEND, { kind: 'b-spline' }).pointAt(1), [2.5, 0.5, 0])).toBeLessThan(1e-12);
});

test("Catmull-Rom and Bézier agree with three's", () => {
  fc.assert(
    fc.property(fc.uniqueArray(point, { minLength: 4, maxLength: 4, selector: String }), share, (points, t) => {
      const loop = new CatmullRomCurve3(three(points), true, 'catmullrom', 0.5).getPoint(t).toArray();
      expect(distance(createCurve(points, { closed: true }).pointAt(t * 4), loop)).toBeLessThan(1e-9);
      const bezier = new CubicBezierCurve3(...three(points)).getPoint(t).toArray();
      expect(distance(createCurve(points, { kind: 'bezier' }).pointAt(t * 3), bezier)).toBeLessThan(1e-9);
    }),
  );
});

test('tangents obey Hermite keys, and tension, continuity and bias', () => {
  const tangent = (options, at) => createCurve(BEND, { kind: 'kochanek-bartels', ...options }).tangentAt(at);
  const cases = [
    [{ kind: 'hermite', tangents: [undefined, [0, 0, 7]] }, 1, [0, 0, 7]],
    [{ tension: 1 }, 1, [0, 0, 0]],
    [{ bias: 1 }, 1, [3, 0, 0]],
    [{ bias: -1 }, 1, [0, 3, 0]],
    [{ continuity: -1 }, 1 - H, [3, 0, 0]],
    [{ continuity: -1 }, 1 + H, [0, 3, 0]],
  ];
  for (const [options, at, expected] of cases) expect(distance(tangent(options, at), expected)).toBeLessThan(1e-4);
});

test('length matches a fine polyline, and distance and parameter are inverses', () => {
  fc.assert(
    fc.property(keys, kind, share, (points, kind, t) => {
      const curve = createCurve(points, { kind });
      let polyline = 0;
      for (let i = 0; i < (points.length - 1) * 200; i++) {
        polyline += distance(curve.pointAt(i / 200), curve.pointAt((i + 1) / 200));
      }
      expect(curve.length / polyline).toBeCloseTo(1, 2);
      expect(curve.distanceAt(curve.parameterAt(t * curve.length))).toBeCloseTo(t * curve.length, 6);
    }),
  );
});

test('speed is even, however unevenly the keys are spaced', () => {
  const spacing = fc.array(fc.tuple(fc.integer({ min: 4, max: 12 }), coordinate), { minLength: 3, maxLength: 6 });
  fc.assert(
    fc.property(spacing, kind, share, (steps, kind, t) => {
      let x = 0;
      const points = steps.map(([dx, y]) => {
        x += dx;
        return [x, y / 10, 0];
      });
      const curve = createCurve(points, { kind });
      const at = (along) => curve.pointAt(curve.parameterAt(along));
      const along = 0.0123 + t * (curve.length - 0.1);
      expect(distance(at(along), at(along + 1e-4)) / 1e-4).toBeCloseTo(1, 3);
    }),
  );
});

test('no sample of the curve is nearer than the nearest point', () => {
  fc.assert(
    fc.property(keys, kind, point, (points, kind, from) => {
      const curve = createCurve(points, { kind });
      const samples = Array.from({ length: points.length * 50 }, (_, i) => distance(from, curve.pointAt(i / 50)));
      expect(distance(from, curve.pointAt(curve.nearest(from)))).toBeLessThan(Math.min(...samples) + 1e-3);
    }),
  );
});

test('given its last answer, the nearest point stays on its side of a hairpin, and crosses the seam of a loop', () => {
  // biome-ignore format: a row of points
  const hairpin = [[0, 0, 0], [10, 0, 0], [10, 0, 2], [0, 0, 2]];
  const open = createCurve(hairpin, { kind: 'linear' });
  expect(open.nearest([4, 0, 1.2])).toBeCloseTo(2.6);
  expect(open.nearest([4, 0, 1.2], 0.1)).toBeCloseTo(0.4);
  expect(createCurve(hairpin, { kind: 'linear', closed: true }).nearest([-1, 0, 1], 0.1)).toBeCloseTo(3.5);
});

test('easings rise from 0 to 1 and are clamped', () => {
  fc.assert(
    fc.property(fc.constantFrom(...EASINGS), share, (easing, t) => {
      expect([ease(easing, -1), ease(easing, 2)]).toEqual([0, 1]);
      expect(ease(easing, t)).toBeGreaterThanOrEqual(ease(easing, t - 0.01));
    }),
  );
  expect(EASINGS.map((easing) => ease(easing, 0.25))).toEqual([0.25, 0.0625, 0.4375, 0.15625, 0.103515625]);
});
