import { counted } from '../analysis/words/units';
import { detailRows, type Report, spanText, summaryRows, verdictLine } from './verdict';

/** The report for a terminal, a line at a time. The verdict is last, where a CI log ends. */
export function reportLines(report: Report): string[] {
  const findings = report.findings.map((finding) => [
    [finding.severity, finding.rule, spanText(finding), finding.camera].join('  ').trimEnd(),
    `  ${finding.message}`,
    ...detailRows(finding).map(([label, text]) => `  ${`${label}:`.padEnd(7)}${text}`),
  ]);
  const omitted = Object.entries(report.omitted).map(
    ([rule, count]) => `Not listed: ${counted(count, `more ${rule} finding`)}.`,
  );
  const skipped = report.skipped.map(({ rule, needs }) => `  ${rule.padEnd(22)}needs ${needs}`);
  const blocks = [
    ...findings,
    omitted,
    skipped.length > 0 ? ['Could not tell:', ...skipped] : [],
    [report.file, ...summaryRows(report.summary).map(([label, value]) => `  ${label.padEnd(22)}${value}`)],
    [verdictLine(report)],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, i) => (i === 0 ? block : ['', ...block]));
}
