import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openFile } from '../../main/files/open';
import { drain, scratchFolder } from '../support/sources';

const { path } = scratchFolder();
const tour = (...flags) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'scripts/tour.ts', ...flags], { encoding: 'utf8' });

test('the tour script records a whole lap with its flags applied', async () => {
  const { status, stdout } = tour('--out', path('lap.mcap'), '--hz', '20', '--uneven', '--fault', 'fail-safe');
  expect(status).toBe(0);
  const { frames, hello } = await drain(openFile(path('lap.mcap')));
  expect(stdout).toContain(`Wrote ${frames.length.toLocaleString('en-US')} frames`);
  expect(hello).toMatchObject({ name: 'demo', simulated: true });
  expect(frames.length / frames.at(-1).time).toBeCloseTo(20, -1);
  expect(new Set(frames.map((frame) => frame.dt)).size).toBeGreaterThan(100);
  expect(frames.some((frame) => frame.events?.some((event) => event.name === 'fail-safe'))).toBe(true);
});

test.each([
  [['--fault', 'wobble'], /choices are none, invalid-transform/],
  [['--hz', '0'], /from 10 to 1000/],
  [['--out', path('missing/lap.mcap')], /cannot write/],
])('bad usage names its cause: %j', (flags, message) => {
  const { status, stderr } = tour('--out', path('unused.mcap'), ...flags);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
