import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Camscope, camscope } from '../../support/command';
import { frameAt, jsonGame, range, read, testFolder, testGame, testHub, testSocket } from '../../support/hub';
import { stockRead } from '../../support/recordings';

const FRAMES = range(100).map((i) => frameAt(i / 60));

async function record(out: string, ...flags: string[]) {
  const command = new Camscope(['record', '--port', '0', '--out', out, ...flags]);
  onTestFinished(() => void command.child.kill('SIGKILL'));
  return { command, agentUrl: await command.printed('Listening') };
}

test('Ctrl-C completes a file for each run', async () => {
  const folder = testFolder();
  const hub = await record(join(folder, 'run.mcap'));
  await (await jsonGame(hub, ...FRAMES)).sync();
  await (await jsonGame(hub, frameAt(7))).sync();
  expect(await hub.command.stop()).toBe(0);
  expect((await stockRead(join(folder, 'run.mcap'))).frames).toEqual(FRAMES);
  expect((await stockRead(join(folder, 'run-2.mcap'))).frames).toEqual([frameAt(7)]);
  expect(hub.command.stderr).toContain('Recorded 100 frames');
});

test('--once ends when the game leaves, in the format of the extension', async () => {
  const folder = testFolder();
  const hub = await record(join(folder, 'run.jsonl'), '--once');
  const scope = testGame(hub);
  for (const _ of range(500)) scope.frame(0.02, () => {});
  await scope.close(100_000);
  expect(await hub.command.exited).toBe(0);
  expect(readdirSync(folder)).toEqual(['run.jsonl']);
  expect((await read(join(folder, 'run.jsonl'))).frames).toHaveLength(500);
});

test('--once goes on when a game replaces its own socket', async () => {
  const out = join(testFolder(), 'run.mcap');
  const hub = await record(out, '--once');
  await (await jsonGame(hub, { type: 'hello', run: 'r' }, frameAt(1))).sync();
  const again = await jsonGame(hub, { type: 'hello', run: 'r' });
  await again.sync();
  again.send(frameAt(2));
  again.socket.close();
  expect(await hub.command.exited).toBe(0);
  expect((await stockRead(out)).frames).toEqual([frameAt(1), frameAt(2)]);
});

test('frames reach the disk unasked, and after kill -9 the file opens and says that it was cut off', async () => {
  const out = join(testFolder(), 'run.mcap');
  const hub = await record(out);
  await jsonGame(hub, ...FRAMES);
  await expect.poll(async () => (await read(out)).frames.length).toBe(100);
  await hub.command.stop('SIGKILL');
  const { code, stdout, stderr } = await camscope('info', out, '--json');
  expect([code, JSON.parse(stdout), stderr]).toMatchObject([
    0,
    { frames: 100, truncated: true },
    expect.stringMatching(/cut off/),
  ]);
});

test.runIf(existsSync('/dev/full'))('a full disk is exit 2', async () => {
  const hub = await record('/dev/full', '--once');
  (await jsonGame(hub, ...FRAMES)).socket.close();
  expect([await hub.command.exited, hub.command.stderr]).toEqual([2, expect.stringMatching(/no space left/)]);
});

test('bad usage is exit 2, with the cause and no stack trace', async () => {
  const folder = testFolder();
  const out = ['record', '--out', join(folder, 'a.mcap')];
  const app = ['--browser', '--no-open', '--port', '0', '--data-dir', folder];
  const cases: [string[], RegExp][] = [
    [['record', '--port', '0'], /--out/],
    [['record', '--port', '0', '--out', join(folder, 'no', 'a.mcap')], /cannot write.*no such file/],
    [[...out, '--port', '70000'], /0 to 65535/],
    [[...out, '--port', `${(await testHub()).port}`], /in use.*--port/],
    [[...out, '--port', '0', '--allow-origin', '*'], /must look like/],
    [[...app, join(folder, 'missing.mcap')], /missing.mcap: no such file/],
    [[...app, testFolder()], /a folder with no file/],
    [[...app, 'chek', 'run.mcap'], /"chek" is not a command .*check/],
    [['--config', 'strict.json', 'check', 'run.mcap'], /"check" go after it, and --config is before/],
  ];
  for (const [args, cause] of cases) {
    const { code, stderr } = await camscope(...args);
    expect([code, stderr, /\n\s+at /.test(stderr)]).toEqual([2, expect.stringMatching(cause), false]);
  }
});

test.each(['run.mcap', 'run.jsonl'])(
  'with no game it is exit 1, and earlier files at %s are moved aside',
  async (name) => {
    const folder = testFolder();
    for (const week of ['one', 'two']) {
      writeFileSync(join(folder, name), week);
      expect(await (await record(join(folder, name), '--once')).command.stop()).toBe(1);
    }
    const left = readdirSync(folder);
    expect(left).toEqual([0, 1].map(() => expect.stringMatching(/^run\.earlier-[\d-]+\.(mcap|jsonl)$/)));
    expect(left.map((each) => readFileSync(join(folder, each), 'utf8')).sort()).toEqual(['one', 'two']);
  },
);

test('a recorder that cannot have the port leaves the file of the one that has it', async () => {
  const out = join(testFolder(), 'run.mcap');
  const hub = await record(out);
  await (await jsonGame(hub, ...FRAMES)).sync();
  expect((await camscope('record', '--port', new URL(hub.agentUrl).port, '--out', out)).code).toBe(2);
  await hub.command.stop();
  expect((await read(out)).frames).toEqual(FRAMES);
});

test('--once is exit 1 when its game is turned away midway, and so is a check of the run', async () => {
  const out = join(testFolder(), 'run.jsonl');
  const hub = await record(out, '--once');
  await jsonGame(hub, ...FRAMES, { type: 'hello', space: { handedness: 'left' } });
  expect(await hub.command.exited).toBe(1);
  const { code, stdout } = await camscope('check', out, '--json');
  expect([code, JSON.parse(stdout).incomplete]).toEqual([
    1,
    [{ why: expect.stringMatching(/turned the game away: this hello changes the space/), start: 99 / 60 }],
  ]);
});

test('a skipped frame costs no other, is told of, and fails the check of the run', async () => {
  const out = join(testFolder(), 'run.jsonl');
  const hub = await record(out, '--once');
  const game = await jsonGame(hub, ...FRAMES.with(50, { ...FRAMES[50], cameras: 7 }));
  await game.sync();
  game.socket.close();
  expect(await hub.command.exited).toBe(0);
  expect(hub.command.stderr).toMatch(/a frame was skipped \(cameras must be a list\)[\s\S]*Recorded 99 frames/);
  expect((await camscope('check', out)).code).toBe(1);
  expect((await camscope('check', out, '--allow-incomplete')).code).toBe(0);
});

test.each([
  ['its version', [], (hub) => jsonGame(hub, { type: 'hello', protocol: 99 })],
  ['its token', ['--token', 'secret'], (hub) => testSocket(hub.agentUrl.replace('secret', 'wrong'))],
])('--once ends with 1 when its only game is refused for %s', async (_, flags, connect) => {
  const folder = testFolder();
  const hub = await record(join(folder, 'run.mcap'), '--once', ...flags);
  await connect(hub);
  expect([await hub.command.exited, readdirSync(folder)]).toEqual([1, []]);
  expect(hub.command.stderr).toMatch(/was refused/);
});
