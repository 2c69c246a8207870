import { expect, test } from 'vitest';
import { problemId } from '../../../core/analysis/problems/problems';
import { lackOfProof, prove } from '../../../core/compare/proof';
import { changeText, fidelityLines, proofHeadline } from '../../../core/compare/proof-text';

const TURNED = [0, Math.sin(0.1), 0, Math.cos(0.1)];

/** Ten seconds of a camera behind a walking target, with faults by `rule` or `rule/cause`. `change` gives what differs at a time. */
function take(faults: Record<string, number | number[]>, change = (_time: number) => ({}), seconds = 10) {
  const track = Array.from({ length: 60 * seconds + 1 }, (_, frame) => {
    const time = frame / 60;
    return {
      time,
      frame,
      position: [time, 2, 5],
      rotation: [0, 0, 0, 1],
      target: [time, 0, 0],
      targetName: 'hero',
      ...change(time),
    };
  });
  const findings = Object.entries(faults).flatMap(([name, times]) => {
    const [rule, kind] = name.split('/');
    return [times].flat().map((start) => ({
      ...{ id: `${rule}-${start}`, rule, start, end: start, camera: 'main', severity: 'warning', measured: {} },
      ...{ cause: kind && { kind, text: '' }, problem: problemId(rule, kind, 'main') },
    }));
  });
  return { track, findings, skipped: [], summary: { start: 0, duration: seconds } };
}

const from = (start: number, change) => (time: number) => (time >= start ? change(time) : {});
const statuses = ({ problems }) => Object.fromEntries(problems.map(({ rule, status }) => [rule, status]));
const elsewhere = (time: number) => ({ position: [time, 2, 8], target: [time, 0, 3] });

test('a camera that changed behind the same play proves what is fixed, and shows what remains and is new', () => {
  const proof = prove(
    take({ pop: 6, jitter: 7, 'time-step': 1 }),
    take(
      { jitter: 7, clipping: 2 },
      from(1, (time) => ({ position: [time, 2, 3] })),
    ),
  );
  expect(statuses(proof)).toEqual({ pop: 'fixed', jitter: 'remains', clipping: 'new' });
  expect([proofHeadline(proof), ...fidelityLines(proof)]).toEqual([
    '1 problem is fixed. 1 problem remains. 1 problem is new.',
    'The camera left its recorded path at 1.00 s (frame 60), by up to 2 m.',
  ]);
});

test('a fault that the player no longer walked to is not proven, and one from before that is', () => {
  const proof = prove(take({ pop: 2, clipping: 6 }), take({}, from(3, elsewhere)));
  expect(statuses(proof)).toEqual({ pop: 'fixed', clipping: 'unproven' });
  expect([proof.targetLeft.time, proof.strayed.time, proof.broken]).toEqual([3, 3, undefined]);
});

test('a clamp on looking is proved, though it then walks the player elsewhere', () => {
  const clamped = from(3, (time) => ({ rotation: TURNED, ...(time > 3.2 && elsewhere(time)) }));
  expect(statuses(prove(take({ roll: 5, clipping: 5 }), take({}, clamped)))).toEqual({
    roll: 'fixed',
    clipping: 'unproven',
  });
});

test('two guesses at the middle of a figure are one path', () => {
  expect(
    prove(
      take({}),
      take({}, (time) => ({ target: [time, 0.6, 0] })),
    ),
  ).toMatchObject({ peakMeters: 0, problems: [] });
  expect(
    prove(
      take({}),
      take({}, (time) => ({ target: [time, 0.6, 0] })),
    ).targetLeft,
  ).toBeUndefined();
});

test('a door that the tape lacks is named, and proves nothing after the camera has left', () => {
  const doors = [
    { did: 'opened IndexedDB', time: 2, isCertain: false },
    { did: 'opened a WebSocket', time: 1, isCertain: true },
    { did: 'read pixels', time: 9, isCertain: false },
  ];
  const proof = prove(take({ pop: 5 }), take({}, from(3, elsewhere)), doors);
  expect([statuses(proof), proof.doors.map(({ did }) => did)]).toEqual([
    { pop: 'unproven' },
    ['opened a WebSocket', 'opened IndexedDB'],
  ]);
  expect(proof.broken).toEqual({ why: 'the replay is other play, since the game opened a WebSocket', start: 3 });
  expect(prove(take({ pop: 5 }), take({}), doors)).toMatchObject({
    problems: [{ status: 'fixed' }],
    broken: undefined,
  });
});

test('a replay that ends early, or whose rule could not tell, proves nothing of the rest', () => {
  const short = prove(take({ pop: 2, jitter: 8 }), take({}, undefined, 5));
  expect([statuses(short), short.broken.start]).toEqual([{ pop: 'fixed', jitter: 'unproven' }, 5]);
  expect(statuses(prove(take({ occluded: 2 }), { ...take({}), skipped: [{ rule: 'occluded' }] }))).toEqual({
    occluded: 'unproven',
  });
});

test.each([
  ['only the replay finds the cause', { pop: [2, 4] }, { 'pop/collision': [2, 4] }, ['collision remains 2 2']],
  ['only the recording does', { 'pop/collision': [2, 4] }, { pop: 2 }, ['collision remains 2 1']],
  ['it comes at another time too', { pop: 2 }, { 'pop/collision': 7 }, ['collision remains 1 1']],
  [
    'the recording finds it only once',
    { pop: 2, 'pop/collision': 4 },
    { 'pop/collision': [2, 4] },
    ['collision remains 2 2'],
  ],
  ['the replay only traces a write', { pop: 2 }, { 'pop/write': 2 }, ['none remains 1 1']],
  ['the same motion is explained otherwise', { 'pop/stage': 2 }, { 'pop/target': 2 }, ['target remains 1 1']],
  [
    'one of two causes at one moment is mended',
    { 'clipping/near-plane': 2, 'clipping/probe-misses': 2.2 },
    { 'clipping/probe-misses': 2.2 },
    ['probe-misses remains 1 1', 'near-plane fixed 1 0'],
  ],
  [
    'one of two causes is mended',
    { 'pop/collision': 2, 'pop/hint': 6 },
    { pop: 6 },
    ['hint remains 1 1', 'collision fixed 1 0'],
  ],
  [
    'the one with no cause is mended',
    { pop: 2, 'pop/hint': 6 },
    { 'pop/hint': 6 },
    ['hint remains 1 1', 'none fixed 1 0'],
  ],
  ['the rules differ', { jitter: 2 }, { 'pop/collision': 2 }, ['collision new 0 1', 'none fixed 1 0']],
])('problems are paired when %s', (_, before, after, expected) => {
  const { problems } = prove(take(before), take(after));
  expect(problems.map((each) => [each.id.split('/')[1], each.status, each.before, each.after].join(' '))).toEqual(
    expected,
  );
});

test('with a camera that moves otherwise, one cause can take the place of another', () => {
  const nearer = from(2, (time) => ({ position: [time, 2, 3] }));
  const { problems } = prove(take({ 'pop/collision': 2 }), take({ 'pop/hint': 2 }, nearer));
  expect(problems.map(({ id, status, before, after }) => [id, status, before, after])).toEqual([
    ['pop/hint/main', 'new', 0, 1],
    ['pop/collision/main', 'fixed', 1, 0],
  ]);
});

test("a problem is told in its own words, with the replay's count", () => {
  const [problem] = prove(take({ 'pop/collision': [2, 4, 6] }), take({ pop: [2, 4] })).problems;
  expect(changeText(problem)).toBe('The boom snaps when its ray hits: 2 times, and 3 times before');
  expect(problem).toMatchObject({ rule: 'pop', camera: 'main', finding: { start: 2, cause: undefined } });
});

test('a fault is not fixed because the replay found its cause, and that cause is accepted', () => {
  const replayed = take({ 'pop/collision': 2 });
  Object.assign(replayed.findings[0], { severity: 'info', accepted: true });
  expect(prove(take({ pop: 2 }), replayed).problems).toEqual([]);
});

test('a stall that still fails the replay is listed, so that the headline does not hide it', () => {
  const proof = prove(take({ pop: 6, 'time-step': 1 }), take({ 'time-step': 1 }));
  expect(statuses(proof)).toEqual({ pop: 'fixed', 'time-step': 'remains' });
});

test('a replay that goes elsewhere is a guard only if it has proved something by then', () => {
  const lackOf = (faults, leavesAt: number) => lackOfProof(prove(take(faults), take({}, from(leavesAt, elsewhere))));
  expect(lackOf({ pop: 6 }, 2)).toMatchObject({ start: expect.closeTo(2, 1) });
  expect(lackOf({}, 2)).toBeDefined();
  expect(lackOf({ pop: 1 }, 5)).toBeUndefined();
  expect(lackOf({}, Infinity)).toBeUndefined();
});
