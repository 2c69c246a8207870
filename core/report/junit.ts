import { RULES } from '../analysis/catalogue';
import type { Finding } from '../analysis/finding';
import { counted } from '../analysis/words/units';
import { gapsSentence, gapText } from '../model/gap';
import type { Batch, Unreadable } from './batch';
import { type Markup, markup } from './markup';
import { detailRows, type Report, type RuleVerdict, spanText, summaryRows } from './verdict';

/** JUnit XML with one test for each rule, so that a CI's history follows a rule from run to run. */
export function junitReport({ runs, unreadable }: Batch): string {
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="camscope check" ${totalsOf(runs, unreadable.length)}>
${runs.map(suite)}${unreadable.map(unreadSuite)}</testsuites>
`.text;
}

function totalsOf(reports: Report[], errors = 0): Markup {
  const rules = reports.flatMap((report) => report.rules);
  const withGaps = reports.filter(({ incomplete }) => incomplete.length > 0);
  const failures =
    rules.filter(({ status }) => status === 'failed').length +
    withGaps.filter((report) => !report.allowIncomplete).length;
  return markup`tests="${rules.length + withGaps.length + errors}" failures="${failures}" errors="${errors}"`;
}

function suite(report: Report): Markup {
  const skipped = report.rules.filter(({ status }) => status === 'skipped' || status === 'off').length;
  const properties = summaryRows(report.summary).map(
    ([name, value]) => markup`      <property name="${name}" value="${value}"/>\n`,
  );
  return markup`  <testsuite name="${report.file}" ${totalsOf([report])} skipped="${skipped}">
    <properties>
${properties}    </properties>
${report.incomplete.length > 0 && gapCase(report)}${report.rules.map((verdict) => testCase(report, verdict))}  </testsuite>
`;
}

function unreadSuite({ file, why }: Unreadable): Markup {
  return markup`  <testsuite name="${file}" ${totalsOf([], 1)} skipped="0">
    <testcase classname="${file}" name="unreadable"><error type="unreadable" message="${why}"/></testcase>
  </testsuite>
`;
}

function gapCase({ file, incomplete, allowIncomplete }: Report): Markup {
  const details = incomplete.map(gapText).join('\n');
  const body = allowIncomplete
    ? markup`<system-out>${details}</system-out>`
    : markup`<failure type="incomplete" message="${gapsSentence(incomplete)}">${details}</failure>`;
  return markup`    <testcase classname="${file}" name="incomplete">${body}</testcase>\n`;
}

function testCase(report: Report, { rule, status, count, budget }: RuleVerdict): Markup {
  const findings = report.findings.filter((finding) => finding.rule === rule);
  const problems = report.problems.filter(({ id }) => findings.some(({ problem }) => problem === id));
  const details = [...problems.map(({ message }) => message), ...findings.map(describe)].join('\n\n');
  const headline =
    count === 1 && findings.length === 1
      ? findings[0].message
      : `${counted(count, 'finding')}, with a budget of ${budget}`;
  const bodies = {
    failed: markup`<failure type="${rule}" message="${headline}">${details}</failure>`,
    skipped: markup`<skipped message="Needs ${RULES[rule].needs}"/>`,
    off: markup`<skipped message="Turned off in the config"/>`,
    passed: details && markup`<system-out>${details}</system-out>`,
  };
  return markup`    <testcase classname="${report.file}" name="${rule}">${bodies[status]}</testcase>\n`;
}

function describe(finding: Finding): string {
  const heading = `${finding.severity}, ${spanText(finding)}, ${finding.camera}: ${finding.message}`;
  return [heading, ...detailRows(finding).map(([label, text]) => `${label}: ${text}`)].join('\n');
}
