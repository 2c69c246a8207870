import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { register as registerExport } from '../../../main/cli/export';
import { register as registerInfo } from '../../../main/cli/info';
import { scratchFolder } from '../../support/sources';

const scratch = scratchFolder();

async function camscope(...words: string[]) {
  const printed = { stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  const program = new Command().exitOverride();
  registerInfo(program);
  registerExport(program);
  try {
    await program.parseAsync(words, { from: 'user' });
    return printed;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

const log = scratch.write(
  'run.jsonl',
  [
    '{"type":"hello","name":"red\\u001b[31m"}',
    '{"type":"frame","time":10,"dropped":2,"cameras":[{"name":"a","position":[1,0,0]}],"values":{"speed":1}}',
    '{"type":"frame","time":11,"dropped":3,"cameras":[{"name":"b","position":[2,0,0]}]}',
    '{"type":"mark","time":11,"text":"pop"}',
    '{"type":"frame","time":12.5}',
    '{"type":"fra',
  ].join('\n'),
);

test('info prints JSON to standard output, and warnings to standard error', async () => {
  const { stdout, stderr } = await camscope('info', log, '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    ...{ frames: 3, duration: 2.5, cameras: ['a', 'b'], dropped: 5, truncated: true },
    ...{ version: 1, format: 'camera log', start: 10, values: ['speed'], marks: [{ time: 11, text: 'pop' }] },
  });
  expect(stderr).toMatch(/warning: the file is cut off in line 6/);
});

test('the readable form keeps a name from steering the terminal', async () => {
  const { stdout } = await camscope('info', log);
  expect(stdout).toContain('Name      red\\x1b[31m\n');
  expect(stdout).toContain('Duration  2.5 s, from 10 s to 12.5 s\n');
});

test('an assumption is printed with its flag, until the flag settles it', async () => {
  const table = scratch.write('a.csv', 'time,x,y,z\n0,0,0,0\n20,0,0,0\n');
  expect((await camscope('info', table)).stderr).toMatch(/assumed --preset threejs.*\n.*assumed --time-unit ms/);
  const { stdout, stderr } = await camscope('info', table, '--json', '--preset', 'Unity', '--time-unit', 's');
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ duration: 20, space: { handedness: 'left' } }, '']);
  await expect(camscope('info', table, '--preset', 'quake')).rejects.toThrow('Choose from threejs, unity');
});

test('export takes a range in game seconds', async () => {
  const out = scratch.path('part.csv');
  expect((await camscope('export', log, '--out', out, '--from', '10.5', '--to', '11')).stdout).toContain(
    'Wrote 1 frame to',
  );
  expect(readFileSync(out, 'utf8')).toBe('time,x,y,z,qx,qy,qz,qw,fov\n11,2,0,0,,,,,\n');
  await expect(camscope('export', log, '--out', out, '--from', 'soon')).rejects.toThrow('number of seconds');
});

test('export never replaces its input', async () => {
  await expect(camscope('export', log, '--out', `${scratch.folder}/./run.jsonl`, '--to', '10')).rejects.toThrow(
    'would replace',
  );
});
