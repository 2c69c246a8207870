import { expect, test } from 'vitest';
import { parseConfig } from '../../core/analysis/config';
import { matches } from '../../core/analysis/problems/accept';
import { problemId, problemsOf } from '../../core/analysis/problems/problems';
import { rulesOf } from '../../core/index/run-index';
import { SpaceConverter } from '../../core/space';
import { DEFAULT_SPACE } from '../../protocol/space';
import {
  decisionsOf,
  decisionText,
  meshEntries,
  placeEntries,
  problemEntries,
} from '../../renderer/features/findings/entries';
import { countWaiting, heldRows, rowsOf } from '../../renderer/features/findings/rows';

const space = new SpaceConverter(DEFAULT_SPACE);

function finding(rule, kind?: string, start = 0, camera = 'main') {
  return {
    ...{ id: `${rule}-${start}`, rule, camera, start, end: start, severity: 'warning', measured: {} },
    ...{
      cause: kind && { kind, text: '' },
      problem: problemId(rule, kind, camera),
      position: [start + 0.123456, 2, 0],
    },
  };
}

test.each([
  [[finding('pop'), finding('pop', undefined, 1)], [{ rule: 'pop', cause: 'none', camera: 'main' }]],
  [
    ['clipping', 'occluded', 'clipping'].map((rule) => finding(rule, 'no-collision')),
    ['clipping', 'occluded'].map((rule) => ({ rule, cause: 'no-collision', camera: 'main' })),
  ],
  [
    ['main', 'map'].map((camera) => finding('jitter', 'target-clock', 0, camera)),
    [{ rule: 'jitter', cause: 'target-clock' }],
  ],
])('problem %# is accepted with an entry for each of its rules', (findings, entries) => {
  expect(problemEntries(findings)).toEqual(entries);
  expect(decisionsOf(entries)).toHaveLength(1);
});

test('one click accepts a problem of which a replay has traced only some moments', () => {
  const findings = [finding('pop'), finding('pop', 'write', 1)];
  const entries = problemEntries(findings);
  expect(findings.filter((each) => !entries.some((entry) => matches(entry, each, space)))).toEqual([]);
});

test('an entry for one place is a valid one, and matches nowhere else', () => {
  const [here, there] = [0, 20].map((start) => finding('pop', 'collision', start));
  const [entry] = parseConfig(JSON.stringify({ accept: placeEntries(here) })).accept;
  expect([matches(entry, here, space), matches(entry, there, space)]).toEqual([true, false]);
  expect(decisionText([entry])).toMatch(/, caused by `collision`, on the camera `main`, near \(0.12, 2, 0\)$/);
  expect(placeEntries({ ...here, position: undefined })).toEqual([]);
});

test('the entries for a mesh are one decision, and entries for whole rules are each their own', () => {
  const decisions = decisionsOf([...meshEntries('hedge'), ...meshEntries('fence'), { rule: 'pop' }, { rule: 'roll' }]);
  expect(decisions.map(({ length }) => length)).toEqual([3, 3, 1, 1]);
  expect(decisionText(decisions[0])).toMatch(/, .* and .*, at the mesh `hedge`$/);
});

test('an entry has a run judged again, and its reason does not', () => {
  expect(rulesOf({ accept: [{ rule: 'pop' }] })).not.toBe(rulesOf({}));
  expect(rulesOf({ accept: [{ rule: 'pop', why: 'a portal' }] })).toBe(rulesOf({ accept: [{ rule: 'pop' }] }));
});

test('held rows keep their places and take their new words', () => {
  const rows = (...findings) => rowsOf({ problems: problemsOf(findings), findings }, true);
  const ids = (some) => some.map(({ moments }) => moments.map(({ id }) => id).join());
  const shown = rows(finding('roll'), finding('twist'), finding('pop'));
  const fresh = rows(finding('roll'), finding('pop'), finding('pop', undefined, 1), finding('jitter'));
  expect(ids(fresh)).toEqual(['pop-1,pop-0', 'roll-0', 'jitter-0']);
  const held = heldRows(shown, fresh, { admitsNew: false, keeps: () => true });
  expect([ids(held), held[2].problem.count, countWaiting(held, fresh)]).toEqual([ids(shown), 2, 2]);
  expect(ids(heldRows(shown, fresh, { admitsNew: true, keeps: () => false }))).toEqual([
    'roll-0',
    'pop-0,pop-1',
    'jitter-0',
  ]);
});

test('ignoring a mesh from a pop at it covers that pop too', () => {
  const findings = [
    { rule: 'pop', mesh: 'hedge' },
    { rule: 'oscillation', mesh: 'fence' },
  ];
  expect(meshEntries('hedge', findings).map(({ rule }) => rule)).toEqual([
    'clipping',
    'occluded',
    'out-of-world',
    'pop',
  ]);
});
