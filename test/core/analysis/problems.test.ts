import { describe, expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { parseConfig } from '../../../core/analysis/config';
import { KEPT_PER_RULE } from '../../../core/analysis/problems/ledger';
import { add, scale } from '../../../core/math/vector';
import { DEFAULT_SPACE } from '../../../protocol/space';
import { FAULTY } from './cases/faulty';
import {
  aimed,
  analyse,
  BOOM,
  box,
  conditions,
  exponential,
  FLOOR,
  facing,
  HOME,
  mapFrames,
  play,
} from './cases/models';
import { swungAtWall } from './cases/rigs';

const steady = (seed = 1) => conditions(seed, 60, 'even');
const gist = (messages, config?) =>
  analyse(messages, config).problems.map(({ id, severity, count }) => [id, severity, count]);

/** A boom that snaps in and out again, at each of some times, for a post of that name. */
const snapping = (times, name = 'main') =>
  play(steady(), 12, (time) => {
    const [subject, post] = [[4 * time, 1, 0], times.findIndex((at) => time > at && time < at + 1)];
    const rays = [
      { name: 'boom', from: subject, to: add(subject, BOOM), ...(post >= 0 && { hit: 0.5, material: `post ${post}` }) },
    ];
    return { ...aimed(add(subject, scale(BOOM, post >= 0 ? 0.45 : 1)), subject), name, frame: { rays } };
  });

describe('a problem', () => {
  test('holds every snap of one boom, and says so', () => {
    const { problems, findings } = analyse(snapping([1, 4, 8]));
    expect(problems).toEqual([
      {
        ...{ id: 'pop/collision/main', rule: 'pop', severity: 'warning', camera: 'main', count: 6, runs: 1 },
        message: expect.stringMatching(/^The boom snaps when its ray (hits|clears): 6 times$/),
        cause: { kind: 'collision', text: expect.stringContaining('`boom`') },
        fix: expect.any(String),
        findings: findings.map(({ id }) => id),
      },
    ]);
  });

  test('has the same id in another play, and when the camera has been made again', () => {
    expect(gist(snapping([2.5], 'camera 3'))[0][0]).toBe(gist(snapping([1, 7], 'camera'))[0][0]);
  });

  test('is one for a slow spell in the zones of eight cameras', () => {
    const names = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `camera ${n}`);
    const zonesAt = (time) => names.map((name) => ({ name, duration: time > 1 && time < 2 ? 3 : 0.4 }));
    const budgets = names.map((name) => ({ type: 'zone', name, budgetMs: 1 }));
    const messages = play(steady(), 3, (time) => ({ position: BOOM, frame: { zones: zonesAt(time) } }), budgets);
    expect(gist(messages)).toEqual([['over-budget/none', 'warning', 8]]);
  });

  test('comes after graver and longer ones', () => {
    const messages = mapFrames(snapping([1]), (frame) => {
      const [camera] = frame.cameras;
      const fov = frame.time > 11 ? 181 : frame.time > 5 ? 40 : 60;
      return { ...frame, cameras: [{ ...camera, fov }] };
    });
    expect(gist(messages).map(([id]) => id)).toEqual([
      'invalid-transform/none/main',
      'pop/collision/main',
      'fov-snap/none/main',
    ]);
  });
});

describe('accept', () => {
  const counted = (accept) =>
    analyse(snapping([1, 4, 8]), parseConfig(JSON.stringify({ accept }))).findings.filter(
      ({ severity }) => severity !== 'info',
    ).length;

  test.each([
    [{ rule: 'pop' }, 0],
    [{ rule: 'jitter' }, 6],
    [{ rule: 'pop', cause: 'collision', camera: 'main', why: 'We like it.' }, 0],
    [{ rule: 'pop', cause: 'none' }, 6],
    [{ rule: 'pop', camera: 'other' }, 6],
    [{ rule: 'pop', mesh: 'post 1' }, 4],
    [{ rule: 'pop', near: [4, 2, 3] }, 5],
    [{ rule: 'pop', near: [4, 2, 3], within: 8 }, 4],
  ])('%j leaves %i of 6', (entry, left) => expect(counted([entry])).toBe(left));

  test('shows what it matches as a note', () => {
    const { problems } = analyse(snapping([1]), { accept: [{ rule: 'pop' }] });
    expect(problems).toMatchObject([{ severity: 'info', accepted: true, count: 2 }]);
  });

  test('covers findings past the most that are kept', () => {
    const analyzer = new Analyzer({ accept: [{ rule: 'pop' }] });
    for (let i = 0; i < 10 * (KEPT_PER_RULE + 50); i++)
      analyzer.push({
        type: 'frame',
        time: i / 10,
        cameras: [{ name: 'main', position: [5 * Math.floor(i / 10), 0, 0] }],
      });
    expect(analyzer.finish().omitted).toEqual({});
  });

  test.each([
    [{ cause: 'collision' }, /needs a "rule"/],
    [{ rule: 'popp' }, /did you mean "pop"/],
    [{ rule: 'pop', near: 'the gate' }, /\[x, y, z\]/],
  ])('refuses %j', (entry, why) => expect(() => parseConfig(JSON.stringify({ accept: [entry] }))).toThrow(why));
});

describe('only a note', () => {
  test('is a respawn after a fall, with the turn that comes with it', () => {
    const fall = (time) => (time % 3 > 1 ? [3, 1.7 - 15 * ((time % 3) - 1) ** 2, 0] : [3 * (time % 3), 1.7, 0]);
    const messages = play(steady(), 8, (time) => ({ position: fall(time), rotation: facing(30 * (time % 3)) }));
    expect(gist(messages)).toEqual([['pop/teleport', 'info', 2]]);
  });

  test('is a far jump with no target, once another has ended on the same spot', () => {
    const at = (time) => (time < 1 ? [0, 2, -time] : [40, 2, -12 * ((time - 1) % 2)]);
    const until = (seconds) => gist(play(steady(), seconds, (time) => ({ position: at(time) })));
    expect(until(2)).toEqual([['pop/none/main', 'warning', 1]]);
    expect(until(4)).toEqual([['pop/teleport', 'info', 2]]);
  });

  test.each([
    ['locked', (goal) => goal, 'pop/teleport'],
    ['smoothed', exponential(5), 'slide-in/teleport'],
  ])('is the teleport of a target, with the camera %s', (_, follower, id) => {
    const at = (time) => [3 * time + (time > 2 ? 60 : 0), 1, 0];
    const level = [FLOOR, box('house', [30, 3, 6], [5, 6, 5])];
    const messages = play(steady(), 5, (time, dt) => aimed(follower(add(at(time), BOOM), dt), at(time)), level);
    expect(gist(messages)).toEqual([[id, 'info', 1]]);
  });

  test.each([
    [8, [['over-budget/busy-machine', 'info', 1]]],
    [1, [['over-budget/none', 'warning', 1]]],
  ])('is a slow zone if the rest of the frame is as slow: %i times', (times, expected) => {
    const frameAt = (time) => {
      const [zone, rest] = time > 2 && time < 3 ? [3.2, 2 * times] : [0.4, 2];
      return { duration: zone + rest, zones: [{ name: 'camera', duration: zone }] };
    };
    const budget = { type: 'zone', name: 'camera', budgetMs: 1 };
    expect(gist(play(steady(), 4, (time) => ({ position: BOOM, frame: frameAt(time) }), [budget]))).toEqual(expected);
  });
});

describe('a cause', () => {
  test('of no collision is taken back when the camera is later held in by a wall', () => {
    const through = swungAtWall(steady(), () => 5, { hasRay: false });
    const end = through.at(-1).time;
    const held = swungAtWall(steady(), (free) => Math.min(5, 0.85 * free), { hasRay: false, seconds: 3 });
    const later = held.filter(({ type }) => type === 'frame').map((frame) => ({ ...frame, time: frame.time + end }));
    expect(gist(through).map(([id]) => id)).toEqual(['clipping/no-collision/main']);
    expect(gist([...through, ...later]).map(([id]) => id)).toEqual(['clipping/none/main']);
  });

  test("is not taken from a character's ray to the ground", () => {
    const messages = play(steady(), 3, (time) => {
      const rays = [{ name: 'ground', from: HOME, to: [0, -1, 0], hit: time > 2 ? 0.5 : undefined }];
      return { ...aimed(add(HOME, scale(BOOM, time > 2 ? 0.5 : 1)), HOME), frame: { rays } };
    });
    expect(gist(messages)).toEqual([['pop/none/main', 'warning', 1]]);
  });
});

describe('words fit the evidence', () => {
  const first = (name, change = (messages) => messages) => analyse(change(FAULTY[name].make(steady()))).findings[0];

  test('a game that has a ray is not told to add one, and a large near plane is to be lowered', () => {
    expect(first('a boom that eases in after its ray hits').fix).not.toMatch(/sweep/i);
    const { fix, measured } = first('a near plane of a metre over a low camera');
    expect([fix, measured.near]).toEqual(['Lower `near`. At 0.1 m it is clear here.', 1]);
  });

  test('a field of view of 181° is to be clamped', () => {
    const [{ message, fix }] = analyse(play(steady(), 1, () => ({ position: BOOM, fov: 181 }))).findings;
    expect(`${message} ${fix}`).toMatch(/was 181°.*Clamp the field of view/);
  });

  test('a camera too far out to measure is invalid, and has not popped by Infinity', () => {
    const { findings } = analyse(play(steady(), 2, (time) => ({ position: [time > 1 ? 1e200 : 0, 0, 0] })));
    expect(findings.map(({ rule }) => rule)).toEqual(['invalid-transform']);
  });

  test('a view that only turns shakes in degrees', () => {
    const { message, measured } = first('noise in the rotation');
    expect(message).toMatch(/^The view shook by [\d.]+°/);
    expect(measured).toEqual({
      angle: expect.any(Number),
      shareOfView: expect.any(Number),
      duration: expect.any(Number),
    });
  });

  test('a flat game is told in its pixels, and measured in metres', () => {
    const [hello, ...frames] = play(steady(), 2, (time) => ({
      position: [time > 1 ? 160 : 0, 0, 500],
      orthoHeight: 600,
    }));
    const [pop] = analyse([
      { ...hello, space: { ...DEFAULT_SPACE, unitsPerMeter: 32, flat: true } },
      ...frames,
    ]).findings;
    expect([pop.message, pop.measured.distance]).toEqual([expect.stringContaining('Popped 160 px'), expect.closeTo(5)]);
  });
});
