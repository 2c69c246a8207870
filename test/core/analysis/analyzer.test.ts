import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import { KEPT_PER_RULE } from '../../../core/analysis/problems/ledger';
import { add } from '../../../core/math/vector';
import { FAULTY } from './cases/faulty';
import { aimed, analyse, around, BOOM, bare, box, conditions, facing, mapFrames, play } from './cases/models';

const HOME = [0, 1, 0];
const steady = () => conditions(1, 60, 'even');
const sample = (name) => FAULTY[name].make(steady());
const rulesOf = (messages, config?) => analyse(messages, config).findings.map(({ rule }) => rule);
const popAt = (time) => (now) => aimed([now > time ? 2 : 0, 3, 6], HOME);

describe('a finding', () => {
  test('says what, when, how much, why and what to do', () => {
    expect(analyse(sample('a boom that springs back through a pillar')).findings).toEqual([
      {
        ...{ id: 'pop-1', rule: 'pop', severity: 'warning', camera: 'main' },
        ...{ start: expect.closeTo(2, 1), end: expect.closeTo(2, 1), message: 'Popped 4.1 m at 2.02 s.' },
        cause: { kind: 'collision', text: 'The `collision` stage moved it when the ray `boom` cleared `stone`.' },
        fix: 'Ease the boom out.',
        position: [expect.closeTo(0, 1), 3, 6],
        evidence: ['speed', 'distance'],
        mesh: 'stone',
        measured: {
          boomChange: expect.closeTo(4.1, 1),
          distance: expect.closeTo(4.1, 1),
          time: expect.closeTo(2.02),
          duration: expect.closeTo(1 / 60),
        },
        problem: 'pop/collision/main',
      },
    ]);
  });

  test('gives no cause with no evidence', () => {
    expect(analyse(bare(play(steady(), 2, popAt(1)))).findings.map(({ cause }) => cause)).toEqual([undefined]);
  });

  test('lists the other rules that its fault tripped', () => {
    expect(analyse(sample('a hint that is not blended')).findings).toMatchObject([{ related: ['fov-snap'] }]);
  });

  test('is only a note when an edit moved the camera', () => {
    const messages = play(steady(), 2, popAt(1.01));
    messages.splice(61, 0, { type: 'tuned', id: 1, path: 'follow/side', value: 2 });
    expect(analyse(messages).findings).toMatchObject([
      { severity: 'info', cause: { kind: 'edit', text: '`follow/side` was set to 2.' } },
    ]);
    messages[61] = { type: 'tuned', path: 'follow/side', value: 2 };
    expect(analyse(messages).findings).toMatchObject([{ rule: 'pop', severity: 'warning' }]);
  });

  test.each([
    ['slight jitter', 'jitter', (time) => ({ position: [0.02 * Math.cos(60 * Math.PI * time), 3, 6] })],
    ['a game that runs slow', 'time-step', () => ({ position: [0, 3, 6], frame: { wallDt: 0.05 } })],
  ])('of %s does not swallow an unrelated pop', (_, rule, update) => {
    const messages = play(steady(), 4, (time) => {
      const pose = update(time);
      return { ...pose, position: add(pose.position, [0, time > 2 ? 3 : 0, 0]) };
    });
    expect(rulesOf(messages)).toEqual([rule, 'pop']);
  });
});

describe('while live', () => {
  function snapshots(messages) {
    const analyzer = new Analyzer();
    return messages.flatMap((message) => {
      analyzer.push(message);
      return analyzer.findings().map((finding) => ({ ...finding, now: message.time }));
    });
  }

  test('a pop is known one frame later', () => {
    const [{ now, end }] = snapshots(play(steady(), 2, popAt(1)));
    expect(now - end).toBeCloseTo(1 / 60);
  });

  test('a fault that goes on is listed, grows, and keeps its id', () => {
    const seen = snapshots(sample('blocked rays and no level'));
    expect(seen[0].now).toBeLessThan(1.8);
    expect(seen[0].end).toBe(seen[0].now);
    expect(seen.at(-1).end).toBeCloseTo(3, 0);
    expect(new Set(seen.map(({ id }) => id))).toEqual(new Set(['occluded-1']));
  });
});

test('faults long past keep their related rules, and too many are counted', () => {
  const analyzer = new Analyzer();
  const pops = KEPT_PER_RULE + 50;
  for (let i = 0; i < 10 * (pops + 20); i++) {
    const count = Math.min(pops, Math.floor(i / 10));
    const camera = { name: 'main', position: [5 * count, 0, 0], fov: count % 2 ? 100 : 40 };
    analyzer.push({ type: 'frame', time: i / 10, cameras: [camera] });
  }
  const { findings, omitted } = analyzer.finish();
  expect(findings).toHaveLength(KEPT_PER_RULE);
  expect(findings.every(({ rule, related }) => rule === 'pop' && related?.join() === 'fov-snap')).toBe(true);
  expect(omitted).toEqual({ pop: 50 });
});

test('only cameras on screen are judged, but any may be invalid', () => {
  const withSecond = (more) =>
    mapFrames(play(steady(), 2, popAt(1)), (frame) => ({
      ...frame,
      cameras: [
        { name: '__proto__', position: BOOM },
        { ...frame.cameras[0], ...more },
      ],
    }));
  expect(rulesOf(withSecond({}))).toEqual([]);
  expect(rulesOf(withSecond({ viewport: [0, 0, 0.5, 1] }))).toEqual(['pop']);
  expect(rulesOf(withSecond({ position: [NaN, 0, 0] }))).toEqual(['invalid-transform']);
});

describe('the level', () => {
  const wall = (more) => box('wall', [0, 3, 3], [8, 6, 0.2], more);
  const hiddenSeconds = (first, later) => {
    const messages = play(steady(), 4, () => aimed([0, 3, 6], HOME), first);
    messages.splice(1 + first.length + 120, 0, ...later);
    return analyse(messages).summary.hiddenSeconds;
  };
  const elsewhere = (more) => box('wall', [50, 3, 3], [1, 1, 1], more);

  test.each([
    ['a mesh hides the target', [wall()], [], 4],
    ['one that does not block sight does not', [wall({ blocksSight: false })], [], 0],
    ['a later mesh replaces it', [wall()], [elsewhere()], 2],
    ['an empty one removes it', [wall(), box('rock', [50, 0, 0], [1, 1, 1])], [wall({ positions: [] })], 2],
    ['a further part adds to it', [wall({ part: 0 })], [elsewhere({ part: 1 })], 4],
    ['a first part drops the old parts', [elsewhere({ part: 0 }), wall({ part: 1 })], [elsewhere({ part: 0 })], 2],
    ['a low wall leaves the top of the target in sight', [box('wall', [0, 0, 1], [8, 2.8, 0.1])], [], 0],
  ])('%s', (_, first, later, seconds) => {
    expect(hiddenSeconds(first, later)).toBeCloseTo(seconds, 0);
  });
});

describe('skipped rules', () => {
  test('are all of them before any frame, less those turned off', () => {
    const { skipped } = analyse([], { rules: { pop: { severity: 'off' } } });
    expect(skipped.map(({ rule }) => rule)).toEqual(RULE_NAMES.filter((rule) => rule !== 'pop'));
  });

  test('on a sparse log of positions are all that need more', () => {
    const frames = [0, 2, 4, 6, 8, 10].map((time) => ({
      type: 'frame',
      time,
      cameras: [{ name: 'a', position: [time, 0, 0] }],
    }));
    const skipped = analyse(frames).skipped.map(({ rule }) => rule);
    expect(RULE_NAMES.filter((rule) => !skipped.includes(rule))).toEqual([
      'invalid-transform',
      'time-step',
      'oscillation',
    ]);
  });
});

test('the summary has the figures of a known motion', () => {
  // On a circle, jerk is radius × rate³.
  const messages = play(conditions(1, 60, 'noisy'), 10, (time) => {
    const position = around(HOME, 90 * time, 6, 0);
    return {
      position,
      rotation: facing(90 * time + (time > 7 ? 180 : 0)),
      cut: Math.abs(time - 7) < 0.03,
      desiredPosition: add(position, [0, 0.5, 0]),
      subject: HOME,
    };
  });
  expect(analyse(messages).summary).toMatchObject({
    duration: expect.closeTo(10, 1),
    offScreenSeconds: expect.closeTo(3, 0),
    peakTurnRate: expect.closeTo(90, 3),
    rmsJerk: expect.closeTo(6 * (Math.PI / 2) ** 3, 1),
    meanLag: expect.closeTo(0.5),
    peakLag: expect.closeTo(0.5),
  });
});

test('a config mutes a rule, moves its threshold, changes its severity and sets budgets', () => {
  const messages = bare(play(steady(), 2, (time) => ({ position: [time > 1 ? 2 : 0, 3, 6] })));
  expect(rulesOf(messages, { rules: { pop: { severity: 'off' } } })).toEqual([]);
  expect(rulesOf(messages, { rules: { pop: { thresholds: { distance: 2.1 } } } })).toEqual([]);
  expect(analyse(messages, { rules: { pop: { severity: 'error' } } }).findings).toMatchObject([{ severity: 'error' }]);
  expect(rulesOf(sample('a slow zone'), { zoneBudgets: { camera: 3 } })).toEqual([]);
});

test('no numbers, however broken, make it throw or give a finding with no time', () => {
  const number = fc.oneof(fc.double(), fc.constantFrom(0, 1, -1, NaN, Infinity), fc.integer({ min: -5, max: 5 }));
  const [vector, quaternion] = [fc.tuple(number, number, number), fc.tuple(number, number, number, number)];
  const name = fc.constantFrom('a', 'b', '__proto__');
  const some = (shape, requiredKeys) => fc.array(fc.record(shape, { requiredKeys }), { minLength: 1, maxLength: 2 });
  const lens = { fov: number, orthoHeight: number, aspect: number, near: number };
  const goals = { desiredPosition: vector, desiredRotation: quaternion, lookAt: vector, cut: fc.boolean() };
  const frame = fc.record(
    {
      dt: number,
      wallDt: number,
      cameras: some({ name, position: vector, rotation: quaternion, ...lens, ...goals }, ['name', 'position']),
      targets: some({ name, position: vector, radius: number }, ['name', 'position']),
      rays: some({ name, from: vector, to: vector, hit: number }, ['name', 'from', 'to']),
      transforms: some({ name, position: vector, rotation: quaternion, scale: vector }, ['name', 'position']),
    },
    { requiredKeys: ['cameras'] },
  );
  fc.assert(
    fc.property(fc.array(frame, { minLength: 12, maxLength: 30 }), fc.array(number), (frames, positions) => {
      const level = [box('a', HOME, [3, 3, 3]), { type: 'mesh', name: 'b', positions }];
      const timed = frames.map((each, i) => ({ type: 'frame', time: Math.floor(i * 0.9) / 60, ...each }));
      for (const { start, end } of analyse([...level, ...timed]).findings)
        expect(end - start).toBeGreaterThanOrEqual(0);
    }),
  );
});
