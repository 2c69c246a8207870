import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../../core/import/presets';
import { fromAxisAngle, multiply, rotate, turnBetween } from '../../../core/math/quaternion';
import { add, distance } from '../../../core/math/vector';
import { RunModel } from '../../../core/model/model';
import { SpaceConverter } from '../../../core/space';
import { openFile } from '../../../main/files/open';
import { saveSource } from '../../../main/files/save';
import type { Frame, Quat } from '../../../protocol/frame';
import type { LogMessage } from '../../../protocol/messages';
import { anyRun } from '../../support/any-run';
import { ROOT } from '../../support/command';
import { TRIANGLE } from '../../support/gltf';
import { expectSameViews, gltfFaults as faultsOf, SHOTS } from '../../support/round-trip';
import { drain, HELLO, scratchFolder, sourceOf } from '../../support/sources';

const scratch = scratchFolder();
const WALL = { type: 'mesh', name: 'wall', positions: TRIANGLE, material: 'stone', blocksSight: false };
const SHOT_FRAMES = SHOTS.filter(({ type }) => type === 'frame');

async function save(messages: LogMessage[]) {
  const path = scratch.path('run.glb');
  const { warnings } = await saveSource(sourceOf(messages), path);
  return { warnings, path, bytes: readFileSync(path) };
}

/** The export of `SHOTS`, after a tool has changed it. */
async function edited(edit) {
  const io = new NodeIO().setLogger({ debug() {}, info() {}, warn() {}, error() {} });
  const document = await io.read((await save(SHOTS)).path);
  edit(document.getRoot(), document);
  return scratch.write('edited.glb', await io.writeBinary(document));
}

/** For each frame, where the first vertex of each mesh is. */
function levelsOf(messages: LogMessage[]) {
  const model = new RunModel((part) => part);
  return messages.flatMap((message) => {
    model.add(message);
    if (message.type !== 'frame') return [];
    const places = model.meshes.values().map((mesh) => {
      const place = add(mesh.parts[0].positions.slice(0, 3), model.meshes.placementOf(mesh)?.position ?? [0, 0, 0]);
      return [mesh.name, { place, triangles: mesh.triangles }];
    });
    return [Object.fromEntries(places)];
  });
}

describe('an export that is opened again', () => {
  test('has the same cameras, targets, cuts, level and bookmarks, and says what it has lost', async () => {
    const { path, warnings } = await save(SHOTS);
    const back = await drain(openFile(path));
    expectSameViews(back.frames, SHOT_FRAMES);
    expect(levelsOf(back.messages)).toEqual(levelsOf(SHOTS));
    expect(back.hello.name).toBe('game');
    expect(back.messages.filter(({ type }) => type === 'mark')).toMatchObject([{ time: 1.5, text: 'here' }]);
    expect(warnings).toEqual([expect.stringContaining("leaves out the run's values and rays:")]);
    expect(back.warnings).toEqual(warnings);
  });

  test("of any run passes Khronos's validator, and keeps every time, name and invalid pose", async () => {
    const property = fc.asyncProperty(anyRun, async (frames) => {
      const moved = frames[0].transforms?.map(({ name }) => ({ type: 'mesh', name, positions: TRIANGLE })) ?? [];
      const { path, bytes } = await save([HELLO, WALL, ...moved, ...frames]);
      expect(await faultsOf(bytes)).toEqual([]);
      const outline = ({ time, cameras = [] }: Frame) => [
        time,
        cameras
          .filter(({ name }, i) => cameras.findIndex((other) => other.name === name) === i)
          .map(({ name, active, cut, position }) => [name, active, cut, position.some(Number.isNaN)]),
      ];
      expect((await drain(openFile(path))).frames.map(outline)).toEqual(frames.map(outline));
    });
    await fc.assert(property, { numRuns: 100 });
    await expect(save([HELLO])).rejects.toThrow('no camera, target or mesh');
  });

  test('keeps the frames of a paused game, a NaN, a quaternion that is too long, and that it is incomplete', async () => {
    const cameras = [
      ...[1, 2, 3].map((x) => ({ position: [x, 0, 0] })),
      { position: [NaN, 0, 0], rotation: [0, 0, 0, 2] },
      { position: [5, 0, 0], fov: Infinity },
    ];
    const frames = cameras.map((camera, i) => ({
      type: 'frame',
      time: i < 3 ? 100 : 101,
      cameras: [{ name: 'a', ...camera }],
    }));
    const { path, warnings } = await save([
      HELLO,
      ...frames,
      { type: 'incomplete', why: 'the hub was killed', start: 101 },
    ]);
    const back = await drain(openFile(path));
    expect(back.frames.map(({ time }) => time)).toEqual([100, 100, 100, 101, 101]);
    expect(back.frames.map(({ cameras: [camera] }) => camera.position[0])).toEqual([1, 2, 3, NaN, 5]);
    expect([back.frames[3].cameras[0].rotation[3], back.frames[4].cameras[0].fov]).toEqual([2, Infinity]);
    expect(back.incomplete).toMatchObject([{ why: 'the hub was killed', start: 101 }]);
    expect(warnings).toEqual(['glTF cannot hold an invalid pose: the animation of "a" skips 1 frame']);
  });

  test('a zooming Unreal camera, far out and at a Unix time, reads back in metres with its level', async () => {
    const { space } = PRESETS.unreal;
    const frames = [0, 1, 2].map((i): Frame => {
      const rotation = fromAxisAngle([0, 0, 1], i).map((part) => (i === 1 ? -part : part)) as Quat;
      return {
        type: 'frame',
        time: 1.7e9 + i / 4,
        cameras: [{ name: 'drone', position: [4e8 + i / 100, 50, 200], rotation, fov: 60 - i, near: 10 }],
      };
    });
    const { path, bytes } = await save([
      { ...HELLO, space },
      { ...WALL, positions: [4e8, 0, 0, 4e8, 1, 0, 4e8, 0, 1] } as LogMessage,
      ...frames,
    ]);
    expect(await faultsOf(bytes)).toEqual([]);
    const back = await drain(openFile(path));
    const converter = new SpaceConverter(space);
    expect(back.frames.map(({ time }) => time)).toEqual(frames.map(({ time }) => time));
    for (const [i, { cameras: [camera] = [] }] of back.frames.entries()) {
      const [given] = frames[i].cameras ?? [];
      expect(distance(camera.position, converter.point(given.position))).toBeLessThan(1e-6);
      expect(turnBetween(camera.rotation as Quat, converter.cameraRotation(given.rotation as Quat))).toBeLessThan(1e-6);
      expect(camera).toMatchObject({ name: 'drone', fov: expect.closeTo(60 - i, 4), near: 0.1 });
      expect(camera.far).toBeUndefined();
    }
    const positions = [0, 0, -4e6, 0, 0.01, -4e6, 0.01, 0, -4e6].map((number) => expect.closeTo(number, 6));
    expect(back.messages.find(({ type }) => type === 'mesh')).toMatchObject({
      name: 'wall',
      material: 'stone',
      blocksSight: false,
      positions,
    });
  });

  test.each(Object.keys(PRESETS))('has the same goal, shake and lengths, from the axes of %s', async (preset) => {
    const { space } = PRESETS[preset];
    const converter = new SpaceConverter(space);
    const given = {
      name: 'a',
      position: [1, 2, 3],
      rotation: fromAxisAngle([0.6, 0, 0.8], 1),
      lookAt: [4, 5, 6],
      orthoHeight: 200,
      shakePosition: [0.1, 0.2, 0.3],
      shakeRotation: fromAxisAngle([0, 0.6, 0.8], 0.2),
    };
    const targets = [{ name: 'hero', position: [4, 5, 6], radius: 50 }];
    const { path } = await save([
      { ...HELLO, space },
      { type: 'frame', time: 0, cameras: [given], targets },
    ]);
    const [
      {
        cameras: [camera],
        targets: [target],
      },
    ] = (await drain(openFile(path))).frames;
    const shaken = ({ position, rotation, shakePosition }) => add(position, rotate(rotation, shakePosition));
    const turned = ({ rotation, shakeRotation }) => multiply(rotation, shakeRotation);
    expect(distance(shaken(camera), converter.point(shaken(given)))).toBeLessThan(1e-5);
    expect(turnBetween(turned(camera), converter.cameraRotation(turned(given)))).toBeLessThan(1e-5);
    expect(distance(camera.lookAt, target.position)).toBeLessThan(1e-5);
    expect([camera.orthoHeight, target.radius]).toEqual([200, 50].map((length) => length / space.unitsPerMeter));
  });

  test('follows what another tool has done to its nodes', async () => {
    const path = await edited((root, document) => {
      const nodes = Object.fromEntries(root.listNodes().map((node) => [node.getName(), node]));
      nodes.hero.dispose();
      root.getDefaultScene().addChild(document.createNode('extra').setCamera(nodes.crane.getCamera()));
      const track = root
        .listAnimations()[0]
        .listChannels()
        .find((channel) => channel.getTargetNode() === nodes.follow);
      track.getSampler().getOutput().setElement(0, [7, 8, 9]);
    });
    const { frames, warnings } = await drain(openFile(path));
    expect(frames[0].cameras[0]).toMatchObject({ name: 'follow', position: [7, 8, 9] });
    expect(frames[0].targets ?? []).toEqual([]);
    expect(warnings).toContain('the target "hero" has been taken out of the file since it was exported');
    expect(warnings).toContainEqual(expect.stringContaining('the camera "extra" was added'));
  });

  test.each([
    ['with its extras gone', (root) => delete root.getAsset().extras, {}, []],
    ['from a newer version', (root) => root.getAsset().extras.camscope.version++, {}, ['a newer Camscope']],
    ['at another frame rate', () => {}, { frameRate: '10' }, ['the chosen rate']],
  ])('%s still shows what the player saw', async (_, edit, options, said) => {
    const { frames, warnings } = await drain(openFile(await edited(edit), options));
    const seen = (time: number) => frames.find((frame) => frame.time === time).cameras[0].position;
    expect([seen(1), seen(2)]).toEqual([
      [1, 2, 0],
      [20, 5, 2],
    ]);
    expect(warnings).toEqual(said.map((text) => expect.stringContaining(text)));
  });

  test.each([
    [(extras) => extras.times.reverse(), 'times: time goes back'],
    [(extras) => extras.notes.push({ type: 'frame', time: 0 }), 'notes'],
    [(extras) => (extras.cameras[0].changes.near = [[0, 'close']]), 'near must be a number'],
  ])('is refused if its extras are damaged', async (damage, message) => {
    await expect(drain(openFile(await edited((root) => damage(root.getAsset().extras.camscope))))).rejects.toThrow(
      message,
    );
  });

  test('as the level of another run has the last shape of each mesh', async () => {
    const log = scratch.write('one.jsonl', '{"type":"frame","time":0}\n');
    const { messages } = await drain(openFile(log, { level: (await save(SHOTS)).path }));
    const doors = messages.filter(({ name }) => name?.startsWith('level/door'));
    expect(doors.map(({ positions }) => positions[0])).toEqual([40]);
  });

  test('opens from each released version', async () => {
    const golden = (name: string) => drain(openFile(`${ROOT}test/golden/${name}.glb`));
    const first = await golden('version-1');
    expectSameViews(first.frames, SHOT_FRAMES);
    expect(levelsOf(first.messages)).toEqual(levelsOf(SHOTS));
    const earlier = await golden('unversioned');
    expect(earlier.frames.map(({ cameras }) => cameras[0].position[0])).toEqual([0.5, 1, 1.5, 2, 2.5, 3]);
    expect(earlier.warnings).toEqual([expect.stringContaining('an earlier Camscope')]);
  });
});

test("three.js plays an export with the player's view first, cuts that jump, and meshes that come and go", async () => {
  const { bytes } = await save(SHOTS);
  expect(await faultsOf(bytes)).toEqual([]);
  const { scene, cameras, animations } = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  const mixer = new AnimationMixer(scene);
  const at = (seconds: number) => {
    mixer.clipAction(animations[0]).reset().setLoop(LoopOnce, 1).play();
    mixer.setTime(seconds);
    const shown = [];
    scene.updateMatrixWorld();
    scene.traverse(({ userData: { camscope }, matrixWorld }) => {
      if (camscope?.mesh && matrixWorld.determinant() > 0) shown.push(camscope.mesh);
    });
    return { view: cameras[0].position.toArray(), shown: shown.sort() };
  };
  expect(at(0.75)).toEqual({ view: [0.75, 2, 0], shown: ['door', 'floor', 'lift'] });
  expect(at(1.9)).toEqual({ view: [1.5, 2, 0], shown: ['crate', 'door', 'floor', 'lift'] });
  expect(at(2.25).view).toEqual([20, 5, 2.25]);
  expect(at(2.75).shown).toEqual(['door', 'floor', 'lift']);
});
