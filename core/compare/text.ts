import { meters, moment } from '../analysis/words/units';
import { gapsSentence } from '../model/gap';
import { spanText } from '../report/verdict';
import { type Comparison, cellsOf, type Row } from './comparison';

export function apartLine({ apart }: Comparison): string {
  if (!apart) return 'The takes have no moment in common.';
  if (apart.peak === 0) return 'The cameras take the same path.';
  return `The cameras are ${meters(apart.mean)} apart on average, and ${meters(apart.peak)} at ${moment(apart.peakTime)}.`;
}

export function gapLines({ a, b }: Comparison, ...names: [a: string, b: string]): string[] {
  return [a, b].flatMap(({ incomplete }, i) => (incomplete.length > 0 ? gapsSentence(incomplete, names[i]) : []));
}

/** The comparison for a terminal, a line at a time. The verdict is last, where a CI log ends. */
export function comparisonLines(comparison: Comparison, nameA: string, nameB: string): string[] {
  const { figures, rules } = comparison;
  const line = (label: string, [a, b, change]: string[]): string =>
    `${label.padEnd(24)}${a.padStart(14)}${b.padStart(14)}  ${change}`.trimEnd();
  const table = (title: string, rows: Row[]): string[] =>
    rows.length > 0
      ? ['', line(title, ['A', 'B', '']), ...rows.map((row) => line(`  ${row.label}`, cellsOf(row)))]
      : [];
  const worse = [...figures, ...rules].filter(({ verdict }) => verdict === 'worse');
  const behind = comparison.b.findings.filter(({ rule }) => worse.some(({ name }) => name === rule));
  const gaps = gapLines(comparison, 'A', 'B');
  const noWorse = gaps.length > 0 ? 'B is no worse in the frames that are there.' : 'No regression.';
  return [
    `A: ${nameA}`,
    `B: ${nameB}`,
    ...table('Figures', figures),
    ...table('Warnings and errors', rules),
    ...(behind.length > 0 ? ['', 'In B:'] : []),
    ...behind.map((finding) => `  ${finding.rule}  ${spanText(finding)}  ${finding.message}`),
    '',
    apartLine(comparison),
    ...gaps,
    worse.length > 0 ? `B is worse in: ${worse.map(({ label }) => label.toLowerCase()).join(', ')}.` : noWorse,
  ];
}
