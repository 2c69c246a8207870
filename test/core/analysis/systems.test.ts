import { describe, expect, test } from 'vitest';
import { add } from '../../../core/math/vector';
import { aimed, analyse, around, BOOM, conditions, HOME, LENS, mapFrames, play } from './cases/models';

const faultsOf = (messages) => analyse(messages).findings.map(({ rule, cause }) => [rule, cause?.kind]);
const without = (list, messages) => mapFrames(messages, (frame) => ({ ...frame, [list]: undefined }));
const progressAt = (time, seconds) => Math.min(Math.max((time - 2) / seconds, 0), 1);

describe.each([30, 60, 144])('at %d Hz', (hz) => {
  const run = () => conditions(hz, hz, 'noisy');

  /** Two shots of one subject, 15° apart. `b` becomes the active one at `switchAt` of the transition's progress. */
  function handover(kind, { switchAt = 0, seconds = 1, viewportOf = (_) => undefined, jumpAt = 9 } = {}) {
    return play(run(), 4, (time) => {
      const progress = progressAt(time, seconds);
      const shot = (name, position) => ({ name, ...LENS, target: 'player', ...aimed(position, HOME) });
      const a = { ...shot('a', around(HOME, 0, time > jumpAt ? 4 : 6)), active: progress <= switchAt && progress < 1 };
      const b = { ...shot('b', around(HOME, 15)), active: !a.active, viewport: viewportOf(progress) };
      const cameras = [...(progress < 1 ? [a] : []), ...(progress > 0 ? [b] : [])];
      const transitions = cameras.length > 1 ? [{ kind, from: 'a', to: 'b', progress }] : undefined;
      return { subject: HOME, frame: { cameras, transitions } };
    });
  }

  test.each(['cross-fade', 'wipe', 'iris', 'morph'].flatMap((kind) => [0, 0.5, 1].map((at) => [kind, at])))(
    'a %s whose camera takes over at %d is no fault, and without it the same change is a bad cut',
    (kind, switchAt) => {
      const messages = handover(kind, { switchAt });
      expect(faultsOf(messages)).toEqual([]);
      expect(faultsOf(without('transitions', messages))).toEqual([['bad-cut', 'jump-cut']]);
    },
  );

  test('a transition too short to be seen is still a bad cut', () => {
    expect(faultsOf(handover('wipe', { seconds: 1e-4 }))).toEqual([['bad-cut', 'jump-cut']]);
    const rushed = mapFrames(handover('wipe'), ({ transitions, ...frame }) => ({
      ...frame,
      transitions: transitions?.map((each) => ({ ...each, progress: 0.9 })),
    }));
    expect(faultsOf(rushed)).toEqual([['bad-cut', 'jump-cut']]);
  });

  test('the camera that is going out is still judged', () => {
    expect(analyse(handover('cross-fade', { jumpAt: 2.4 })).findings).toMatchObject([{ rule: 'pop', camera: 'a' }]);
  });

  test('a viewport that grows to fill the screen needs no declaring, but an inset that jumps to it is a cut', () => {
    const sized = (sizeOf) => {
      const viewportOf = (progress) => [0, 0, sizeOf(progress), sizeOf(progress)];
      return without('transitions', handover('morph', { switchAt: 1, viewportOf }));
    };
    expect(faultsOf(sized((progress) => progress))).toEqual([]);
    expect(faultsOf(sized((progress) => (progress < 1 ? 0.25 : 1)))).toEqual([['bad-cut', 'jump-cut']]);
  });

  test('one camera may jump under a still of its last picture, and without that it pops', () => {
    const messages = play(run(), 4, (time) => {
      const progress = progressAt(time, 1);
      const transitions = progress % 1 > 0 ? [{ kind: 'cross-fade', from: 'main', to: 'main', progress }] : undefined;
      return { ...aimed(around(HOME, progress > 0 ? 15 : 0), HOME), frame: { transitions } };
    });
    expect(faultsOf(messages)).toEqual([]);
    expect(faultsOf(without('transitions', messages)).map(([rule]) => rule)).toEqual(['pop']);
  });

  describe('a pop', () => {
    const HOME_SHOT = add(HOME, BOOM);
    const pushed = (rowsAt, notes = []) =>
      play(
        run(),
        4,
        (time) => ({
          ...aimed(add(HOME_SHOT, [Number(time > 2), 0, 0]), HOME),
          frame: { aids: rowsAt(Number(time > 2)) },
        }),
        notes,
      );
    const causeOf = (messages) => analyse(messages).findings.map(({ rule, cause }) => [rule, cause?.text]);

    test('names the aid whose force came on with it', () => {
      const rowsAt = (on) => [
        { name: 'wind', force: [2, 0, 0] },
        ...(on ? [{ name: 'pillar', force: [5, 0, 0] }] : []),
      ];
      expect(causeOf(pushed(rowsAt))).toEqual([
        ['pop', expect.stringMatching(/^The force of .pillar. changed at once/)],
      ]);
    });

    test('names the influence map whose weights flipped', () => {
      const points = [0, 1].map((x) => ({ position: [x, 0, 0], camera: add(HOME_SHOT, [x, 0, 0]) }));
      const map = { type: 'aid', name: 'hall', kind: 'influence-map', points };
      const messages = pushed((on) => [{ name: 'hall', point: on, weight: 1 }], [map]);
      expect(causeOf(messages)).toEqual([['pop', expect.stringMatching(/^The weights of .hall. changed at once/)]]);
    });

    test('does not blame an aid that was steady, that pushed another way, or that steers another camera', () => {
      const rowsAt = (on) => [
        { name: 'wind', force: [2, 0, 0] },
        { name: 'lift', force: [0, 5 * on, 0] },
        { name: 'tug', force: [5 * on, 0, 0] },
      ];
      const tug = { type: 'aid', name: 'tug', kind: 'attractor', points: [{ position: HOME }], steers: 'map' };
      expect(faultsOf(pushed(rowsAt, [tug]))).toEqual([['pop', undefined]]);
    });
  });
});
