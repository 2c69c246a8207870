import { expect, test } from 'vitest';
import { measureTake } from '../../../core/compare/take';
import { axisOf, placeOn, valueOn } from '../../../core/tuning/axis';
import { bearingOn } from '../../../core/tuning/bearing';
import { findValues } from '../../../core/tuning/search';
import { foundHeadline, foundNotes } from '../../../core/tuning/search-text';

const PLAYED = { a: 1, b: 1 };
const AXES = Object.keys(PLAYED).map((path) => ({ path, present: 1, min: 0, max: 1 }));

/** A 20 s play. `game` says of some values how far the camera pops at 3 s, whether its lens snaps, and how fast the player walks. */
async function search(game, { axes = AXES, replays = 40, stopAfter = Infinity } = {}) {
  const stop = new AbortController();
  const played = [];
  const replay = (values, to = 20) => {
    if (played.push({ values, to }) === stopAfter) stop.abort();
    const { pop, snapAt = Infinity, speed = 1 } = game({ ...PLAYED, ...values });
    const frames = Array.from({ length: Math.floor(to * 30) + 1 }, (_, i) => {
      const [time, x] = [i / 30, (i / 30) * speed];
      const camera = { name: 'main', position: [x, time < 3 ? 2 : 2 + pop, 12], fov: time < snapAt ? 60 : 40 };
      return { type: 'frame', time, cameras: [camera], targets: [{ name: 'hero', position: [x, 1, 0] }] };
    });
    return measureTake([frames], {});
  };
  const seek = (faults) => faults.filter(({ rule }) => rule === 'pop');
  const found = await findValues({ replay, seek, axes: () => axes, replays, signal: stop.signal });
  expect(found.replays).toBe(played.length);
  expect(played.length).toBeLessThanOrEqual(replays);
  return { ...found, played, text: [foundHeadline(found), ...foundNotes(found)].join(' ') };
}

test('it offers the smallest change and two others, leaves alone what does not matter, and plays little', async () => {
  const { offers, played } = await search(({ a }) => ({ pop: a < 0.37 ? 0 : 1 }));
  expect(offers[0]).toMatchObject({ why: 'smallest', isWhole: true, left: [], added: [] });
  expect(offers[0].values).toEqual({ a: expect.closeTo(0.35, 1) });
  expect(offers.length).toBeGreaterThanOrEqual(3);
  for (const { values } of offers) expect(values.a).toBeLessThan(0.37);
  expect(played.filter(({ to }) => to > 5.1).map(({ values }) => values)).toEqual([{}, offers[0].values]);
  expect(new Set(played.map((each) => JSON.stringify(each))).size).toBe(played.length);
});

test.each([
  ['both values', ({ a, b }) => a < 0.3 && b < 0.6],
  ['a narrow band', ({ a }) => a > 0.66 && a < 0.75],
  ['the very end of a range', ({ b }) => b < 0.01],
])('it finds a cure that needs %s', async (_, cures) => {
  const { offers } = await search((values) => ({ pop: cures(values) ? 0 : 1 }));
  expect(offers.length).toBeGreaterThan(0);
  for (const { values } of offers) expect(cures({ ...PLAYED, ...values })).toBe(true);
});

test('a change that adds a problem is no cure, and is named', async () => {
  const { offers, text } = await search(({ a }) => (a < 0.5 ? { pop: 0, snapAt: 4 } : { pop: 1 }));
  expect([offers, text]).toEqual([[], expect.stringMatching(/None of the values .* clears `pop`, adds `fov-snap`/)]);
});

test('nor is one that adds it after the last fault', async () => {
  const { offers } = await search(({ a }) => ({ pop: a < 0.5 ? 0 : 1, snapAt: a < 0.5 ? 15 : Infinity }));
  expect(offers).toEqual([]);
});

test('nor is one that takes the player somewhere else', async () => {
  const { offers, text } = await search(({ a }) => (a < 0.5 ? { pop: 0, speed: 0.5 } : { pop: 1 }));
  expect([offers, text]).toEqual([[], expect.stringContaining('the player went somewhere else')]);
});

test('it gives up early on values that make no difference, and at once where there is no problem', async () => {
  const useless = await search(() => ({ pop: 1 }));
  expect([useless.offers, useless.replays < 30]).toEqual([[], true]);
  expect(await search(() => ({ pop: 0 }))).toMatchObject({ sought: [], replays: 1 });
});

test('a search that is stopped gives what it has', async () => {
  const { offers, wasStopped } = await search(({ a }) => ({ pop: a < 0.6 ? 0 : 1 }), { stopAfter: 4 });
  expect([wasStopped, offers[0].isWhole]).toEqual([true, false]);
});

test('a switch is varied too', async () => {
  const axes = [axisOf({ path: 'on', value: false }, false)];
  const { offers, replays } = await search(({ on }) => ({ pop: on ? 0 : 1 }), { axes });
  expect([offers.map(({ values }) => values), replays]).toEqual([[{ on: true }], 4]);
});

test('a near plane is varied by ratios, in numbers that a person would type', () => {
  const axis = axisOf({ path: 'camera/near', min: 0.0001, step: 0.01 }, 1);
  expect([0, 0.25, 0.5, 1].map((place) => valueOn(axis, place))).toEqual([0.04, 0.13, 0.4, 4]);
  expect(placeOn(axis, 0.4)).toBeCloseTo(0.5);
});

test.each([
  ['clipping', 'near-plane', ['orbit/minZ']],
  ['clipping', 'slow-pull-in', ['ecctrl/camCollisionSpeedMult']],
  ['oscillation', 'underdamped', ['follow/damping']],
  ['roll', 'unclamped-pitch', ['orbit/controls/upperBetaLimit']],
  ['bad-cut', 'jump-cut', []],
])('for %s caused by %s it starts with %j', (rule, kind, expected) => {
  const paths =
    'orbit/fov orbit/minZ orbit/controls/upperBetaLimit follow/lag follow/damping ecctrl/camMaxDis ecctrl/camCollisionSpeedMult';
  const { ranked, picked } = bearingOn({ rule, cause: { kind }, camera: 'orbit' }, paths.split(' '));
  expect(ranked.slice(0, picked)).toEqual(expected);
});

test('a lag is smoothing wherever it stands in a name, and a flag or a village is not', () => {
  const paths = ['main/debugFlags', 'village/size', 'main/cameraLagSpeed', 'main/rotation_lag'];
  const { ranked, bearing } = bearingOn({ rule: 'slide-in', camera: 'main' }, paths);
  expect(ranked.slice(0, bearing)).toEqual(['main/cameraLagSpeed', 'main/rotation_lag']);
});
