import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { camscope } from '../../support/command';
import { logText } from '../../support/faulty-logs';
import { levelOf, Play } from '../../support/playtests';
import { scratchFolder } from '../../support/sources';

const { write, path } = scratchFolder();
for (const folder of ['week/tuesday', 'week/.git', 'empty']) mkdirSync(path(folder), { recursive: true });
const save = (name: string, play: Play) => write(`week/${name}`, logText(play.messages));
const keep = (seed: number) => new Play('keep <1>', levelOf(seed)).to(20, 8);
const shake = (frame: number) => (frame % 2 ? 0.05 : -0.05);

save('run-2.jsonl', keep(1).pops(1, 2).wait(3).go([10, 0, 0], 20, shake));
save('run-10.jsonl', keep(1).pops(1, 2));
save('tuesday/cellar.jsonl', keep(2).pops(1, 2));
save('tuesday/racer.jsonl', new Play('racer').pops(2, 2));
save('.git/hidden.jsonl', keep(1));
write('week/run-3.mcap', 'not a recording');
write('week/notes.txt', 'Ask about the cellar.');

test('a folder is searched for runs, which are ranked and kept apart in the same way by any number of threads', async () => {
  const [one, many] = await Promise.all(
    ['1', '3'].map((n) => camscope('check', path('week'), '--json', '--threads', n)),
  );
  expect([many.code, many.stdout, many.stderr]).toEqual([
    2,
    one.stdout,
    expect.stringMatching(/^camscope: .*run-3\.mcap: not an MCAP.*\n$/),
  ]);
  const report = JSON.parse(many.stdout);
  expect(many.stdout).toBe(`${JSON.stringify(report, null, 2)}\n`);
  expect(report.runs.map(({ file }) => file)).toEqual(['run-2.jsonl', 'run-10.jsonl', 'cellar.jsonl', 'racer.jsonl']);
  expect(report.unreadable).toMatchObject([{ file: 'run-3.mcap' }]);
  expect(report.problems).toMatchObject([
    { game: 'keep <1>', rule: 'pop', runs: 3, seconds: 3 },
    { game: 'keep <1>', rule: 'jitter', runs: 1, seconds: 20 },
    { game: 'racer', rule: 'pop', runs: 1, seconds: 2, findings: ['racer.jsonl#pop-1', 'racer.jsonl#pop-2'] },
  ]);
  expect(report.levels).toMatchObject([
    { name: 'keep <1>, level 1', files: ['run-2.jsonl', 'run-10.jsonl'], problems: [{ runs: 2 }, { runs: 1 }] },
    { name: 'keep <1>, level 2', hotSpots: [{ position: [20, 2, 0], faults: 1, findings: ['cellar.jsonl#pop-1'] }] },
    { name: 'racer', game: 'racer' },
  ]);
});

test('the text and the HTML have each game by itself, and a map for each level', async () => {
  const { stdout } = await camscope('check', path('week'), '--html', path('week.html'));
  expect(stdout).toMatch(/^== keep <1>: 3 files ==\n[\s\S]*in 3 of 3 files · touches 3 s[\s\S]*== racer: 1 file ==/);
  expect(stdout).toMatch(
    /Hot spots \(racer: .*\n {2}1\. Near \(0, 2, 0\): .*\n +At least [\d.]+ a second: 2 faults in 4\.\d+ s, from 1 run\n/,
  );
  const html = readFileSync(path('week.html'), 'utf8');
  expect(html.match(/<svg class="map"/g)).toHaveLength(3);
  expect(html.match(/<article/g)).toHaveLength(6);
  expect(html).toMatch(/<path class="walls" d="(M[^"M]*){32}/);
  expect(html).not.toMatch(/NaN|undefined|<1>/);
});

test('a folder with no runs is refused, and does not pass', async () => {
  expect(await camscope('check', path('empty'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a folder with no file'),
  });
});
