import { readFileSync } from 'node:fs';
import * as schemas from '@foxglove/schemas/jsonschema';
import { McapIndexedReader, McapStreamReader } from '@mcap/core';
import Ajv from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESETS } from '../../../core/import/presets';
import { conjugate, fromAxisAngle, multiply, rotate } from '../../../core/math/quaternion';
import { add, subtract } from '../../../core/math/vector';
import { SpaceConverter } from '../../../core/space';
import { loadCodecs } from '../../../main/files/codecs';
import { openFile } from '../../../main/files/open';
import { saveSource } from '../../../main/files/save';
import type { LogMessage } from '../../../protocol/messages';
import { anyRun } from '../../support/any-run';
import { TRIANGLE } from '../../support/gltf';
import { SHOTS } from '../../support/round-trip';
import { HELLO, scratchFolder, sourceOf } from '../../support/sources';

const path = scratchFolder().path('run.foxglove.mcap');
const ajv = new Ajv();
const published = new Map(Object.values(schemas).map((schema) => [schema.title, schema]));
const close = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 5));
const listOf = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]);

/** Exports a run and reads it by its index, holding each message to the schema that Foxglove publishes. */
async function exported(run: LogMessage[]) {
  const { warnings } = await saveSource(sourceOf(run), path);
  const bytes = readFileSync(path);
  const { decompress } = await loadCodecs();
  const decompressHandlers = { zstd: (data, size) => decompress(data, Number(size)) };
  const reader = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(bytes.length),
      read: async (at, size) => bytes.subarray(Number(at), Number(at + size)),
    },
    decompressHandlers,
  });
  const textOf = (data: Uint8Array) => new TextDecoder().decode(data);
  for (const { name, encoding, data } of reader.schemasById.values())
    expect([encoding, JSON.parse(textOf(data))]).toEqual(['jsonschema', published.get(name)]);
  const posts = [];
  for await (const { channelId, logTime, data } of reader.readMessages()) {
    const { topic, schemaId, messageEncoding } = reader.channelsById.get(channelId);
    const message = JSON.parse(textOf(data));
    ajv.validate(published.get(reader.schemasById.get(schemaId).name), message);
    expect([topic, messageEncoding, ajv.errors]).toEqual([topic, 'json', null]);
    posts.push({ topic, time: Number(logTime) / 1e9, message });
  }
  const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
  stream.append(bytes);
  const times = [];
  for (let record = stream.nextRecord(); record; record = stream.nextRecord())
    if (record.type === 'Message') times.push(Number(record.logTime) / 1e9);
  expect(times).toEqual(posts.map(({ time }) => time));
  return {
    warnings,
    posts,
    on: (wanted: string) => posts.filter(({ topic }) => topic === wanted).map(({ message }) => message),
  };
}

/** What a viewer has after a seek: the last message of each topic, and no other. */
function seek(posts, seconds: number) {
  const last = new Map(posts.filter(({ time }) => time <= seconds).map(({ topic, message }) => [topic, message]));
  const transforms = [...last.values()].flatMap((message) => message.transforms ?? []);
  const poseOf = (frame: string) => {
    if (frame === 'world') return { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
    const { parent_frame_id, translation, rotation } = transforms.find(
      ({ child_frame_id }) => child_frame_id === frame,
    );
    const parent = poseOf(parent_frame_id);
    return {
      position: add(parent.position, rotate(parent.rotation, listOf(translation))),
      rotation: multiply(parent.rotation, listOf(rotation)),
    };
  };
  const entities = (prefix: string) =>
    [...last].flatMap(([topic, message]) => (topic.startsWith(prefix) ? message.entities : []));
  const vertices = entities('/level').map(({ id, frame_id, triangles }) => {
    const { position, rotation } = poseOf(frame_id);
    const inWorld = ({ pose, points }) =>
      points.map((point) => add(position, rotate(rotation, add(listOf(pose.position), listOf(point)))));
    return [id, triangles.flatMap(inWorld)];
  });
  return { last, poseOf, entities, level: Object.fromEntries(vertices) };
}

test('any run gives only messages that fit the published schemas, in order of time', async () => {
  const property = fc.asyncProperty(anyRun, async (frames) => {
    const moved = frames[0].transforms?.map(({ name }) => ({ type: 'mesh', name, positions: TRIANGLE })) ?? [];
    await exported([HELLO, ...moved, ...frames]);
  });
  await fc.assert(property, { numRuns: 40 });
});

test('after any seek, the active camera, the figures and the level are those of that frame', async () => {
  const { posts } = await exported(SHOTS);
  const at = (seconds: number) => {
    const { last, poseOf, entities, level } = seek(posts, seconds);
    return {
      camera: [last.get('/camera/name').value, poseOf('camera').position],
      figures: entities('/figures').map(({ frame_id }) => poseOf(frame_id) && frame_id),
      rays: entities('/rays').length,
      level: Object.fromEntries(Object.entries(level).map(([name, [first]]) => [name, first])),
    };
  };
  expect(at(1)).toEqual({
    camera: ['follow', [0, -1, 2]],
    figures: ['cameras/follow', 'targets/hero'],
    rays: 1,
    level: { floor: [0, 0, 0], door: [0, -30, 0], lift: [0, -50, 0] },
  });
  expect(at(2).level).toEqual({ floor: [0, 0, 0], door: [0, -30, 0], lift: [0, -50, 1], crate: [0, -60, 0] });
  expect(at(2.5)).toEqual({
    camera: ['crane', [-2.5, -20, 5]],
    figures: ['cameras/crane'],
    rays: 0,
    level: { floor: [0, 0, 0], door: [0, -40, 0], lift: [0, -50, 1] },
  });
  // The lift is told to be still at 2.5 s, so that it does not slide from 1.5 s on.
  const lift = posts.filter(({ topic }) => topic === '/tf/level');
  expect(lift.map(({ time, message }) => [time, message.transforms[0].translation.z])).toEqual([
    [1.5, 1],
    [2.5, 1],
    [3, 3],
  ]);
});

test.each(Object.keys(PRESETS))(
  'in the axes of %s, a vertex lands on the pixel where the game drew it',
  async (preset) => {
    const { space } = PRESETS[preset];
    const converter = new SpaceConverter(space);
    const [position, rotation] = [[10, 3, -20], fromAxisAngle([0.6, 0.8, 0], 1)];
    // With 90°, this is halfway to the top and a quarter of the way to the right of a 2:1 picture.
    const seen = converter.toGamePoint(add(position, rotate(rotation, [2, 2, -4])));
    const turn = fromAxisAngle([0, 0.6, 0.8], 2);
    const place = {
      name: 'sign',
      position: subtract(seen, rotate(turn, [2, 6, 12])),
      rotation: turn,
      scale: [2, 3, 4],
    };
    const camera = {
      name: 'a',
      position: converter.toGamePoint(position),
      rotation: converter.toGameCameraRotation(rotation),
      fov: 90,
      aspect: 2,
    };
    const sign = { type: 'mesh', name: 'sign', positions: [0, 0, 0, 1, 2, 3, 0, 1, 0] };
    const { posts } = await exported([
      { ...HELLO, space },
      sign,
      { type: 'frame', time: 0, cameras: [camera], transforms: [place] },
    ]);

    const { last, poseOf, level } = seek(posts, 0);
    const { K, width, height, frame_id } = last.get('/camera/calibration');
    const eye = poseOf(frame_id);
    const [x, y, z] = rotate(conjugate(eye.rotation), subtract(level.sign[1], eye.position));
    expect([((K[0] * x) / z + K[2]) / width, ((K[4] * y) / z + K[5]) / height, z]).toEqual(close([0.625, 0.25, 4]));
    expect(eye.position[2]).toBeCloseTo(3);
    expect(rotate(listOf(last.get('/camera/pose').pose.orientation), [1, 0, 0])).toEqual(
      close(rotate(eye.rotation, [0, 0, 1])),
    );
  },
);

test('values, events, bookmarks and pictures have topics, and what is not finite is told of', async () => {
  const jpeg = Buffer.from([255, 216, 255]).toString('base64');
  const { on, warnings } = await exported([
    HELLO,
    { type: 'frame', time: -2, values: { speed: 3, 'on floor': true, state: 'walk', v: [1, 2, 3], q: [1, 2, 3, 4] } },
    { type: 'picture', time: -2, jpeg },
    { type: 'frame', time: -1, values: { speed: NaN, state: 7 }, events: [{ name: 'hit' }], zones: [{ name: 'all' }] },
    { type: 'frame', time: 0, values: { speed: NaN }, cameras: [{ name: 'a', position: [0, Infinity, 0] }] },
    { type: 'mark', time: -1, text: 'here' },
    { type: 'incomplete', why: 'the hub was killed', start: 0 },
  ]);
  expect(['speed', 'on floor', 'state', 'state (Point2)', 'v', 'q/w'].map((name) => on(`/values/${name}`))).toEqual([
    [{ x: -2, y: 3 }],
    [{ x: -2, y: 1 }],
    [{ key: 'state', value: 'walk' }],
    [{ x: -1, y: 7 }],
    [{ x: 1, y: 2, z: 3 }],
    [{ x: -2, y: 4 }],
  ]);
  expect(on('/camera/picture')).toMatchObject([{ data: jpeg, format: 'jpeg', timestamp: { sec: 0, nsec: 0 } }]);
  expect(on('/events').map(({ timestamp, message }) => `${timestamp.sec} ${message}`)).toEqual([
    '1 hit',
    '1 "speed" is invalid, and is left out while it is',
    '1 here',
    '2 "a" is invalid, and is left out while it is',
    '2 the hub was killed, after 0.00 s',
  ]);
  expect(warnings).toEqual(
    ['counts from -2 s', '3 samples left out', "run's timings:"].map((text) => expect.stringContaining(text)),
  );
});

test('a large level is sent once, however many small meshes come and go', async () => {
  const terrain = { type: 'mesh', name: 'terrain', positions: Array(100).fill(TRIANGLE).flat() };
  const run = Array.from({ length: 30 }, (_, time) => [
    { type: 'frame', time },
    { type: 'mesh', name: `shot ${time}`, positions: TRIANGLE, time },
    { type: 'mesh', name: `shot ${time - 2}`, positions: [], time },
  ]);
  const { posts, on } = await exported([HELLO, terrain, ...run.flat()]);
  expect(on('/level')).toHaveLength(1);
  expect(new Set(posts.map(({ topic }) => topic)).size).toBe(5);
  for (let time = 2; time < 30; time++)
    expect(Object.keys(seek(posts, time).level).sort()).toEqual(
      [`shot ${time - 2}`, `shot ${time - 1}`, 'terrain'].sort(),
    );
});

test('a level with no frames is drawn, and Camscope says what such a file is', async () => {
  const { posts } = await exported([HELLO, { type: 'mesh', name: 'wall', positions: TRIANGLE }]);
  expect(seek(posts, 0).level.wall).toHaveLength(3);
  await expect(openFile(path)).rejects.toThrow('this is an export for Foxglove and Lichtblick');
});
