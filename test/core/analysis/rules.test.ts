import { describe, expect, test } from 'vitest';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import { tablesToJudge } from '../../../core/analysis/tables';
import { TABLES } from '../../../protocol/tables';
import { FAULTY } from './cases/faulty';
import { GOOD } from './cases/good';
import { analyse, CLOCKS, conditions } from './cases/models';

/** By default each frame rate gets one of the clocks, in turn. `SWEEP=n` runs n seeds of every pairing. */
function runsOf(clocks, index) {
  const [sweep, seed] = [Number(process.env.SWEEP ?? 0), Number(process.env.SEED ?? 0)];
  const pairs = [30, 60, 144].flatMap((hz, i) =>
    (sweep ? clocks : [clocks[(index + 2 * i) % clocks.length]]).map((clock) => [hz, clock]),
  );
  const repeated = pairs.flatMap((pair) => Array(sweep || 1).fill(pair));
  return repeated.map(([hz, clock], i) => ({ hz, clock, seed: seed + 1000 * index + i }));
}

describe.each(Object.entries(GOOD).map((entry, index) => [...entry, index]))('%s', (_, make, index) => {
  test.each(runsOf(CLOCKS, index))('is quiet at $hz Hz, $clock, seed $seed', ({ hz, clock, seed }) => {
    const { findings, summary } = analyse(make(conditions(seed, hz, clock)));
    expect(summary.frames).toBeGreaterThan(10);
    expect(findings).toEqual([]);
  });
});

describe.each(Object.entries(FAULTY).map((entry, index) => [...entry, index]))('%s', (_, fault, index) => {
  test.each(runsOf(fault.clocks, index))(
    `is one ${fault.rule} at $hz Hz, $clock, seed $seed`,
    ({ hz, clock, seed }) => {
      const { findings, problems } = analyse(fault.make(conditions(seed, hz, clock)));
      expect(problems.map(({ rule, cause }) => [rule, fault.cause && cause?.kind])).toEqual([
        [fault.rule, fault.cause],
      ]);
      expect(findings.length).toBeLessThanOrEqual(fault.most);
      for (const { severity, start, end, cause, message, fix, measured } of findings) {
        expect(severity).not.toBe('info');
        expect(start).toBeGreaterThanOrEqual(fault.within[0] - 1e-6);
        expect(end).toBeLessThanOrEqual(fault.within[1]);
        expect(fix).toBeTruthy();
        expect(`${message} ${cause?.text ?? ''} ${fix}`).not.toMatch(/undefined|Infinity|e[+-]\d/);
        expect(measured.duration).toBe(end - start);
      }
    },
  );
});

test('every rule has a case', () => {
  expect(new Set(Object.values(FAULTY).map(({ rule }) => rule))).toEqual(new Set(RULE_NAMES));
});

test('no rule looks at a table that is left undecoded for the rules', () => {
  const read = new Set();
  const watch = (message) => new Proxy(message, { get: (_, key) => read.add(key) && message[key] });
  const onePerRule = new Map(Object.values(FAULTY).map((fault) => [fault.rule, fault]));
  for (const { make, clocks } of onePerRule.values()) analyse(make(conditions(1, 30, clocks[0])).map(watch));
  const tablesRead = TABLES.filter(({ list }) => read.has(list));
  expect(tablesRead.length).toBeGreaterThan(5);
  expect(
    tablesRead.filter((table) => !tablesToJudge({ zoneBudgets: { update: 1 } })([])(table, ['input/mouse'])),
  ).toEqual([]);
});
