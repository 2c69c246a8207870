import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import { FAULTY } from '../../core/analysis/cases/faulty';
import { GOOD } from '../../core/analysis/cases/good';
import { conditions } from '../../core/analysis/cases/models';
import { camscope } from '../../support/command';
import { frameAt, range } from '../../support/hub';
import { recordingOf } from '../../support/recordings';
import { HELLO, scratchFolder } from '../../support/sources';

const { write, path } = scratchFolder();
const logOf = (make) =>
  make(conditions(1, 60, 'even'))
    .map((message) => `${JSON.stringify(message)}\n`)
    .join('');
const POP = logOf(FAULTY['a boom that springs back through a pillar'].make);
const popped = write('popped.jsonl', POP);

test('a good run passes, and says what it could not tell', async () => {
  const { code, stdout } = await camscope('check', write('good.jsonl', logOf(GOOD['a walk through a row of hints'])));
  expect(code).toBe(0);
  expect(stdout).toMatch(/Could not tell:[\s\S]*control-flip +needs `inputs`/);
  expect(stdout).toMatch(/Passed \d+ rules\. \d+ rules could not tell\.\n$/);
});

test('a fault fails the run, with its cause and fix', async () => {
  const { code, stdout, stderr } = await camscope('check', popped);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(
    /^warning {2}.*: once\n {2}Rule: +pop · main\n {2}Cause: .+\n {2}Fix: .+\n {2}When: +2.00 to 2.02 s {2}Popped 4.1 m/,
  );
  expect(stdout).toContain('Failed: 1 pop.');
});

test.each([
  [{ budget: 1 }, 0, 'passed', 1],
  ['info', 0, 'passed', 1],
  ['off', 0, 'off', 0],
  ['error', 1, 'failed', 1],
])('with pop set to %j it exits with %i', async (pop, exit, status, listed) => {
  const config = write('config.json', `\ufeff${JSON.stringify({ rules: { pop } })}`);
  const { code, stdout } = await camscope('check', popped, '--config', config, '--json');
  const report = JSON.parse(stdout);
  expect([code, report.passed, report.version, report.findings.length]).toEqual([exit, exit === 0, 1, listed]);
  expect(report.rules.find(({ rule }) => rule === 'pop').status).toBe(status);
});

test("JUnit and HTML are written beside the JSON, and a game's names stay text in all of them", async () => {
  const log = write('odd.jsonl', POP.replaceAll('"main"', JSON.stringify('<script>"&\u001b[31m')));
  const { stdout } = await camscope('check', log, '--junit', path('out/check.xml'), '--html', path('out/check.html'));
  const [xml, html] = ['xml', 'html'].map((extension) => readFileSync(path(`out/check.${extension}`), 'utf8'));
  for (const text of [stdout, xml, html]) expect(text).not.toContain('\u001b');
  for (const text of [xml, html]) {
    expect(text).toContain('&#60;script&#62;&#34;&#38;');
    expect(text).not.toContain('<script');
  }
  expect(xml.match(/<testcase /g)).toHaveLength(RULE_NAMES.length);
  expect(xml).toContain('failures="1"');
  expect(xml).toContain('name="pop"><failure type="pop" message="Popped 4.1 m at 2.02 s.">');
  expect(html.match(/<svg /g)).toHaveLength(4);
  expect(html).toMatch(/<path class="wall" d="(M[^"]*){8}"/);
  expect(html).not.toMatch(/NaN|undefined|src=|url\(|href="[^#]/);
});

test.each([
  [() => ['--config', write('typo.json', '{"rules":{"popp":"off"}}'), popped], /typo.json: .*did you mean "pop"/],
  [() => ['--config', path('none.json'), popped], /cannot read .*none.json/],
  [() => [write('empty.jsonl', '{"type":"hello"}\n')], /no frames/],
  [() => [popped, '--html', popped], /would replace/],
  [() => [popped, '--html', path('a'), '--junit', path('a')], /same file/],
  [() => [popped, '--junit', `${popped}/a.xml`], /cannot write/],
])('bad usage %# exits with 2 and names the cause', async (args, message) => {
  const { code, stderr } = await camscope('check', ...args());
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
  expect(readFileSync(popped, 'utf8')).toBe(POP);
});

test('a zone is judged from when its budget is declared, in a recording as in a log', async () => {
  const frames = Array.from({ length: 600 }, (_, i) => ({
    type: 'frame',
    time: i / 60,
    cameras: [{ name: 'main', position: [0, 2, 6] }],
    zones: [{ name: 'camera', duration: i > 310 && i < 340 ? 3 : 0.1 }],
  }));
  const lines = frames.toSpliced(305, 0, { type: 'zone', name: 'camera', budgetMs: 1, time: 304 / 60 });
  const log = write('budget.jsonl', lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  await camscope('export', log, '--out', path('budget.mcap'));
  const [ofLog, ofRecording] = await Promise.all(
    [log, path('budget.mcap')].map(
      async (file) => JSON.parse((await camscope('check', file, '--json')).stdout).findings,
    ),
  );
  expect(ofLog).toMatchObject([{ rule: 'over-budget' }]);
  expect(ofRecording).toEqual(ofLog);
});

test('a recording that is long enough to be decoded in a thread gets the verdict that its log gets', async () => {
  const noise = (i: number) => Object.fromEntries(range(400).map((n) => [`v${n}`, 1e6 * Math.sin(i * i + n * n * i)]));
  const frames = range(3000).map((i) =>
    frameAt(i / 60, { cameras: [{ name: 'main', position: [i / 60, i < 2990 ? 2 : 9, 6] }], values: noise(i) }),
  );
  const bytes = await recordingOf([HELLO, ...frames]);
  expect(bytes.length).toBeGreaterThan(2 ** 23);
  const log = frames.map(({ values: _, ...frame }) => `${JSON.stringify(frame)}\n`).join('');
  const damaged = bytes.map((byte, i) => (i === 2 ** 22 ? byte ^ 0xff : byte));
  const [ofLog, whole, partial] = await Promise.all(
    [write('long.jsonl', log), write('long.mcap', bytes), write('damaged.mcap', damaged)].map(async (file) =>
      JSON.parse((await camscope('check', file, '--json')).stdout),
    ),
  );
  expect(ofLog.findings).toMatchObject([{ rule: 'pop' }]);
  expect([whole.findings, whole.summary.frames, whole.incomplete]).toEqual([ofLog.findings, 3000, []]);
  expect([partial.findings, partial.incomplete.length]).toEqual([ofLog.findings, 1]);
});
