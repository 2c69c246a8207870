import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecording } from '../../../core/recording/read';
import { notingGaps } from '../../../core/source';
import { appendNote } from '../../../main/files/append-note';
import { loadCodecs } from '../../../main/files/codecs';
import { InputError } from '../../../protocol/errors';
import { frameAt, range } from '../../support/hub';
import { recordingOf, stockRead } from '../../support/recordings';
import { drain, HELLO, memoryFile, scratchFolder } from '../../support/sources';

const CHUNK_FRAMES = 30;
const FRAMES = range(4 * CHUNK_FRAMES).map((i) => frameAt(i / 7, { frame: i }));
const codecs = await loadCodecs();
const bytes = await recordingOf([HELLO, ...FRAMES]);
/** The first holds the hello, and each other `CHUNK_FRAMES` frames. */
const { chunks } = await stockRead(bytes);
const { write } = scratchFolder();
async function open(content: Uint8Array) {
  const source = await readRecording(memoryFile('run.mcap', content), codecs);
  return drain({ ...source, messages: notingGaps(source) });
}
const place = (min: number) => fc.noBias(fc.integer({ min, max: bytes.length - 1 }));
const framesBefore = (cut: number) =>
  FRAMES.slice(0, CHUNK_FRAMES * chunks.slice(1).filter(({ end }) => end <= cut).length);

test('a recording cut at any byte gives every whole chunk, and says only that it was cut off', async () => {
  await fc.assert(
    fc.asyncProperty(place(chunks[0].start), async (cut) => {
      const { hello, frames, truncated, warnings } = await open(bytes.subarray(0, cut));
      expect([hello, frames, truncated, warnings]).toEqual([
        HELLO,
        framesBefore(cut),
        true,
        [expect.stringMatching(/cut off/)],
      ]);
    }),
    { numRuns: 400 },
  );
});

test('a recording cut in its head is refused, or opens empty', async () => {
  for (const cut of range(chunks[0].start)) {
    const outcome = await open(bytes.subarray(0, cut)).catch((error) => error);
    if (!(outcome instanceof InputError)) expect(outcome).toMatchObject({ truncated: true, frames: [] });
  }
});

test('a bookmark can be added to a recording that was cut at any byte', async () => {
  const mark = { type: 'mark', time: 1 };
  await fc.assert(
    fc.asyncProperty(place(chunks[0].end), async (cut) => {
      const path = write('cut.mcap', bytes.subarray(0, cut));
      await appendNote(path, JSON.stringify(mark), codecs);
      const { messages, warnings } = await open(readFileSync(path));
      expect([messages, warnings]).toEqual([
        [HELLO, ...framesBefore(cut), mark, expect.objectContaining({ cutOff: true })],
        [expect.stringMatching(/cut off/)],
      ]);
    }),
    { numRuns: 150 },
  );
});

test('damage anywhere costs only the chunks that it is in, and what it costs is reported', async () => {
  await fc.assert(
    fc.asyncProperty(place(0), fc.uint8Array({ minLength: 1, maxLength: 12 }), async (at, noise) => {
      const copy = Uint8Array.from(bytes);
      copy.set(noise.subarray(0, bytes.length - at), at);
      const { hello, frames, warnings } = await open(copy);
      const present = new Set(frames.map(({ frame }) => frame));
      const spared = ({ start, end }) => at + noise.length <= start || at >= end;
      const kept = FRAMES.filter((_, i) => present.has(i) || spared(chunks[1 + Math.floor(i / CHUNK_FRAMES)]));
      const counted = kept.map((frame, i) => ({
        ...frame,
        dropped: frame.frame - (kept[i - 1]?.frame ?? -1) - 1 || undefined,
      }));
      expect([hello, frames]).toEqual([HELLO, counted]);
      if (frames.length < FRAMES.length) expect(warnings.join()).toMatch(/damaged at byte/);
    }),
    { numRuns: 400 },
  );
});

test('lost frames that had no numbers still leave a gap', async () => {
  const copy = await recordingOf([HELLO, ...FRAMES.map(({ time }) => frameAt(time))]);
  copy[(await stockRead(copy)).chunks[2].end - 5] ^= 0xff;
  expect((await open(copy)).frames.filter(({ dropped }) => dropped)).toEqual([frameAt(60 / 7, { dropped: 1 })]);
});

test('a newer or a foreign file is refused with the cause', async () => {
  const edited = (edit: (text: string) => string) => open(Buffer.from(edit(bytes.toString('latin1')), 'latin1'));
  await expect(
    edited((text) => text.replace('recording 1', 'recording 2').replace(/(version.{4})1/s, '$12')),
  ).rejects.toThrow(/version 2.*upgrade Camscope/);
  await expect(edited((text) => text.replaceAll('camscope', 'elsewise'))).rejects.toThrow(/not recorded by Camscope/);
});
