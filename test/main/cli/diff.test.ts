import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { register } from '../../../main/cli/diff';
import { scratchFolder } from '../../support/sources';

const scratch = scratchFolder();

async function diff(...words: string[]) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  register(program);
  try {
    await program.parseAsync(['diff', ...words], { from: 'user' });
    return { text: write.mock.calls.map(([text]) => text).join(''), code: process.exitCode ?? 0 };
  } finally {
    write.mockRestore();
    process.exitCode = undefined;
  }
}

function log(name: string, xAt: (time: number) => number, start = 0) {
  const frames = Array.from({ length: 240 }, (_, i) => ({
    type: 'frame',
    time: start + i / 60,
    cameras: [{ name: 'main', position: [xAt(i / 60), 2, 6] }],
  }));
  return scratch.write(name, frames.map((frame) => `${JSON.stringify(frame)}\n`).join(''));
}

const smooth = log('smooth.jsonl', (time) => time, 100);
const pops = log('pops.jsonl', (time) => (time < 3 ? time : time + 2));

test('a new fault is a regression, and its mending is none', async () => {
  const { text, code } = await diff(smooth, pops);
  expect(code).toBe(1);
  expect(text).toMatch(/^ {2}pop +0 +1 {2}worse$/m);
  expect(text).toMatch(/and 2 m at 103\.\d\d s\.\nB is worse in: pop\.\n$/);
  expect(await diff(pops, smooth)).toEqual({ code: 0, text: expect.stringMatching(/better\n.*No regression\.\n$/s) });
});

test('--json has the same, and ranges and the config choose what counts', async () => {
  expect(JSON.parse((await diff(smooth, pops, '--json')).text)).toMatchObject({
    version: 1,
    regressed: true,
    rules: [{ name: 'pop', a: 0, b: 1, verdict: 'worse' }],
    b: { file: pops, truncated: false, summary: { frames: 240 }, findings: [{ rule: 'pop' }] },
  });
  expect((await diff(smooth, pops, '--range-a', '100:102', '--range-b', ':2')).code).toBe(0);
  const config = scratch.write('checks.json', '{"version":1,"rules":{"pop":"off"}}');
  expect((await diff(smooth, pops, '--config', config)).code).toBe(0);
});

test('bad input names its file or flag', async () => {
  const empty = scratch.write('empty.jsonl', '{"type":"hello"}\n');
  await expect(diff(smooth, empty)).rejects.toThrow(/empty\.jsonl: .*no frames/);
  await expect(diff(smooth, pops, '--range-b', '50:60')).rejects.toThrow(/pops\.jsonl: no frame is in the range/);
  await expect(diff(smooth, pops, '--range-a', '5:1')).rejects.toThrow('--range-a');
});
