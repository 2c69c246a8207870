import fc from 'fast-check';
import { Euler, type EulerOrder, Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../../core/import/csv';
import { CHOICES, type ImportOptions, importOptionsSchema } from '../../../core/import/options';
import { rotate, turnBetween } from '../../../core/math/quaternion';
import { SpaceConverter } from '../../../core/space';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { drain, textFile } from '../../support/sources';

const read = (text: string, options: ImportOptions = {}) => drain(readCsv(textFile('run.csv', text), options));
const cameraOf = async (text: string, options?: ImportOptions) => (await read(text, options)).frames[0].cameras?.[0];

const ROWS = [
  ['time', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'fov', 'speed', 'state'],
  ['0.5', '4000000.125', '-2', '1.234', '0', '0.6', '0', '0.8', '60', '1.5', 'walk'],
  ['0.5', '4000000.25', '-2', '1e-3', '0', '-0.6', '0', '-0.8', '60.5', '', 'run'],
  ['9', 'NaN', '-inf', '3', '0', '0', '0', '1', '61', '2', 'TRUE'],
];
const camera = (position: number[], rotation: number[], fov: number) => [{ name: 'camera', position, rotation, fov }];
const FRAMES = [
  { time: 0.5, cameras: camera([4000000.125, -2, 1.234], [0, 0.6, 0, 0.8], 60), values: { speed: 1.5, state: 'walk' } },
  { time: 0.5, cameras: camera([4000000.25, -2, 0.001], [0, -0.6, 0, -0.8], 60.5), values: { state: 'run' } },
  { time: 9, cameras: camera([NaN, -Infinity, 3], [0, 0, 0, 1], 61), values: { speed: 2, state: true } },
].map((frame) => ({ type: 'frame', ...frame }));

test('one table reads the same however it was saved', async () => {
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    title: fc.constantFrom('', 'Camera x y z over time', 'sep=;', '# exported, by; a tool', ',,,'),
    ...Object.fromEntries(
      ['comma', 'bom', 'capitals', 'padded', 'quoted', 'empty', 'ended'].map((key) => [key, fc.boolean()]),
    ),
  });
  const property = fc.asyncProperty(style, async (s: Record<string, string | boolean>) => {
    const lines = ROWS.flatMap((row, r) => {
      const cells = row.map((plain, c) => {
        let cell = s.comma ? plain.replace('.', ',') : plain;
        if (s.capitals && r === 0 && c < 9) cell = cell.toUpperCase();
        if (s.quoted || cell.includes(`${s.delimiter}`)) cell = `"${cell}"`;
        return s.padded ? `  ${cell} ` : cell;
      });
      return [...(s.empty ? ['', `${s.delimiter}`.repeat(10)] : []), cells.join(`${s.delimiter}`)];
    });
    const text = `${s.bom ? '\ufeff' : ''}${[s.title, ...lines].join(`${s.end}`)}${s.ended ? s.end : ''}`;
    const { frames, warnings } = await read(text);
    expect(frames).toEqual(FRAMES);
    expect(warnings).toEqual([]);
  });
  await fc.assert(property, { numRuns: 300 });
});

describe('columns', () => {
  test.each([
    'time,pos_x,pos_y,pos_z,rot_w,rot_x,rot_y,rot_z',
    'Time (s),Position.X,Position.Y,Position.Z,Rotation.W,Rotation.X,Rotation.Y,Rotation.Z',
    't,camPosX,camPosY,camPosZ,QuatW,QuatX,QuatY,QuatZ',
    'Seconds,tx,ty,tz,q0,q1,q2,q3',
    '#timestamp [s],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []',
  ])('%s', async (header) => {
    const { frames } = await read(`${header}\n1,2,3,4,0.8,0,0.6,0`);
    expect(frames).toEqual([
      { type: 'frame', time: 1, cameras: [{ name: 'camera', position: [2, 3, 4], rotation: [0, 0.6, 0, 0.8] }] },
    ]);
  });

  test('vectors in one cell, as Unity and Unreal print them', async () => {
    const unity = await read('time,position,rotation,hp\n1,(1.0, 2.0, 3.0),"(0.0, 0.6, 0.0, 0.8)",7');
    expect(unity.frames[0]).toMatchObject({
      cameras: [{ position: [1, 2, 3], rotation: [0, 0.6, 0, 0.8] }],
      values: { hp: 7 },
    });
    expect(unity.assumed.quaternionOrder).toBe('xyzw');
    const unreal = await read('Time,Location,Rotation\n1,X=1.5 Y=2 Z=-3,P=0 Y=90 R=0');
    expect(unreal.assumed.preset).toBe('unreal');
    expect(unreal.frames[0].cameras?.[0].position).toEqual([1.5, 2, -3]);
    expect(unreal.frames[0].cameras?.[0].rotation?.[2]).toBeCloseTo(Math.SQRT1_2);
  });

  test('columns can be named by hand', async () => {
    const { frames } = await read('Clock,East,Up,North,x\n1,2,3,4,5', { columns: 'time=clock,x=East,y=Up,z=North' });
    expect(frames[0]).toMatchObject({ time: 1, cameras: [{ position: [2, 3, 4] }], values: { x: 5 } });
  });

  test('rows of one time are the cameras of one frame', async () => {
    const { frames } = await read('time,camera,x,y,z,v\n1,a,1,0,0,5\n1,b,2,0,0,6\n2,a,3,0,0,7\n');
    expect(frames.map(({ cameras }) => cameras?.map(({ name }) => name))).toEqual([['a', 'b'], ['a']]);
    expect(frames[0].values).toEqual({ v: 5, 'b/v': 6 });
  });

  test('a target, a step, a cut and a row of units are understood', async () => {
    const { frames, hello } = await read(
      'time,dt,x,y,z,target_x,target_y,target_z,cut\nms,,cm,cm,cm\n2,2,0,0,0,1,2,3,0\n4,2,0,0,0,1,2,3,1',
    );
    expect(frames[1]).toMatchObject({
      time: 0.004,
      dt: 0.002,
      targets: [{ position: [1, 2, 3] }],
      cameras: [{ cut: true }],
    });
    expect(hello.space.unitsPerMeter).toBe(100);
  });

  test('what follows the standard header stays a value, whatever its name', async () => {
    const { frames } = await read('time,x,y,z,qx,qy,qz,qw,fov,far,yaw,frame\n0,0,0,0,0,0,0,1,60,9,8,7');
    expect(frames[0].values).toEqual({ far: 9, yaw: 8, frame: 7 });
  });

  test('odd names and texts are kept', async () => {
    const { frames } = await read('id,time,x,y,z,__proto__,a,a,\'=b\n#1,1,0,0,0,5,"two\nlines",5" nail,\'=1+1\n');
    expect(Object.entries(frames[0].values ?? {})).toEqual([
      ['id', '#1'],
      ['__proto__', 5],
      ['a', 'two\nlines'],
      ['a (8)', '5" nail'],
      ['=b', '=1+1'],
    ]);
  });

  test('thousands marks are told from decimal ones, or else assumed aloud', async () => {
    expect((await cameraOf('time;x;y;z\n0,5;1.234;1.234,5;1 000,5'))?.position).toEqual([1234, 1234.5, 1000.5]);
    expect((await cameraOf('time,x,y,z\n0.5,"1,234","1,234.5",1.234'))?.position).toEqual([1234, 1234.5, 1.234]);
    const doubtful = 'time;x;y;z\n1;1,234;0;0';
    expect((await read(doubtful)).assumed.decimal).toBe('comma');
    expect((await cameraOf(doubtful))?.position[0]).toBe(1.234);
    expect((await cameraOf(doubtful, { decimal: 'point' }))?.position[0]).toBe(1234);
  });
});

test.each([
  ['time', ['0', '0.02'], [0, 0.02], { timeUnit: 's' }],
  ['time', ['0', '16'], [0, 0.016], { timeUnit: 'ms' }],
  ['time', ['2000000000', '2016000000'], [2, 2.016], { timeUnit: 'ns' }],
  ['timestamp', ['1700000000', '1700000010'], [1700000000, 1700000010], { timeUnit: 's' }],
  ['timestamp', ['1700000000123', '1700000001123'], [1700000000.123, 1700000001.123], { timeUnit: 'ms' }],
  ['timestamp', ['1700000000500000000', '1700000001000000000'], [1700000000.5, 1700000001], { timeUnit: 'ns' }],
  ['timeMs', ['1', '2'], [0.001, 0.002], {}],
  ['Frame', ['30', '60'], [0.5, 1], { frameRate: '60' }],
  ['time', ['2026-01-01T00:00:00.25Z', '2026-01-01 02:00:01+02:00'], [1767225600.25, 1767225601], {}],
  ['time', ['00:01.5', '1:00:00'], [1.5, 3600], {}],
])('time as %s: %j', async (name, cells, times, assumptions) => {
  const { frames, assumed } = await read(`${name},x,y,z\n${cells.map((cell) => `${cell},0,0,0\n`).join('')}`);
  expect(frames.map(({ time }) => time)).toEqual(times);
  expect(assumed).toEqual({ preset: 'threejs', ...assumptions });
});

describe('angles', () => {
  test('every Euler order agrees with three.js', async () => {
    const angle = fc.double({ min: -3, max: 3, noNaN: true });
    const property = fc.asyncProperty(
      fc.constantFrom(...CHOICES.eulerOrder),
      angle,
      angle,
      angle,
      async (eulerOrder, x, y, z) => {
        const found = await cameraOf(`t,x,y,z,rx,ry,rz\n0,0,0,0,${x},${y},${z}`, { eulerOrder, angleUnit: 'radians' });
        const expected = new Quaternion().setFromEuler(new Euler(x, y, z, eulerOrder as EulerOrder)).toArray();
        expect(turnBetween(found?.rotation as Quat, expected)).toBeLessThan(1e-12);
      },
    );
    await fc.assert(property);
  });

  // Each of these is turned 90° to the right and looks 30° up, in its engine's own numbers.
  test.each([
    ['threejs', 'yaw,pitch,roll', '-90,30,0'],
    ['godot', 'rx,ry,rz', '30,-90,0'],
    ['unity', 'rx,ry,rz', '-30,90,0'],
    ['unreal', 'yaw,pitch,roll', '90,30,0'],
    ['blender', 'rx,ry,rz', '120,0,-90'],
    ['ros', 'yaw,pitch,roll', '-90,-30,0'],
    ['airsim', 'yaw,pitch,roll', '90,30,0'],
  ] as const)('the %s preset', async (preset, names, angles) => {
    const { hello, frames } = await read(`t,x,y,z,${names}\n0,0,0,0,${angles}`, { preset });
    const rotation = new SpaceConverter(hello.space).cameraRotation(frames[0].cameras?.[0].rotation as Quat);
    const near = (vector: Vec3) => vector.map((part) => expect.closeTo(part, 9));
    expect(rotate(rotation, [0, 0, -1])).toEqual(near([Math.sqrt(0.75), 0.5, 0]));
    expect(rotate(rotation, [1, 0, 0])).toEqual(near([0, 0, 1]));
  });

  test("Unreal's field of view is horizontal, but the standard header's never is", async () => {
    const { frames, assumed } = await read('t,x,y,z,fov\n0,0,0,0,90', { preset: 'unreal' });
    expect(frames[0].cameras?.[0].fov).toBeCloseTo(58.7155, 4);
    expect(assumed).toMatchObject({ fovAxis: 'horizontal', aspect: '16:9' });
    expect((await cameraOf(ROWS.join('\n'), { preset: 'unreal' }))?.fov).toBe(60);
  });

  test('angles that outgrow a guess of radians are warned of', async () => {
    const rows = Array.from({ length: 2100 }, (_, i) => `${i / 60},0,0,0,${i < 2050 ? 1 : 90}`);
    const { assumed, warnings } = await read(`t,x,y,z,yaw\n${rows.join('\n')}`);
    expect([assumed.angleUnit, warnings]).toEqual(['radians', [expect.stringContaining('too large for radians')]]);
  });
});

test('every choice of every assumption is an option that takes effect', async () => {
  const text = 'frame;x;y;z;yaw;fov\n1;1,234;0;0;45;1';
  const { assumptions } = await read(text, { preset: 'unreal', timeUnit: 'frames' });
  expect(assumptions).toHaveLength(9);
  for (const { option, choices } of assumptions) {
    for (const choice of choices) {
      const { assumed } = await read(text, importOptionsSchema.parse({ preset: 'unreal', [option]: choice }));
      expect(assumed[option]).toBe(choice);
    }
  }
});

test('a table cut in its last row keeps the rows before', async () => {
  const last = '3,-1e-3,2,3,0,0,0,1';
  for (let length = 1; length < last.length; length++) {
    const { frames, truncated } = await read(`time,x,y,z,qx,qy,qz,qw\n1,0,0,0,0,0,0,1\n${last.slice(0, length)}`);
    expect([frames.length, truncated]).toEqual([1, true]);
  }
});

test.each([
  ['time,x,y,z\n1,0,0,0\n2,0,oops,0\n', /line 3: the column "y" holds "oops"/],
  ['time,x,y,z\n1,0,,0\n', /line 2: the column "y" is empty/],
  ['time,x,y,z\n1,0,0,0\n#DIV/0!,0,0,0\n', /line 3: the column "time" holds "#DIV\/0!"/],
  ['time,x,y,z\n2,0,0,0\n1,0,0,0\n', /line 3: time goes back/],
  ['time,x,y,z\n0,5,1,5,2,5,3,5\n', /line 2: the row has 8 cells and the header 4/],
  ['time,x,y,z,a\n1,0,0,0,"open\n2,0,0,0,b\n', /line 2: a quote is never closed/],
  ['time,x,y,z,qx,qy,qz\n1,0,0,0,0,0,0\n', /line 1: the quaternion has no qw column/],
  ['time,x,y\n1,2,3\n', /line 1.* no column for the position's z/],
  ['time,x,y,z\n', /a header and no rows/],
  ['Dear reader\nhello there\n', /not a camera log, a table/],
])('bad input names its cause: %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
