import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openFile } from '../../../main/files/open';
import { SAVE_FORMATS, type SaveOptions, saveSource } from '../../../main/files/save';
import { withSuffix } from '../../../main/files/set-aside';
import { InputError } from '../../../protocol/errors';
import type { Frame } from '../../../protocol/frame';
import type { LogMessage } from '../../../protocol/messages';
import { anyNumber, anyRun, anyText } from '../../support/any-run';
import { TRIANGLE } from '../../support/gltf';
import { drain, HELLO, scratchFolder, sourceOf } from '../../support/sources';

const scratch = scratchFolder();

async function save(messages: LogMessage[], name: string, options?: SaveOptions) {
  const path = scratch.path(name);
  const saved = await saveSource(sourceOf(messages), path, options);
  return { ...saved, path, bytes: readFileSync(path), text: readFileSync(path, 'utf8') };
}

const NOTES: LogMessage[] = [
  { type: 'mesh', name: 'wall', positions: TRIANGLE, indices: [0, 1, 2], material: 'stone', blocksSight: false },
  { type: 'bounds', min: [0, 0, 0], max: [1, 2, 3] },
  { type: 'path', name: 'rail', points: [[0, 0, 0.1]], closed: true },
  { type: 'value', name: 'speed', unit: 'm/s' },
  { type: 'zone', name: 'camera', budgetMs: 0.3 },
  { type: 'hint', name: 'cave', overrides: { distance: 2 } },
  { type: 'tunable', path: 'distance', value: 0.1, max: Number.POSITIVE_INFINITY },
  { type: 'command', name: 'teleport', takes: 'point' },
  { type: 'warning', text: 'odd' },
  { type: 'tuned', time: 0, path: 'distance', id: 1, value: 0.2 },
  { type: 'mark', time: 0, id: 'a', text: 'that felt wrong' },
];

const byType = (a, b) => a.type.localeCompare(b.type);

test('recording → log → recording loses nothing, and positions and times never change', async () => {
  const property = fc.asyncProperty(anyRun, async (frames) => {
    const first = await save([{ ...HELLO, run: 'r', simulated: true }, ...NOTES, ...frames], 'first.mcap');
    await saveSource(await openFile(first.path), scratch.path('middle.jsonl'));
    await saveSource(await openFile(scratch.path('middle.jsonl')), scratch.path('last.mcap'));
    const [before, after] = [await drain(openFile(first.path)), await drain(openFile(scratch.path('last.mcap')))];
    expect(after.messages).toEqual(before.messages);
    expect(
      after.messages
        .filter(({ type }) => type !== 'frame')
        .slice(1)
        .sort(byType),
    ).toEqual(NOTES.toSorted(byType));
    const poses = (run: Frame[]) =>
      run.map(({ time, cameras = [] }) => [time, cameras.map(({ position }) => position)]);
    expect(poses(after.frames)).toEqual(poses(frames));
  });
  await fc.assert(property, { numRuns: 40 });
});

describe('CSV', () => {
  const frames: Frame[] = [
    {
      type: 'frame',
      time: 1700000000.1,
      cameras: [{ name: 'a', position: [4e6 + 0.1, -2, NaN], rotation: [0, 0.6, 0, 0.8], fov: 60 }],
    },
    { type: 'frame', time: 1700000005, values: { '=cmd': '@sum', 'a,"b"': -1, v: [1, 2], x: true } },
  ];

  test('has the standard header, a column for values that come late, and no formulas', async () => {
    expect((await save([HELLO, ...frames], 'a.csv')).text.split('\n')).toEqual([
      `time,x,y,z,qx,qy,qz,qw,fov,'=cmd,"a,""b""",v.x,v.y,x (value)`,
      '1700000000.1,4000000.1,-2,NaN,0,0.6,0,0.8,60,,,,,',
      "1700000005,,,,,,,,,'@sum,-1,1,2,true",
      '',
    ]);
  });

  test('reads back', async () => {
    const back = await drain(openFile((await save([HELLO, ...frames], 'a.csv')).path));
    expect(back.frames).toEqual([
      { ...frames[0], cameras: [{ ...frames[0].cameras?.[0], name: 'camera' }] },
      { ...frames[1], values: { '=cmd': '@sum', 'a,"b"': -1, 'v.x': 1, 'v.y': 2, 'x (value)': true } },
    ]);
  });

  test('follows the active camera, or the one that is picked', async () => {
    const both = (time: number): Frame => ({
      type: 'frame',
      time,
      cameras: [
        { name: 'a', position: [1, 0, 0] },
        { name: 'b', position: [2, 0, 0], active: time > 0, cut: time > 0 },
      ],
    });
    const run = [HELLO, both(0), both(1)];
    const active = await save(run, 'a.csv', { namesFlags: true });
    expect(active.text).toBe('time,x,y,z,qx,qy,qz,qw,fov,camera,cut\n0,1,0,0,,,,,,a,\n1,2,0,0,,,,,,b,true\n');
    expect(active.warnings).toEqual([expect.stringContaining('--camera')]);
    expect((await save(run, 'a.csv', { camera: 'a' })).text).toBe(
      'time,x,y,z,qx,qy,qz,qw,fov\n0,1,0,0,,,,,\n1,1,0,0,,,,,\n',
    );
    await expect(save(run, 'a.csv', { camera: 'c' })).rejects.toThrow('the file has a, b');
  });

  test('a value name for each entity gets a column each, up to what a spreadsheet can open', async () => {
    const run = (count: number, value: unknown) => [
      HELLO,
      ...Array.from({ length: count }, (_, time) => ({ type: 'frame', time, values: { [`entity ${time}`]: value } })),
    ];
    const rows = (await save(run(2000, 7), 'a.csv')).text.split('\n').map((line) => line.split(','));
    expect(rows.slice(0, -1).every(({ length }) => length === rows[0].length)).toBe(true);
    expect([rows[0].indexOf('entity 1234'), rows[1235].filter(Boolean)]).toEqual([
      rows[1235].indexOf('7'),
      ['1234', '7'],
    ]);
    await expect(save(run(6000, [1, 2, 3]), 'a.csv')).rejects.toThrow('limit of 16,384 columns');
  });
});

describe('Chrome trace', () => {
  const eventsOf = async (messages: LogMessage[]) =>
    JSON.parse((await save([HELLO, ...messages], 'a.trace.json')).text).traceEvents;

  test('zones, values, events and marks are at their times, in microseconds', async () => {
    const zones = [
      { name: 'inner', start: 0.5, duration: 1, depth: 1 },
      { name: 'outer', start: 0.25, duration: 2, depth: 0 },
    ];
    const events = await eventsOf([
      { type: 'frame', time: 2, zones, values: { speed: 3, bad: NaN, mode: 'aim' }, events: [{ name: 'hit' }] },
      { type: 'mark', time: 1, id: 'a', text: 'gone' },
      { type: 'mark', time: 1, id: 'a', removed: true },
      { type: 'mark', time: 2.5, text: 'kept' },
    ]);
    expect(events.filter(({ ph }: { ph: string }) => ph !== 'M')).toMatchObject([
      { ph: 'X', name: 'frame', ts: 2e6, dur: 2250 },
      { ph: 'X', name: 'outer', ts: 2_000_250, dur: 2000 },
      { ph: 'X', name: 'inner', ts: 2_000_500, dur: 1000 },
      { ph: 'C', name: 'speed', ts: 2e6, args: { value: 3 } },
      { ph: 'i', name: 'mode: aim', ts: 2e6 },
      { ph: 'i', name: 'hit', ts: 2e6 },
      { ph: 'i', name: 'kept', ts: 2.5e6, s: 'g' },
    ]);
  });

  test('slices always nest, and every event is well formed', async () => {
    const ms = fc.oneof(fc.double({ min: 0, max: 900, noNaN: true }), anyNumber);
    const zone = fc.record({ name: anyText, start: ms, duration: ms, depth: fc.nat(3) }, { requiredKeys: ['name'] });
    const property = fc.asyncProperty(anyRun, fc.array(zone), async (frames, zones) => {
      const events = await eventsOf(frames.map((frame) => ({ ...frame, zones })));
      for (const { name, ts, pid, tid } of events)
        expect([typeof name, ts >= 0, pid, typeof tid]).toEqual(['string', true, 1, 'number']);
      const ends: number[] = [];
      for (const { ts, dur } of events.filter(({ ph }: { ph: string }) => ph === 'X')) {
        while (ends.length > 0 && ends[ends.length - 1] <= ts) ends.pop();
        expect(dur).toBeGreaterThanOrEqual(0);
        expect(ts + dur).toBeLessThanOrEqual(ends.at(-1) ?? Infinity);
        ends.push(ts + dur);
      }
    });
    await fc.assert(property, { numRuns: 60 });
  });
});

describe('a save that fails', () => {
  test.each(['mcap', 'jsonl', 'csv', 'glb', 'trace.json', 'foxglove.mcap'])(
    'leaves an existing .%s as it was, and nothing else',
    async (extension) => {
      const folder = scratch.path(extension);
      mkdirSync(folder);
      const path = scratch.write(`${extension}/old.${extension}`, 'old');
      async function* broken() {
        yield [HELLO, { type: 'frame' as const, time: 0 }];
        throw new InputError('broken');
      }
      await expect(saveSource({ ...sourceOf([]), messages: broken() }, path)).rejects.toThrow('broken');
      await expect(saveSource(sourceOf([HELLO]), path, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
      expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([[`old.${extension}`], 'old']);
    },
  );

  test('says why', async () => {
    await expect(save([HELLO], 'a.xlsx')).rejects.toThrow('must end in one of .mcap, .jsonl, .csv, .glb, .trace.json');
    await expect(save([HELLO], 'gone/a.csv')).rejects.toThrow(/cannot write .*a.csv: no such file or directory/);
  });
});

test.each(SAVE_FORMATS.split(', '))("a second run's file is numbered before the whole of %s", (ending) => {
  expect(withSuffix(`run${ending}`, '-2')).toBe(`run-2${ending}`);
});
