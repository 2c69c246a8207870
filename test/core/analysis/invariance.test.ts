import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { add, scale } from '../../../core/math/vector';
import { SpaceConverter } from '../../../core/space';
import { FAULTY } from './cases/faulty';
import { GOOD } from './cases/good';
import { analyse, CLOCKS, conditions, mapFrames } from './cases/models';

/** A log's own rounding is told by its decimals, which a change of units takes away. */
const ROUNDED = ['a log with few decimals', 'positions to the centimetre', 'smoothing by the frame'];

/** This fault is about the origin itself. */
const AT_THE_ORIGIN = 'a scene that opens at the origin';

const cases = [
  ...Object.entries(FAULTY),
  ...Object.entries(GOOD).map(([name, make]) => [name, { make, clocks: CLOCKS }]),
];
const anyRun = fc.record({
  name: fc.constantFrom(
    ...cases.map(([name]) => name).filter((name) => !ROUNDED.includes(name) && name !== AT_THE_ORIGIN),
  ),
  seed: fc.nat(1000),
  hz: fc.constantFrom(30, 60),
});

function messagesOf({ name, seed, hz }) {
  const { make, clocks } = new Map(cases).get(name);
  return make(conditions(seed, hz, clocks[seed % clocks.length]));
}

const gist = (findings, time = (exact) => exact) =>
  findings.map(({ rule, severity, start, end, cause, related }) => [
    rule,
    severity,
    related,
    cause?.kind,
    time(start),
    time(end),
  ]);

/** The same run as a game with other axes, units and origin would log it. */
function respell(messages, space, origin) {
  const converter = new SpaceConverter(space);
  const point = (v) => converter.toGamePoint(add(v, origin));
  const length = (meters) => meters * space.unitsPerMeter;
  const axes = (v) => converter.toGameDirection(v);
  const convert = (thing, ways) =>
    Object.fromEntries(
      Object.entries(thing).map(([key, value]) => [key, value !== undefined && ways[key] ? ways[key](value) : value]),
    );
  const each = (ways) => (things) => things.map((thing) => convert(thing, ways));
  const moving = new Set(messages.flatMap(({ transforms = [] }) => transforms.map(({ name }) => name)));
  const frameWays = {
    cameras: each({
      ...{ position: point, desiredPosition: point, lookAt: point, near: length, far: length, orthoHeight: length },
      rotation: (q) => converter.toGameCameraRotation(q),
    }),
    targets: each({ position: point, radius: length }),
    stages: each({ position: point }),
    rays: each({ from: point, to: point }),
    controlFrames: each({ position: point, forward: axes }),
    transforms: each({
      position: point,
      rotation: (q) => [...scale(axes(q), converter.mirrors ? -1 : 1), q[3]],
      scale: (v) => axes(v).map(Math.abs),
    }),
  };
  return messages.map((message) => {
    if (message.type === 'hello') return { ...message, space };
    if (message.type === 'bounds') return convert(message, { min: point, max: point });
    if (message.type !== 'mesh') return convert(message, frameWays);
    const vertex = moving.has(message.name) ? (v) => converter.toGamePoint(v) : point;
    return convert(message, {
      positions: (all) => all.flatMap((_, i) => (i % 3 ? [] : vertex(all.slice(i, i + 3)))),
      indices: (all) => (converter.mirrors ? [...all].reverse() : all),
    });
  });
}

const anySpace = fc
  .tuple(
    fc.constantFrom(
      { up: 'y', handedness: 'left', forward: 'z' },
      { up: 'z', handedness: 'left', forward: 'x' },
      { up: 'z', handedness: 'right', forward: '-z', cameraUp: 'y' },
      { up: '-y', handedness: 'right', forward: 'z' },
      { up: 'x', handedness: 'right', forward: '-y' },
    ),
    fc.constantFrom(1, 100, 39.37, 0.1),
  )
  .map(([axes, unitsPerMeter]) => ({ ...axes, unitsPerMeter }));
const coordinate = fc.integer({ min: -1e7, max: 1e7 }).map((n) => n / 97);

test('findings do not change with the origin, units or axes', () => {
  fc.assert(
    fc.property(anyRun, anySpace, fc.tuple(coordinate, coordinate, coordinate), (run, space, origin) => {
      const messages = messagesOf(run);
      expect(gist(analyse(respell(messages, space, origin)).findings)).toEqual(
        gist(analyse(messages).findings, (time) => expect.closeTo(time, 1)),
      );
    }),
    { numRuns: Number(process.env.SWEEP ?? 1) * 120 },
  );
});

test('findings do not change with the signs of quaternions', () => {
  fc.assert(
    fc.property(anyRun, (run) => {
      const messages = messagesOf(run);
      const { pick } = conditions(run.seed, 60, 'even');
      const flip = (camera, sign) => ({ ...camera, rotation: camera.rotation?.map((part) => part * sign) });
      const flipped = mapFrames(messages, (frame) => ({
        ...frame,
        cameras: frame.cameras.map((c) => flip(c, pick(1, -1))),
      }));
      expect(analyse(flipped)).toEqual(analyse(messages));
    }),
    { numRuns: 50 },
  );
});

test('a live run, watched by snapshots, ends with the findings of its file', () => {
  fc.assert(
    fc.property(anyRun, fc.integer({ min: 1, max: 20 }), (run, every) => {
      const messages = messagesOf(run);
      const live = new Analyzer();
      for (const [i, message] of messages.entries()) {
        live.push(message);
        if (i % every === 0) live.finish();
      }
      expect(live.finish()).toEqual(analyse(messages));
    }),
    { numRuns: 50 },
  );
});
