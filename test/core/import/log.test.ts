import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLines } from '../../../core/import/lines';
import { readLog } from '../../../core/import/log';
import { LIMITS } from '../../../protocol/limits';
import { drain, textFile } from '../../support/sources';

const frame = (time: number) => `{"type":"frame","time":${time},"cameras":[{"name":"é","position":[${time},2,3]}]}`;
const read = (text: string, options = {}) => drain(readLog(textFile('run.jsonl', text), options));

test('a log with no hello gets the default space, or that of a preset', async () => {
  expect((await read(frame(1))).hello).toMatchObject({ name: 'run', space: { up: 'y', forward: '-z' } });
  expect((await read(frame(1), { preset: 'unreal' })).hello.space).toMatchObject({ up: 'z', unitsPerMeter: 100 });
});

test('a hello outranks a preset, with a warning', async () => {
  const { hello, warnings } = await read(`{"type":"hello"}\n${frame(1)}`, { preset: 'unreal' });
  expect(hello.space.up).toBe('y');
  expect(warnings).toEqual([expect.stringContaining('declares its own axes')]);
});

test('a byte-order mark, CRLF, blank lines, repeated times and unknown types are read past', async () => {
  const lines = ['\ufeff{"type":"hello"}', '', frame(1), '{"type":"later"}', '{"type":"hello"}', frame(1), ''];
  const { messages, warnings, truncated } = await read(lines.join('\r\n'));
  expect(messages.map(({ type }) => type)).toEqual(['hello', 'frame', 'frame']);
  expect(warnings).toEqual(['skipped messages of the unknown type "later"']);
  expect(truncated).toBe(false);
});

test('NaN and infinity are read bare, quoted or as null, and left alone inside text', async () => {
  const values = '"a":NaN,"b":[-inf, Infinity,null],"c":"-Infinity","d":"\\",nan]"';
  const { frames } = await read(`{"type":"frame","time":0,"values":{${values}}}`);
  expect(frames[0].values).toEqual({ a: NaN, b: [-Infinity, Infinity, NaN], c: -Infinity, d: '",nan]' });
});

test('a log cut anywhere in its last line keeps the lines before', async () => {
  const last = frame(3);
  for (let length = 1; length <= last.length; length++) {
    const { frames, truncated } = await read(`${frame(1)}\n${frame(2)}\n${last.slice(0, length)}`);
    expect([frames.length, truncated]).toEqual(length < last.length ? [2, true] : [3, false]);
  }
});

test.each([
  [`${frame(1)}\n{"type":\n${frame(2)}\n`, /line 2: not valid JSON/],
  [`${frame(2)}\n\n${frame(1.9)}`, /line 3: time goes back from 2 to 1.9/],
  [`${frame(1)}\n{"type":"frame"}`, /line 2: time is missing/],
  ['{"type":"hello","protocol":2}', /line 1: .*upgrade Camscope/],
  [`${frame(1)}\n{"type":"hello","space":{"handedness":"left"}}`, /line 2: this hello changes the space/],
  ['{"type":"Feature"}', /not a camera log/],
  ['{"name":"a package"}', /line 1: expected an object with a "type"/],
])('bad input names its cause and line: %#', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a line past the limit is refused', async () => {
  await expect(read(`${frame(1)}\n${'x'.repeat(LIMITS.messageBytes + 1)}`)).rejects.toThrow(/line 2: .*16,777,216/);
});

test('lines are the same wherever a read ends', async () => {
  const property = fc.asyncProperty(fc.nat(12), fc.constantFrom('\n', '\r\n', '\r'), async (shift, end) => {
    const lines = ['x'.repeat(256 * 1024 - shift), 'é€', '', '😀'];
    const found = [];
    for await (const group of readLines(textFile('a', lines.join(end)))) found.push(...group.map(({ text }) => text));
    expect(found.slice(1)).toEqual(lines.slice(1));
    expect(found[0].length).toBe(lines[0].length);
  });
  await fc.assert(property, { numRuns: 60 });
});
