import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../../core/analysis/catalogue';
import { MOST_ILLUSTRATED } from '../../../core/report/moments';
import { camscope } from '../../support/command';
import { glidingFrames, logText, wallAt } from '../../support/faulty-logs';
import { range } from '../../support/hub';
import { scratchFolder } from '../../support/sources';

const { write, path } = scratchFolder();
const every2s = (count: number) => range(count).map((i) => 120 * (i + 1));
const popping = (name: string, count: number, ...more: object[]) =>
  write(name, logText([...more, ...glidingFrames(120 * (count + 1), every2s(count))]));
const five = popping('five.jsonl', 5, wallAt('hedge', 0.51));
const two = popping('two.jsonl', 2);
const clean = popping('clean.jsonl', 0);
const lastLine = (text: string) => text.trimEnd().split('\n').at(-1);
const json = async (...args: string[]) => JSON.parse((await camscope('check', ...args, '--json')).stdout);

test('the text tells a problem once, with three of its moments and the times of the rest', async () => {
  const { stdout } = await camscope('check', five);
  const [worst, next] = stdout.split('\n\n');
  expect(worst).toMatch(/^warning {2}.*: 5 times\n {2}Rule: +pop · main\n/);
  expect(worst.match(/Popped/g)).toHaveLength(3);
  expect(worst).toMatch(/And: +2 more, at [\d.]+, [\d.]+ s$/);
  expect(next).toMatch(/: once\n {2}Rule: +clipping/);
  expect(lastLine(stdout)).toMatch(/^Failed: 1 clipping, 5 pop\./);
});

test('notes and accepted problems get a line each, and a moment that is accepted is not among the worst', async () => {
  const check = (config: object) => camscope('check', five, '--config', write('config.json', JSON.stringify(config)));
  const quiet = await check({ rules: { clipping: 'info' }, accept: [{ rule: 'pop' }] });
  expect(quiet.code).toBe(0);
  expect(quiet.stdout).toMatch(
    /^Notes, which do not count:\n.*: once, at .*\(clipping · main\)\n\nAccepted in the config:\n.*: 5 times, at .*\n\n/,
  );
  const partly = await check({ accept: [{ rule: 'pop', near: [3, 2, 0], within: 1.5 }] });
  expect(partly.stdout).toMatch(/^warning {2}.*: 4 times\n[\s\S]*And: +1 more, at .*\n +1 accepted\n/);
  expect(partly.stdout).not.toContain('1.98');
});

test('every report gives the reason for which a problem is accepted', async () => {
  const config = write(
    'why.json',
    JSON.stringify({ accept: [{ rule: 'pop' }, { rule: 'pop', why: 'A <door> opens.' }] }),
  );
  const { stdout } = await camscope(
    'check',
    two,
    '--config',
    config,
    '--html',
    path('w.html'),
    '--junit',
    path('w.xml'),
  );
  expect(stdout).toMatch(/Accepted in the config:\n.*\n +Meant: A <door> opens\.\n/);
  for (const name of ['w.html', 'w.xml'])
    expect(readFileSync(path(name), 'utf8')).toContain('Meant: A &#60;door&#62; opens.');
  expect((await json(two, '--config', config)).problems).toMatchObject([{ accepted: true, why: 'A <door> opens.' }]);
});

test('several files give one list of problems, and each its own report', async () => {
  const [all, ...each] = await Promise.all([json(five, clean, two), json(five), json(clean), json(two)]);
  expect([all.version, all.passed, all.runs]).toEqual([1, false, each]);
  expect(all.problems).toMatchObject([
    { id: each[2].problems[0].id, rule: 'pop', count: 7, runs: 2 },
    { rule: 'clipping', count: 1, runs: 1 },
  ]);
  const ids = each.flatMap(({ file, findings }) => findings.map(({ id }) => `${file}#${id}`));
  expect(all.problems.flatMap(({ findings }) => findings).sort()).toEqual(ids.sort());
});

test('files of one name are told apart, and each has the whole budget', async () => {
  mkdirSync(path('night'));
  const files = [two, popping('night/two.jsonl', 2), two];
  const config = write('budget.json', '{ "rules": { "pop": { "budget": 2 } } }');
  const { runs, problems } = await json(...files);
  expect([new Set(runs.map(({ file }) => file)).size, new Set(problems[0].findings).size]).toEqual([3, 6]);
  const { code, stdout } = await camscope('check', ...files, '--config', config);
  expect([code, lastLine(stdout)]).toEqual([0, expect.stringMatching(/^Passed \d+ rules\. 3 of 3 files passed\.$/)]);
});

test('a file that cannot be read is named in every report, stops no other, and gives 2', async () => {
  const files = [five, path('gone.mcap'), write('empty.jsonl', '{"type":"hello"}\n'), two];
  const { code, stdout, stderr } = await camscope(
    'check',
    ...files,
    '--junit',
    path('a.xml'),
    '--html',
    path('a.html'),
  );
  const [xml, html] = ['a.xml', 'a.html'].map((name) => readFileSync(path(name), 'utf8'));
  expect([code, lastLine(stdout)]).toEqual([2, 'Failed: 1 clipping, 7 pop. 0 of 4 files passed. 2 could not be read.']);
  for (const text of [stdout, stderr, xml, html]) expect(text).toMatch(/gone\.mcap[\s\S]*empty\.jsonl[\s\S]*no frames/);
  expect(stdout).toContain('pop · main · in 2 of 4 files');
  expect(xml).toContain(`tests="${2 * RULE_NAMES.length + 2}" failures="3" errors="2"`);
  const captures = (pattern: RegExp) => [...html.matchAll(pattern)].map(([, name]) => name).sort();
  expect(new Set(captures(/ id="(file-.*?)"/g)).size).toBe(8);
  expect([...new Set(captures(/href="#(.*?)"/g))]).toEqual(captures(/ id="(.*?)"/g));
  expect(await json(clean, path('gone.mcap'))).toMatchObject({
    passed: false,
    runs: [{ passed: true }],
    unreadable: [{ file: 'gone.mcap', why: expect.stringContaining('no such file') }],
  });
  expect((await camscope('check', path('gone.mcap'), path('lost.mcap'), '--html', path('a.html'))).stdout).toContain(
    '2 could not be read',
  );
});

test('a problem with more moments than there are pictures leaves some for a later one', async () => {
  const count = MOST_ILLUSTRATED + 10;
  await camscope('check', popping('many.jsonl', count, wallAt('last', 4 * count + 1.01)), '--html', path('many.html'));
  const sections = readFileSync(path('many.html'), 'utf8').match(/<details class="warning[\s\S]*?<\/details>/g);
  const tallies = sections.map((section) => [/<article/g, /<li id=/g].map((tag) => section.match(tag)?.length ?? 0));
  expect(tallies).toEqual([
    [MOST_ILLUSTRATED - 1, 11],
    [1, 0],
  ]);
});
