import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { InputError } from '../../../protocol/errors';
import { Camscope, camscope } from '../../support/command';
import { frameAt, point, range, read, testGame } from '../../support/hub';
import { recordingOf, stockRead } from '../../support/recordings';
import { HELLO, scratchFolder } from '../../support/sources';

const { write, path } = scratchFolder();
/** The camera is away for the frames of one chunk, so that without them the run looks clean. */
const at = (i: number, away: boolean) =>
  frameAt(i / 10, { frame: i, cameras: [{ name: 'main', position: [i / 10, away ? 9 : 2, 6] }] });
const clean = [HELLO, ...range(120).map((i) => at(i, false))];
const whole = write('whole.mcap', await recordingOf(clean));
const popped = await recordingOf([HELLO, ...range(120).map((i) => at(i, i >= 40 && i < 50))]);
const { chunks } = await stockRead(popped);
const log = clean.map((message) => `${JSON.stringify(message)}\n`).join('');
const FILES = {
  'damaged.mcap': [popped.map((byte, i) => (i === chunks[2].end - 5 ? byte ^ 0xff : byte)), { start: 2.9, end: 6 }],
  'cut.mcap': [popped.subarray(0, chunks[2].start + 20), { start: 2.9 }],
  'cut.jsonl': [log.slice(0, -20), { start: 11.8 }],
};

test.each(Object.keys(FILES))(
  '%s fails check and diff, also after it is exported, unless that is allowed',
  async (name) => {
    const [content, span] = FILES[name];
    const files = [write(name, content), path(`${name}.mcap`), path(`${name}.mcap.jsonl`)];
    for (const i of [0, 1]) await camscope('export', files[i], '--out', files[i + 1]);
    for (const file of files) {
      const { code, stdout } = await camscope('check', file, '--json', '--junit', path('check.xml'));
      const { passed, incomplete, findings } = JSON.parse(stdout);
      expect([code, passed, findings, incomplete]).toEqual([1, false, [], [{ why: expect.any(String), ...span }]]);
      expect(readFileSync(path('check.xml'), 'utf8')).toMatch(/failures="1"[\s\S]*<failure type="incomplete"/);
    }
    const diff = await camscope('diff', whole, files[2]);
    expect([diff.code, diff.stdout]).toEqual([1, expect.stringContaining('B is incomplete')]);
    expect(diff.stdout).not.toContain('No regression');
    expect((await camscope('diff', files[0], whole)).code).toBe(1);
    expect((await camscope('diff', whole, files[0], '--allow-incomplete')).code).toBe(0);
    expect((await camscope('check', files[0], '--allow-incomplete')).code).toBe(0);
    expect((await camscope('export', files[1], '--out', path('run.csv'))).stderr).toContain('A .csv cannot say so');
  },
);

test('a recording whose hub is killed at any moment, and whose bytes are damaged, is whole or says that it is not', async () => {
  const FRAMES = 900;
  let count = 0;
  const wounds = fc.array(fc.tuple(fc.double({ min: 0, max: 0.9999, noNaN: true }), fc.integer({ min: 1, max: 255 })), {
    minLength: 1,
    maxLength: 3,
  });
  const moment = fc.record({ frames: fc.integer({ min: 1, max: 2 * FRAMES }), delayMs: fc.nat(30) });
  const property = fc.asyncProperty(
    fc.noBias(moment),
    fc.array(fc.noBias(wounds), { minLength: 20, maxLength: 20 }),
    async (kill, damages) => {
      const out = path(`killed-${count++}.mcap`);
      const hub = new Camscope(['record', '--port', '0', '--out', out]);
      onTestFinished(() => void hub.child.kill('SIGKILL'));
      const scope = testGame({ agentUrl: await hub.printed('Listening') }, { simulated: true });
      scope.mesh('floor', { positions: range(9) });
      for (const i of range(Math.min(kill.frames, FRAMES)))
        scope.frame(1 / 60, () => scope.camera('main').pose(point(i)));
      await (kill.frames >= FRAMES ? scope.close() : scope.flush());
      // The moment of the kill is the input here, and what is asserted holds for every moment.
      await new Promise((resolve) => setTimeout(resolve, kill.delayMs));
      await hub.stop('SIGKILL');
      await scope.close(0);
      const bytes = readFileSync(out);
      for (const damage of [[], ...damages]) {
        const copy = Uint8Array.from(bytes);
        for (const [where, bits] of damage) copy[Math.floor(where * copy.length)] ^= bits;
        const run = await read(write('wounded.mcap', copy)).catch((error) => error);
        if (run instanceof InputError && damage.length > 0) continue;
        for (const { frame, cameras } of run.frames) expect(cameras[0].position).toEqual([frame, 0, 0]);
        const isWhole = run.frames.length === FRAMES && run.messages.some(({ type }) => type === 'mesh');
        expect(isWhole || run.incomplete.length > 0).toBe(true);
      }
    },
  );
  await fc.assert(property, { numRuns: 12, endOnFailure: true });
});
