import { mkdirSync, symlinkSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { turnBetween } from '../../../core/math/quaternion';
import { distance } from '../../../core/math/vector';
import { type OpenOptions, openFile } from '../../../main/files/open';
import type { Quat } from '../../../protocol/frame';
import type { LogMessage } from '../../../protocol/messages';
import { craneShot, TestGltf, TRIANGLE } from '../../support/gltf';
import { drain, scratchFolder } from '../../support/sources';

const scratch = scratchFolder();
const open = async (gltf: TestGltf, options?: OpenOptions) =>
  drain(openFile(scratch.write('a.glb', await gltf.glb()), options));
const openJson = (json: object, name = 'a.gltf') => drain(openFile(scratch.write(name, JSON.stringify(json))));
const meshesOf = ({ messages }: { messages: LogMessage[] }) => messages.filter((message) => message.type === 'mesh');

describe('cameras', () => {
  test('a camera under animated parents is where three.js plays it, in every interpolation mode', async () => {
    const { frames, assumed } = await open(craneShot());
    expect([frames.length, assumed.frameRate]).toEqual([121, '60']);
    const peer = await new GLTFLoader().parseAsync(new Uint8Array(await craneShot().glb()).buffer, '');
    const mixer = new AnimationMixer(peer.scene);
    mixer.clipAction(peer.animations[0]).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
    for (const { time, cameras: [camera] = [] } of frames) {
      mixer.setTime(time);
      expect(distance(camera.position, peer.cameras[0].getWorldPosition(new Vector3()).toArray())).toBeLessThan(1e-4);
      expect(
        turnBetween(camera.rotation as Quat, peer.cameras[0].getWorldQuaternion(new Quaternion()).toArray()),
      ).toBeLessThan(1e-4);
      expect(camera).toMatchObject({ name: 'lens', fov: 45, aspect: 2 });
    }
    expect(frames.filter(({ cameras }) => cameras?.[0].cut).map(({ time }) => time)).toEqual([1.5]);
  });

  test('the keys alone can be asked for', async () => {
    const { frames } = await open(craneShot(), { frameRate: 'keys' });
    expect(frames.map(({ time }) => time)).toEqual([0, 0.5, 1, 1.5, 2]);
  });

  test('of two takes the first plays, unless another is named', async () => {
    const gltf = new TestGltf();
    gltf.camera('still');
    const camera = gltf.camera('moving');
    gltf.animate(camera, 'translation', 'LINEAR', [0], [1, 0, 0], 'one');
    gltf.animate(camera, 'translation', 'LINEAR', [0], [2, 0, 0], 'two');
    const first = await open(gltf);
    expect(first.assumptions).toMatchObject([{ option: 'animation', value: 'one', choices: ['all', 'one', 'two'] }]);
    expect(first.frames[0].cameras?.[0]).toMatchObject({ name: 'moving', position: [1, 0, 0] });
    expect((await open(gltf, { animation: 'two' })).frames[0].cameras?.[0].position).toEqual([2, 0, 0]);
    await expect(open(gltf, { animation: 'three' })).rejects.toThrow('the file has "one", "two"');
  });

  test('an animated mesh keeps its own vertices, and moves by transforms', async () => {
    const gltf = new TestGltf();
    const lift = gltf.node('lift');
    gltf.camera('rider', lift);
    gltf.mesh('floor', TRIANGLE, lift);
    gltf.animate(lift, 'translation', 'LINEAR', [0, 1], [0, 1, 0, 0, 5, 0]);
    const run = await open(gltf);
    expect(meshesOf(run)[0].positions).toEqual(TRIANGLE);
    expect(run.frames[30].transforms).toMatchObject([{ name: 'floor', position: [0, 3, 0] }]);
  });
});

describe('levels', () => {
  const level = () => {
    const gltf = new TestGltf();
    gltf.mesh('wall', TRIANGLE, gltf.node('parent').setScale([2, 2, 2])).setTranslation([5, 0, 0]);
    return gltf;
  };
  const PLACED = [10, 0, 0, 12, 0, 0, 10, 2, -4];

  test('a level opens with no frames, placed by its nodes', async () => {
    expect((await open(level())).messages.slice(1)).toEqual([
      { type: 'mesh', name: 'wall', positions: PLACED, indices: [0, 1, 2], material: 'stone' },
    ]);
  });

  test('Draco is decoded', async () => {
    const [{ positions }] = meshesOf(await drain(openFile(scratch.write('draco.glb', await level().dracoGlb()))));
    const ascending = (numbers: number[]) => [...numbers].sort((a, b) => a - b);
    expect(ascending(positions)).toEqual(ascending(PLACED).map((number) => expect.closeTo(number, 2)));
  });

  test('strips, fans and instances become triangles', async () => {
    const gltf = new TestGltf();
    const square = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
    gltf.mesh('strip', square).getMesh()?.listPrimitives()[0].setMode(5);
    gltf.mesh('fan', square).getMesh()?.listPrimitives()[0].setMode(6);
    const copies = gltf.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    copies.setAttribute('TRANSLATION', gltf.accessor('VEC3', [0, 0, 0, 7, 0, 0]));
    gltf.mesh('trees', TRIANGLE).setExtension('EXT_mesh_gpu_instancing', copies);
    const glb = await new NodeIO().registerExtensions([EXTMeshGPUInstancing]).writeBinary(gltf.document);
    const [strip, fan, trees] = meshesOf(await drain(openFile(scratch.write('kinds.glb', glb))));
    expect([strip.indices, fan.indices]).toEqual([
      [0, 1, 2, 1, 3, 2],
      [0, 1, 2, 0, 2, 3],
    ]);
    expect(trees.positions).toEqual([...TRIANGLE, 7, 0, 0, 8, 0, 0, 7, 1, -2]);
  });

  test('a large mesh comes in parts', async () => {
    const gltf = new TestGltf();
    gltf.mesh('hill', Array.from({ length: 50_001 }, () => TRIANGLE).flat());
    expect(meshesOf(await open(gltf)).map(({ part, indices }) => [part, indices?.length])).toEqual([
      [undefined, 150_000],
      [1, 3],
    ]);
  });

  test("a backdrop is converted to the run's axes and units, and can be turned", async () => {
    const table = scratch.write('run.csv', 'time,x,y,z\n0,0,0,0\n');
    const options = { level: scratch.write('level.glb', await level().glb()), preset: 'unreal' } as const;
    const positionsOf = (run: { messages: LogMessage[] }) => meshesOf(run)[0].positions.map((number) => number + 0);
    const run = await drain(openFile(table, options));
    // Mirrored, so the last two corners change places.
    expect(positionsOf(run)).toEqual([0, 1000, 0, 400, 1000, 200, 0, 1200, 0]);
    expect([run.frames.length, run.assumed.levelTurn]).toEqual([1, '0']);
    expect(positionsOf(await drain(openFile(table, { ...options, levelTurn: '90' })))).toEqual([
      1000, 0, 0, 1000, -400, 200, 1200, 0, 0,
    ]);
    await expect(openFile(table, { level: table })).rejects.toThrow('a level must be a glTF');
  });
});

describe('bad input', () => {
  test("a buffer is read from the glTF's folder, and from nowhere else", async () => {
    const { json, bytes } = await craneShot().json();
    mkdirSync(scratch.path('inner/data'), { recursive: true });
    const outside = scratch.write('outside.bin', bytes);
    scratch.write('inner/data/my keys.bin', bytes);
    symlinkSync(outside, scratch.path('inner/link.bin'));
    const withUri = (uri: string) =>
      openJson({ ...json, buffers: [{ uri, byteLength: bytes.length }] }, 'inner/a.gltf');
    expect((await withUri('data/my%20keys.bin')).frames).toHaveLength(121);
    for (const uri of [
      '../outside.bin',
      '%2e%2e/outside.bin',
      '..\\outside.bin',
      outside,
      `file://${outside}`,
      'link.bin',
      'http://localhost.invalid/a.bin',
    ]) {
      await expect(withUri(uri)).rejects.toThrow(/outside (its|the glTF's) folder/);
    }
    await expect(withUri('gone.bin')).rejects.toThrow('its buffer "gone.bin": no such file');
  });

  test('images are never read', async () => {
    const { json } = await craneShot().json();
    expect((await openJson({ ...json, images: [{ uri: '../gone.png' }] })).frames).toHaveLength(121);
  });

  test.each([
    ['a newer version', (json) => Object.assign(json.asset, { version: '3.0' }), /version "3.0"/],
    ['a loop of nodes', (json) => Object.assign(json.nodes[2], { children: [0] }), /its own ancestor/],
    ['a long accessor', (json) => Object.assign(json.accessors[0], { count: 2e9 }), /runs past the end/],
    [
      'a long accessor with no data',
      (json) => Object.assign(json.accessors[0], { count: 2e9, bufferView: undefined }),
      /larger than the file/,
    ],
    ['a long view', (json) => Object.assign(json.bufferViews[0], { byteLength: 2e9 }), /cut off/],
    [
      'an unknown compression',
      (json) => Object.assign(json, { extensionsRequired: ['KHR_meshopt_compression'] }),
      /needs the extension/,
    ],
    ['nothing in it', (json) => Object.assign(json, { scenes: [{}] }), /no camera and no triangles/],
  ])('%s is refused', async (_, spoil, message) => {
    const { json } = await craneShot().json();
    spoil(json);
    await expect(openJson(json)).rejects.toThrow(message);
  });

  test('a small file cannot ask for endless frames or triangles', async () => {
    const slow = new TestGltf();
    slow.animate(slow.camera('slow'), 'translation', 'LINEAR', [0, 1e20], [0, 0, 0, 1, 1, 1]);
    await expect(open(slow)).rejects.toMatchObject({ flagAdvice: expect.stringContaining('--frame-rate keys') });
    const many = new TestGltf();
    const mesh = many.mesh('tile', Array.from({ length: 5000 }, () => TRIANGLE).flat()).getMesh();
    for (let i = 0; i < 1000; i++) many.node('').setMesh(mesh);
    await expect(open(many)).rejects.toThrow('5,000,000 triangles');
  });
});
