import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect } from '../../../agent/node';
import { openFile } from '../../../main/files/open';
import { craneShot } from '../../support/gltf';
import { drain, scratchFolder } from '../../support/sources';

const scratch = scratchFolder();
const TUM = '1 0 0 0 0 0 0 1\n';

test.each([
  ['a.txt', `# timestamp tx ty tz qx qy qz qw\n${TUM}`, 'TUM trajectory'],
  ['a.csv', TUM, 'TUM trajectory'],
  ['a.txt', 'TimeStamp\tPOS_X\tPOS_Y\tPOS_Z\n1\t2\t3\t4\n', 'TSV'],
  ['a.txt', 'time x y z\n1 2 3 4\n', 'CSV'],
  ['a.txt', '# time,x,y,z\n1,2,3,4\n', 'CSV'],
  ['a.txt', '2026\ntime,x,y,z\n1,2,3,4\n', 'CSV'],
  ['a.log', '\ufeff\n{"type":"frame","time":1}\n', 'camera log'],
])('%s is told by its content: %j', async (name, text, format) => {
  expect(await drain(openFile(scratch.write(name, text)))).toMatchObject({ format, frames: [{ time: 1 }] });
});

test('an upload goes by its real name', async () => {
  const { format, hello } = await drain(
    openFile(scratch.write('upload', await craneShot().glb()), { name: 'crane.glb' }),
  );
  expect([format, hello.name]).toEqual(['glTF', 'crane']);
  await expect(openFile(scratch.write('upload', ''), { name: 'mine.csv' })).rejects.toThrow(
    /^mine.csv: the file is empty/,
  );
});

test.each([
  ['a.csv', ' \n\n', /empty but for blank lines/],
  ['a.csv', Buffer.from('\ufefftime,x,y,z', 'utf16le'), /UTF-16 text: save it as UTF-8/],
  ['a.csv', 'PK\x03\x04\x14\0', /zip archive or a spreadsheet/],
  ['a.png', '\x89PNG\r\n\x1a\n\0\0', /not a format that Camscope reads/],
  ['a.glb', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer/],
  ['a.mcap', 'hello', /not an MCAP recording/],
  ['a.json', '{"traceEvents":[]}', /Chrome trace/],
  ['a.json', '[\n{"type":"frame"}]', /one object a line/],
  [
    'a.json',
    '{\n "camera_angle_x": 0.7,\n "frames": []\n}',
    /is JSON \(an object with "camera_angle_x", "frames"\), but neither/,
  ],
  ['a.json', '{"type":"FeatureCollection","features":[]}', /is JSON \(an object with "type", "features"\)/],
  ['a.json', '[1, 2, 3]', /is JSON \(an array of 3\)/],
  ['a.jsonl', '{"t":1}\n{"t":2}\n', /is JSON lines \(the first is an object with "t"\)/],
  ['a.jsonl', '{"type":"frame",\n', /line 1: .*JSON/],
  ['a.camscope', 'CAMSCOPE-FLIGHT\x02', /version 2, newer than 1/],
  ['a.camscope', 'CAMSCOPE-FLIGHT\x01', /ends before its first message/],
])('a foreign %s is refused with its cause: %#', async (name, content, message) => {
  await expect(drain(openFile(scratch.write(name, content)))).rejects.toThrow(message);
});

test('a missing file, a folder, an oversized file and a bad option are refused', async () => {
  await expect(openFile(scratch.path('gone.csv'))).rejects.toThrow('gone.csv: no such file or directory');
  await expect(openFile(scratch.folder)).rejects.toThrow('a folder');
  const huge = scratch.write('huge.csv', 'time,x,y,z\n');
  truncateSync(huge, 2 ** 31 + 1);
  await expect(openFile(huge)).rejects.toThrow('2 GiB');
  await expect(openFile(huge, { frameRate: '-1' })).rejects.toThrow('frameRate: expected a number above 0');
});

test('progress rises to 1, and a signal stops the reading', async () => {
  const path = scratch.write('long.txt', TUM.repeat(60_000));
  const seen: number[] = [];
  await drain(openFile(path, { onProgress: (fraction) => seen.push(fraction) }));
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual([...new Set([...seen, 1])].sort((a, b) => a - b));
  const stop = new AbortController();
  await expect(drain(openFile(path, { signal: stop.signal, onProgress: () => stop.abort() }))).rejects.toThrow(/abort/);
});

test("an agent's flight recording opens, also when it is cut off", async () => {
  // Nothing can listen on port 0, so the agent only records.
  const scope = connect({ name: 'flown', url: 'ws://127.0.0.1:0/agent' });
  const camera = scope.camera('follow');
  for (let i = 0; i < 100; i++) scope.frame(0.25, () => camera.pose({ x: i, y: 2, z: 3 }, { x: 0, y: 0, z: 0, w: 1 }));
  const bytes = scope.flightRecording();
  await scope.close(0);
  const whole = await drain(openFile(scratch.write('bug.camscope', bytes)));
  expect(whole).toMatchObject({ format: 'flight recording', truncated: false, hello: { name: 'flown' } });
  expect(whole.frames.map(({ time, cameras }) => [time, cameras?.[0].position[0]])).toEqual(
    Array.from({ length: 100 }, (_, i) => [(i + 1) / 4, i]),
  );
  const cut = await drain(openFile(scratch.write('cut.camscope', bytes.subarray(0, -1))));
  expect(cut.truncated).toBe(true);
  expect(cut.frames).toEqual(whole.frames.slice(0, cut.frames.length));
});
