import { RULE_NAMES, type RuleName } from '../analysis/catalogue';
import { sourceText } from '../analysis/causes/source';
import type { AnalysisConfig } from '../analysis/config';
import type { AnalysisResult, Finding, Summary } from '../analysis/finding';
import { counted, figure } from '../analysis/words/units';
import { gapsSentence } from '../model/gap';

export const REPORT_VERSION = 1;

export interface RuleVerdict {
  rule: RuleName;
  status: 'passed' | 'failed' | 'skipped' | 'off';
  /** Warnings and errors, including those too many to keep. */
  count: number;
  budget: number;
}

/** What `check --json` prints, and what every other form of report is made from. */
export interface Report extends AnalysisResult {
  version: typeof REPORT_VERSION;
  file: string;
  /** The name that the game gave itself, if the file has it. */
  game?: string;
  passed: boolean;
  /** The file ends before it should, so later faults are unknown. */
  truncated: boolean;
  /** The frames that are there were judged as if they were the whole run. */
  allowIncomplete: boolean;
  rules: RuleVerdict[];
}

export const countsAgainst = ({ severity }: Pick<Finding, 'severity'>): boolean => severity !== 'info';

export function makeReport(
  file: string,
  result: AnalysisResult,
  config: AnalysisConfig,
  {
    truncated = false,
    allowIncomplete = false,
    game,
  }: Partial<Pick<Report, 'truncated' | 'allowIncomplete' | 'game'>> = {},
): Report {
  const rules = RULE_NAMES.map((rule): RuleVerdict => {
    const { severity, budget = 0 } = config.rules?.[rule] ?? {};
    const kept = result.findings.filter((finding) => finding.rule === rule && countsAgainst(finding));
    const count = kept.length + (result.omitted[rule] ?? 0);
    if (severity === 'off') return { rule, status: 'off', count, budget };
    if (result.skipped.some((each) => each.rule === rule)) return { rule, status: 'skipped', count, budget };
    return { rule, status: count > budget ? 'failed' : 'passed', count, budget };
  });
  const passed =
    rules.every(({ status }) => status !== 'failed') && (allowIncomplete || result.incomplete.length === 0);
  return {
    version: REPORT_VERSION,
    file,
    ...(game !== undefined && { game }),
    passed,
    truncated,
    allowIncomplete,
    ...result,
    rules,
  };
}

export function tally(rules: RuleVerdict[]): string {
  return rules
    .map(({ rule, count, budget }) => `${count} ${rule}${budget > 0 ? ` (budget ${budget})` : ''}`)
    .join(', ');
}

/** "Failed: 2 pop (budget 1), 1 jitter." */
export function verdictLine({ rules, passed, incomplete }: Report): string {
  const having = (status: RuleVerdict['status']): RuleVerdict[] => rules.filter((each) => each.status === status);
  const allowed = having('passed').filter(({ count }) => count > 0);
  const failed = tally(having('failed'));
  const skipped = having('skipped').length;
  return [
    passed ? `Passed ${counted(having('passed').length, 'rule')}.` : `Failed${failed ? `: ${failed}` : ''}.`,
    ...(incomplete.length > 0 ? [gapsSentence(incomplete)] : []),
    ...(allowed.length > 0 ? [`Within budget: ${tally(allowed)}.`] : []),
    ...(skipped > 0 ? [`${counted(skipped, 'rule')} could not tell.`] : []),
  ].join(' ');
}

/** The figures that the run could give, as a label and a value with its unit. */
export function summaryRows(summary: Summary): [label: string, value: string][] {
  const rows: [string, number | undefined, string][] = [
    ['Duration', summary.duration, ' s'],
    ['Time hidden', summary.hiddenSeconds, ' s'],
    ['Time off screen', summary.offScreenSeconds, ' s'],
    ['Peak turn rate', summary.peakTurnRate, '°/s'],
    ['Jerk (RMS)', summary.rmsJerk, ' m/s³'],
    ['Mean lag', summary.meanLag, ' m'],
    ['Peak lag', summary.peakLag, ' m'],
  ];
  const known = rows.flatMap(([label, value, unit]): [string, string][] =>
    value === undefined ? [] : [[label, `${figure(Number(value.toFixed(3)))}${unit}`]],
  );
  return [['Frames', summary.frames.toLocaleString('en-US')], ...known];
}

/** The lines under the message of a problem or a finding. */
export function detailRows({
  cause,
  fix,
  related,
  why,
}: Pick<Finding, 'cause' | 'fix' | 'related' | 'why'>): [label: string, text: string][] {
  const rows: [string, string | undefined][] = [
    ['Cause', cause?.text],
    ['Where', cause?.source && sourceText(cause.source)],
    ['Fix', fix],
    ['Also', related?.join(', ')],
    ['Meant', why],
  ];
  return rows.filter((row): row is [string, string] => row[1] !== undefined);
}

export function spanText({ start, end }: Finding): string {
  return `${start.toFixed(2)}${end.toFixed(2) === start.toFixed(2) ? '' : ` to ${end.toFixed(2)}`} s`;
}
