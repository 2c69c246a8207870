import draco from 'draco3dgltf';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCsv } from '../../../core/import/csv';
import { detectFormat } from '../../../core/import/detect';
import { readFlight } from '../../../core/import/flight';
import { readGltf } from '../../../core/import/gltf';
import { readLog } from '../../../core/import/log';
import type { InputFile, Source } from '../../../core/source';
import { InputError } from '../../../protocol/errors';
import { packFlight } from '../../../protocol/flight';
import { toJson } from '../../../protocol/json';
import { parseMessage } from '../../../protocol/parse';
import { craneShot } from '../../support/gltf';
import { drain, memoryFile } from '../../support/sources';

const utf8 = new TextEncoder();
const host = {
  loadDraco: () => draco.createDecoderModule(),
  openBeside: async (path: string) => {
    expect(path).not.toMatch(/^[/\\]|:|(^|[/\\])\.\.([/\\]|$)/);
    throw new InputError('no such file');
  },
};
const READERS: Record<string, (file: InputFile) => Source | Promise<Source>> = {
  log: readLog,
  table: readCsv,
  flight: readFlight,
  gltf: (file) => readGltf(file, host),
};

/** Any bytes give an `InputError`, or else a run whose every message is valid. */
async function expectSound(name: string, bytes: Uint8Array) {
  const file = memoryFile(name, bytes);
  const run = await detectFormat(file)
    .then((format) => drain(READERS[format](file)))
    .catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  if (!run) return;
  expect(run.messages.findLastIndex(({ type }) => type === 'hello')).toBe(0);
  expect(run.frames.every(({ time }, i) => time >= (run.frames[i - 1]?.time ?? time))).toBe(true);
  for (const message of run.messages.slice(0, 20)) parseMessage(toJson(message));
}

const LOG = [
  '{"type":"hello","space":{"up":"z","forward":"x"}}',
  '{"type":"mesh","positions":[0,0,0,1,0,0,0,1,0],"indices":[0,1,2]}',
  '{"type":"frame","time":1,"cameras":[{"name":"a","position":[1,2,3]}],"values":{"v":[1,2]}}',
  '{"type":"frame","time":2,"rays":[{"name":"r","from":[0,0,0],"to":[1,1,1]}]}',
];
/** A batch of one frame at time 3. */
const BATCH = Uint8Array.of(1, 8, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 8, 64);
const SEEDS: [string, () => Uint8Array | Promise<Uint8Array>, runs: number][] = [
  ['a.jsonl', () => utf8.encode(LOG.join('\n')), 500],
  [
    'a.csv',
    () => utf8.encode('time;camera;pos;yaw;fov;dt;note\n0,5;a;(1, 2, 3);10;60;1;"x;y"\n1,5;b;(4, 5, 6);20;61;1;z\n'),
    1000,
  ],
  ['a.txt', () => utf8.encode('# poses\n1.5 0 0 0 0 0 0 1\n2.5 1 2 3 0 0.6 0 0.8\n'), 500],
  ['a.camscope', () => packFlight([...LOG, BATCH]), 500],
  ['a.glb', () => craneShot().glb(), 300],
  ['draco.glb', () => craneShot().dracoGlb(), 60],
];

const scrap = fc.oneof(
  fc.uint8Array({ maxLength: 4 }),
  fc
    .constantFrom('"', '\n', ',', ';', '(', '-', '9', '1e999', 'NaN', '#', '__proto__', 'null')
    .map((text) => utf8.encode(text)),
  fc.constant(Uint8Array.of(255, 255, 255, 127)),
);
const fraction = fc.noBias(fc.nat(9999)).map((n) => n / 10_000);
const damage = fc.record({ where: fraction, how: fc.constantFrom('over', 'over', 'into', 'cut'), scrap });

test.each(SEEDS)('damage to %s is never a crash', async (name, make, numRuns) => {
  const seed = await make();
  expect(
    (await drain(READERS[await detectFormat(memoryFile(name, seed))](memoryFile(name, seed)))).frames.length,
  ).toBeGreaterThan(1);
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (damages) => {
    const bytes = [...seed];
    for (const { where, how, scrap } of damages) {
      bytes.splice(Math.floor(where * bytes.length), { over: scrap.length, into: 0, cut: bytes.length }[how], ...scrap);
    }
    await expectSound(name, Uint8Array.from(bytes));
  });
  await fc.assert(property, { numRuns });
});

test('no value anywhere in a glTF is a crash', async () => {
  const { json } = await craneShot().json();
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])])
      : [];
  const odd = fc.constantFrom<unknown>(
    0,
    1,
    2,
    7,
    -1,
    2 ** 31,
    1e308,
    5120,
    null,
    undefined,
    [],
    {},
    [0, 0],
    'MAT4',
    'rotation',
    '../a',
    '__proto__',
  );
  const edit = fc.tuple(fc.noBias(fc.constantFrom(...pathsIn(json))), odd);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
    const copy = structuredClone(json);
    for (const [path, value] of edits) {
      const parent = path.slice(0, -1).reduce((inside, key) => inside?.[key], copy);
      if (parent && typeof parent === 'object') parent[path[path.length - 1]] = structuredClone(value);
    }
    await expectSound('a.gltf', utf8.encode(JSON.stringify(copy)));
  });
  await fc.assert(property, { numRuns: 600 });
});

test.each(['"', ' ', '(1,', '1', ',', 'x=', '\\"', ' "', 'nan,'])(
  'a long run of %j does not hang a text reader',
  async (piece) => {
    const run = piece.repeat(100_000);
    await expectSound('a.csv', utf8.encode(`time,x,y,z,a\n1,2,3,4,${run}!\n`));
    await expectSound('a.csv', utf8.encode(`# ${run}!\ntime,x,y,z\n1,2,3,4\n`));
    await expectSound('a.txt', utf8.encode(`1 2 3 4 ${run}!\n`));
    await expectSound('a.jsonl', utf8.encode(`{"type":"frame","time":${run}!\n`));
  },
);
