import { describe, expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { add, scale } from '../../../core/math/vector';
import { aimed, analyse, BOOM, box, conditions, exponential, FLOOR, HOME, play } from './cases/models';

/** A boom that is short for two seconds, and then lets out at a rate. */
function lettingOut(hz: number, rate: number, level = [], withRay = false) {
  const ease = exponential(rate);
  const run = play(
    conditions(1, hz, 'even'),
    4,
    (time, dt) => {
      const hit = time < 2 ? 0.4 : undefined;
      const rays = withRay ? [{ name: 'boom', from: HOME, to: add(HOME, BOOM), hit }] : undefined;
      return { ...aimed(add(HOME, ease(scale(BOOM, hit ?? 1), dt)), HOME), frame: { rays } };
    },
    level,
  );
  return analyse(run).findings;
}

describe.each([30, 60, 144])('at %i Hz', (hz) => {
  test.each([3, 10, 20])('a boom that eases out at %i a second is no fault', (rate) => {
    expect(lettingOut(hz, rate)).toEqual([]);
  });

  test.each([30, 60, 120, 1e4])('one that is out at %i a second is one pop, counted once', (rate) => {
    const findings = lettingOut(hz, rate);
    expect(findings.map(({ rule }) => rule)).toEqual(['pop']);
    expect(findings[0].message).not.toMatch(/largest of/);
  });

  test('one that goes through a wall as its ray clears names that ray', () => {
    const wall = box('wall', [0, 2, 3.75], [9, 9, 2.5]);
    const clipping = lettingOut(hz, 20, [FLOOR, wall], true).find(({ rule }) => rule === 'clipping');
    expect(clipping.cause).toEqual({ kind: 'collision', text: expect.stringContaining('`boom` cleared') });
  });
});

test("a boom's ray is a sight ray as far as the camera, and what it hits behind the camera hides nothing", () => {
  const camera = { name: 'main', position: [0, 0, 4], target: 'player' };
  const seen = (to: number[], hit?: number) => {
    const analyzer = new Analyzer();
    const [targets, rays] = [[{ name: 'player', position: [0, 0, 0] }], [{ name: 'boom', from: [0, 0, 0], to, hit }]];
    analyzer.push({ type: 'frame', time: 0, cameras: [camera], targets, rays });
    return analyzer.sightOf('main')?.state;
  };
  expect(seen([0, 0, 8], 0.25)).toBe('hidden');
  for (const hit of [undefined, 0.5, 0.75]) expect(seen([0, 0, 8], hit)).toBe('visible');
  expect([seen([4, 0, 8], 0.25), seen([0, 0, 2], 0.25)]).toEqual([undefined, undefined]);
});
