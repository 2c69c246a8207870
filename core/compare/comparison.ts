import { OF_THE_MACHINE, RULE_NAMES, type RuleName } from '../analysis/catalogue';
import type { Finding, Summary } from '../analysis/finding';
import { figure } from '../analysis/words/units';
import { countsAgainst } from '../report/verdict';
import type { Take } from './take';
import { type Apart, apart } from './track';

/**
 * Only losing sight of the target is plainly worse. Lag, jerk and turn rate are traded against each other on purpose,
 * and have rules of their own for when they go too far.
 */
const FIGURES = [
  { key: 'duration', label: 'Duration', unit: 's', judged: false },
  { key: 'meanLag', label: 'Mean lag', unit: 'm', judged: false },
  { key: 'peakLag', label: 'Peak lag', unit: 'm', judged: false },
  { key: 'rmsJerk', label: 'Jerk (RMS)', unit: 'm/s³', judged: false },
  { key: 'peakTurnRate', label: 'Peak turn rate', unit: '°/s', judged: false },
  { key: 'hiddenSeconds', label: 'Time hidden', unit: 's', judged: true },
  { key: 'offScreenSeconds', label: 'Time off screen', unit: 's', judged: true },
] as const satisfies { key: keyof Summary; label: string; unit: string; judged: boolean }[];

/** A time must grow by both of these to count: two plays of one route differ by a few frames. */
const MARGIN_SECONDS = 0.25;
const MARGIN_FRACTION = 0.25;

export interface Row {
  /** A key of the summary, or a rule's name. */
  name: string;
  label: string;
  unit: string;
  /** Absent where that take's data cannot tell. */
  a?: number;
  b?: number;
  verdict?: 'worse' | 'better';
}

type Side = Pick<Take, 'summary' | 'findings' | 'incomplete'>;

export interface Comparison {
  a: Side;
  b: Side;
  figures: Row[];
  /** Warnings and errors, for each rule that has any, or that can tell in only one take. */
  rules: Row[];
  apart?: Apart;
  /** The second take is worse in some row. */
  regressed: boolean;
}

/** `offset` is what to add to a time of `a` to get the same moment of `b`. By default their starts line up. */
export function compareTakes(a: Take, b: Take, offset = b.summary.start - a.summary.start): Comparison {
  const figures = FIGURES.map(({ key, label, unit, judged }): Row => {
    const [first, second] = [a.summary[key], b.summary[key]];
    const verdict = judged && first !== undefined && second !== undefined ? judgeSeconds(first, second) : undefined;
    return { name: key, label, unit, a: first, b: second, verdict };
  }).filter((row) => row.a !== undefined || row.b !== undefined);
  const compared = RULE_NAMES.filter((rule) => !((a.replayed || b.replayed) && OF_THE_MACHINE.includes(rule)));
  const rules = compared.map((rule) => ruleRow(rule, a, b)).filter((row) => row.a !== row.b || row.a);
  return {
    a: { summary: a.summary, findings: a.findings, incomplete: a.incomplete },
    b: { summary: b.summary, findings: b.findings, incomplete: b.incomplete },
    figures,
    rules,
    apart: apart(a.track, b.track, offset),
    regressed: [...figures, ...rules].some(({ verdict }) => verdict === 'worse'),
  };
}

function judgeSeconds(a: number, b: number): Row['verdict'] {
  if (Math.abs(b - a) <= Math.max(MARGIN_SECONDS, MARGIN_FRACTION * Math.min(a, b))) return undefined;
  return b > a ? 'worse' : 'better';
}

function ruleRow(rule: RuleName, ...takes: [Take, Take]): Row {
  const faults = ({ findings }: Take): Finding[] =>
    findings.filter((each) => each.rule === rule && countsAgainst(each));
  const [a, b] = takes.map((take) =>
    take.skipped.some((each) => each.rule === rule) ? undefined : faults(take).length + (take.omitted[rule] ?? 0),
  );
  const [secondsA, secondsB] = takes.map((take) => faults(take).reduce((sum, { start, end }) => sum + end - start, 0));
  // One fault that lasts the whole run is worse than two short ones.
  const byTime = judgeSeconds(secondsA, secondsB);
  const more = b === undefined ? 0 : b - (a ?? 0);
  const worse = more > 0 || byTime === 'worse';
  const better = more < 0 || (b !== undefined && byTime === 'better');
  return { name: rule, label: rule, unit: '', a, b, verdict: worse ? 'worse' : better ? 'better' : undefined };
}

/** A row's three cells, as the app and `camscope diff` both show them. */
export function cellsOf({ a, b, unit, verdict }: Row): [a: string, b: string, change: string] {
  const cell = (value: number | undefined): string =>
    value === undefined ? 'cannot tell' : `${figure(Number(value.toFixed(3)))} ${unit}`.trim();
  const percent = a && b !== undefined && unit ? Math.round((100 * (b - a)) / a) : 0;
  const change = percent === 0 || Math.abs(percent) > 9999 ? '' : `${percent > 0 ? '+' : ''}${percent}%`;
  const lasting = a === b || (verdict === 'worse' && Number(b) < Number(a));
  return [
    cell(a),
    cell(b),
    verdict && lasting ? (verdict === 'worse' ? 'worse: longer' : 'better: shorter') : (verdict ?? change),
  ];
}
