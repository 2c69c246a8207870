import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine';
import { Vector3 } from '@babylonjs/core/Maths/math.vector';
import { Scene } from '@babylonjs/core/scene';
import { GraphNode } from 'playcanvas';
import { Euler, Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../../core/import/csv';
import { tiltOf } from '../../../core/import/levelling';
import type { ImportOptions } from '../../../core/import/options';
import { PRESET_NAMES, type PresetName } from '../../../core/import/presets';
import { previewTable } from '../../../core/import/preview';
import { axisVector } from '../../../core/math/axis';
import { rotate } from '../../../core/math/quaternion';
import { drain, textFile } from '../../support/sources';

const read = (text: string, options: ImportOptions = {}) => drain(readCsv(textFile('run.csv', text), options));
const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 5));
const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** The way that a camera looks and the top of its view, in the engine's own axes. */
async function axesOf(preset: PresetName, names: string, angles: number[], options: ImportOptions = {}) {
  const { hello, frames } = await read(`t,x,y,z,${names}\n0,0,0,0,${angles}\n`, { preset, ...options });
  const { forward, up, cameraUp = up } = hello.space;
  return [forward, cameraUp].map((axis) => rotate(frames[0].cameras[0].rotation, axisVector(axis)));
}

test("the babylon preset reads a camera's rotation as Babylon.js does", async () => {
  const engine = new NullEngine();
  const camera = new FreeCamera('camera', Vector3.Zero(), new Scene(engine));
  // A yaw that has run on past a whole turn is still in radians.
  const [x, y, z] = camera.rotation.set(0.4, 7.5, -0.3).asArray();
  const expected = [Vector3.Forward(), Vector3.Up()].map((axis) => near(camera.getDirection(axis).asArray()));
  expect(await axesOf('babylon', 'rx,ry,rz', [x, y, z])).toEqual(expected);
  expect(await axesOf('babylon', 'yaw,pitch,roll', [y, x, z])).toEqual(expected);
  const { frames } = await read(`t,x,y,z,fov\n0,0,0,0,${camera.fov}\n`, { preset: 'babylon' });
  const halfHeight = 1 / camera.getProjectionMatrix().m[5];
  expect(radians(frames[0].cameras[0].fov)).toBeCloseTo(2 * Math.atan(halfHeight));
  engine.dispose();
});

test('the playcanvas preset reads angles as PlayCanvas does', async () => {
  const node = new GraphNode();
  node.setEulerAngles(2, -5, 3);
  expect(await axesOf('playcanvas', 'rx,ry,rz', [2, -5, 3])).toEqual(
    [node.forward, node.up].map((v) => near(v.toArray())),
  );
});

describe('engines that do not run here, against the vectors that their own formulas give', () => {
  const [pitch, yaw, roll] = [25, 110, -15];
  const [sp, sy, sr] = [pitch, yaw, roll].map((angle) => Math.sin(radians(angle)));
  const [cp, cy, cr] = [pitch, yaw, roll].map((angle) => Math.cos(radians(angle)));

  test("Source, whose angles' x, y and z are pitch, yaw and roll", async () => {
    const expected = [near([cp * cy, cp * sy, -sp]), near([cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp])];
    expect(await axesOf('source', 'pitch,yaw,roll', [pitch, yaw, roll])).toEqual(expected);
    expect(await axesOf('source', 'ang_x,ang_y,ang_z', [pitch, yaw, roll])).toEqual(expected);
    const { frames, hello } = await read('t,x,y,z,fov,aspect\n0,0,0,0,90,1.78\n', { preset: 'source' });
    expect([frames[0].cameras[0].fov, hello.space.unitsPerMeter]).toEqual(near([73.739795, 39.370079]));
  });

  test('Unreal', async () => {
    expect(await axesOf('unreal', 'pitch,yaw,roll', [pitch, yaw, roll])).toEqual([
      near([cp * cy, cp * sy, sp]),
      near([-cr * sp * cy - sr * sy, cy * sr - cr * sp * sy, cr * cp]),
    ]);
  });

  test("Blender's rotation_euler", async () => {
    const expected = [
      near([-(sr * cp * cy + sp * sy), -(sr * cp * sy - sp * cy), -cr * cp]),
      near([sr * sp * cy - cp * sy, sr * sp * sy + cp * cy, cr * sp]),
    ];
    expect(await axesOf('blender', 'rx,ry,rz', [pitch, roll, yaw])).toEqual(expected);
    expect(await axesOf('blender', 'pitch,roll,yaw', [pitch, roll, yaw], { eulerOrder: 'ZYX' })).toEqual(expected);
  });
});

// These cameras are not level when unrotated, and robotics names its angles by the world's axes all the same.
test.each(PRESET_NAMES.filter((preset) => preset !== 'opencv' && preset !== 'euroc'))(
  'a roll does not pan a camera of %s',
  async (preset) => {
    const [[forward, up], [rolledForward, rolledUp]] = await Promise.all(
      [0, 20].map((roll) => axesOf(preset, 'yaw,pitch,roll', [40, 70, roll], { angleUnit: 'degrees' })),
    );
    expect(rolledForward).toEqual(near(forward));
    expect(rolledUp).not.toEqual(near(up));
  },
);

test("a level Blender camera's roll is its angle about Y", async () => {
  const expected = (await axesOf('blender', 'rx,ry,rz', [90, 20, 40])).map(near);
  expect(await axesOf('blender', 'pitch,roll,yaw', [90, 20, 40])).toEqual(expected);
});

describe('a horizon that is tilted throughout', () => {
  const table = (names: string, cells: (i: number) => number[]) =>
    `t,x,y,z,${names}\n${Array.from({ length: 90 }, (_, i) => `${[i / 30, ...cells(i)]}\n`).join('')}`;
  const offered = async (text: string, options = {}) =>
    (await read(text, options)).assumptions.find(({ option }) => option === 'preset').better?.choices;
  const aboutZ = (units: number) =>
    table('qx,qy,qz,qw', (i) => [(units * i) / 10, 0, 0, 0, 0, Math.sin(i / 80), Math.cos(i / 80)]);

  test('gets the offer of a preset that levels it, with units that suit its speed', async () => {
    expect((await offered(aboutZ(1)))[0]).toBe('ros');
    expect((await offered(aboutZ(100)))[0]).toBe('unreal');
    expect(await offered(aboutZ(1), { preset: 'ros' })).toBeUndefined();
    expect((await previewTable(textFile('a.csv', aboutZ(1)), {})).isAmbiguous).toBe(true);
  });

  test("is none in EuRoC's ground truth, whose IMU stands on end, and that is offered where no header says so", async () => {
    const onEnd = (i: number) => new Quaternion().setFromEuler(new Euler(0, radians(-110), i / 40, 'ZYX')).toArray();
    const text = table('qx,qy,qz,qw', (i) => [0, 0, 1, ...onEnd(i)]);
    expect(await offered(text, { preset: 'opencv' })).toEqual(['euroc']);
    const named = await previewTable(textFile('a.csv', text.replace(/\b[xyz]\b/g, 'p_RS_R_$&')), {});
    expect([named.isAmbiguous, named.space.cameraUp, tiltOf(named.path)]).toEqual([false, 'x', expect.closeTo(0)]);
  });

  test("in SLAM's result, whose world is its first camera's, is turned the right way up", async () => {
    // The camera looks 25° down throughout, and goes round a desk.
    const down = new Quaternion().setFromEuler(new Euler(radians(-25), 0, 0));
    const turn = (i: number) =>
      down
        .clone()
        .invert()
        .multiply(new Quaternion().setFromEuler(new Euler(0, i / 30, 0)))
        .multiply(down);
    const rows = table('', (i) => [0, 0, 0, ...turn(i).toArray()]).replace(/.*\n/, '');
    const { assumptions } = await drain(readCsv(textFile('slam.txt', rows)));
    expect(assumptions[0]).toMatchObject({ value: 'opencv', doubtful: true });
    expect(assumptions[0].better.choices[0]).toBe('kitti');
  });

  test('is asked about, with no offer, where it is on its side under every preset', async () => {
    const askew = (i: number) => new Quaternion().setFromEuler(new Euler(0, i / 30, radians(55), 'YXZ')).toArray();
    const text = table('qx,qy,qz,qw', (i) => [0, 0, 0, ...askew(i)]);
    expect([await offered(text), await offered(text, { preset: 'threejs' })]).toEqual([[], undefined]);
    expect((await previewTable(textFile('a.csv', text), {})).isAmbiguous).toBe(true);
  });

  test('does not show handedness, but a walk that is backwards at every turn does', async () => {
    const walk = (ahead: number, turn: number) =>
      table('qx,qy,qz,qw', (i) => {
        const yaw = (turn * i) / 45;
        const [x, z] = turn ? [1 - Math.cos(yaw), Math.sin(yaw)] : [0, i / 45];
        return [ahead * x, 1.6, ahead * z, 0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)];
      });
    expect((await offered(walk(1, 1)))[0]).toBe('unity');
    expect(await offered(walk(-1, 1))).toBeUndefined();
    expect(await offered(walk(1, 0))).toBeUndefined();
    expect(await offered(walk(1, 1), { preset: 'threejs' })).toBeUndefined();
  });

  test('is none in Unity, which is known by its slight tilts of just under 360', async () => {
    expect((await read(table('rx,ry,rz', (i) => [0, 0, 0, (350 + i) % 360, 4 * i, 0]))).assumed.preset).toBe('unity');
    expect((await read(table('rx,ry,rz', (i) => [0, 0, 0, 0, 10, 4 * i]))).assumed.preset).toBe('threejs');
  });

  test('by the wrong order of angles too', async () => {
    expect(await offered(table('rx,ry,rz', (i) => [0, 0, 0, 20, 4 * i, 0]))).toContain('unity');
  });

  test('gets none if the camera is tilted on purpose, or only degrees would still it', async () => {
    expect(await offered(table('yaw,pitch,roll', (i) => [i, 0, 0, 0, 0, 15]))).toBeUndefined();
    expect(await offered(table('yaw,pitch,roll', (i) => [i, 0, 0, 4 * i, 10, 15]))).toBeUndefined();
    expect(await offered(table('yaw,pitch,roll', (i) => [i, 0, 0, i / 20, 0, 3]))).toEqual([]);
  });
});
