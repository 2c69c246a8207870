import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../../core/import/csv';
import type { ImportOptions } from '../../../core/import/options';
import { previewTable } from '../../../core/import/preview';
import { turnBetween } from '../../../core/math/quaternion';
import { drain, textFile } from '../../support/sources';

const read = (text: string, options: ImportOptions = {}, name = 'run.csv') =>
  drain(readCsv(textFile(name, text), options));
const preview = (text: string, options: ImportOptions = {}) => previewTable(textFile('run.csv', text), options);

/** A level camera with Y up, which walks and looks about at 50 frames a second. */
const POSES = Array.from({ length: 30 }, (_, i) => {
  const turn = new Quaternion().setFromEuler(new Euler(0.2 + i / 200, 0.5 + i / 10, 0, 'YXZ'));
  const position = [2 + Math.sin(i / 5), 1.5 + i / 100, -3 - i / 10];
  const matrix = new Matrix4().compose(new Vector3(...position), turn, new Vector3(1, 1, 1));
  return { time: i / 50, position, rotation: turn.toArray(), matrix, byRows: matrix.clone().transpose().elements };
});
type Pose = (typeof POSES)[number];
const rows = (cells: (pose: Pose, i: number) => unknown[], delimiter = ',') =>
  POSES.map((pose, i) => `${cells(pose, i).flat().join(delimiter)}\n`).join('');
const PLAIN = rows(({ time, position, rotation }) => [time, position, rotation]);

function expectPoses({ frames }, rate = 50) {
  expect(frames).toHaveLength(POSES.length);
  for (const [i, { position, rotation }] of POSES.entries()) {
    expect(frames[i].time - frames[0].time).toBeCloseTo(i / rate, 6);
    expect(frames[i].cameras[0].position).toEqual(position);
    expect(turnBetween(frames[i].cameras[0].rotation, rotation)).toBeLessThan(1e-6);
  }
}

const header = (time: string, position: string, rotation: string) =>
  [
    time,
    ...[...'xyz'].map((a) => position.replace('*', a)),
    ...[...'xyzw'].map((a) => rotation.replace('*', a)),
  ].join();

describe('names', () => {
  test.each([
    ['Time.time', 'localPosition.*', 'localRotation.*'],
    ['Time.realtimeSinceStartup', 'Camera.main.transform.position.*', 'Camera.main.transform.rotation.*'],
    ['time_stamp', 'head_pos_*', 'head_rot_*'],
    ['t_shifted', '*_quest', 'q*_quest'],
    ['MediaTime', 'pos_*_hmd', 'quat_*_hmd'],
    ['clock', 'Position Center Eye *', 'Rotation Center Eye *'],
    ['t', 'hmdp*', 'hmdq*'],
    ['t', 'dronepos*', 'q*'],
  ])('%s, %s, %s', async (...names) => {
    const run = await read(`${header(...names)}\n${PLAIN}`);
    expectPoses(run);
    expect(run.warnings).toEqual([]);
  });

  test("Unity's own names give its preset, and its angles", async () => {
    const names = 'Time.time,localPosition.x,localPosition.y,localPosition.z,localEulerAngles.x,localEulerAngles.y';
    const { frames, assumed } = await read(`${names},localEulerAngles.z\n0,1,2,3,0,90,0\n`);
    expect(assumed).toMatchObject({ preset: 'unity', eulerOrder: 'YXZ', angleUnit: 'degrees' });
    expect(turnBetween(frames[0].cameras[0].rotation, [0, 1, 0, 1])).toBeLessThan(1e-9);
  });

  test("the world's position outranks the local one, and a velocity is none", async () => {
    const { frames } = await read(
      't,vel_x,vel_y,vel_z,localX,localY,localZ,worldX,worldY,worldZ\n0,1,1,1,2,2,2,3,4,5\n',
    );
    expect(frames[0].cameras[0].position).toEqual([3, 4, 5]);
    await expect(read('t,vel_x,vel_y,vel_z\n0,1,1,1\n')).rejects.toThrow('names no column for the position');
  });

  test('of several devices the head is the camera, and any can be chosen', async () => {
    const names = `${header('t', 'LeftHandPos_*', 'LeftHandRot_*')},${header('n', 'HeadPos_*', 'HeadRot_*')}`;
    const text = `${names}\n${rows(({ time, position, rotation }) => [time, 7, 8, 9, 0, 0, 0, 1, 0, position, rotation])}`;
    expectPoses(await read(text));
    expect((await preview(text)).isAmbiguous).toBe(false);
    const hand = await read(text, { device: 'left_hand' });
    expect(hand.frames[0].cameras[0]).toMatchObject({ position: [7, 8, 9], rotation: [0, 0, 0, 1] });
    await expect(read(text, { device: 'foot' })).rejects.toThrow('the table has head, left_hand');
    expect((await preview(text.replaceAll('Head', 'RightHand'))).isAmbiguous).toBe(true);
  });

  test('a head 160 units up is in centimetres', async () => {
    const walk = (unit: number) => `t,hmd_x,hmd_y,hmd_z\n${rows((_, i) => [i / 50, (unit * i) / 200, unit * 1.6, 0])}`;
    expect([
      (await read(walk(100))).hello.space.unitsPerMeter,
      (await read(walk(1))).hello.space.unitsPerMeter,
    ]).toEqual([100, 1]);
  });

  test('a row over the header tells one X from another', async () => {
    const text = rows(({ time, position, rotation }) => [time, rotation, position]);
    expectPoses(await read(`,Rotation,,,,Position,,\nTime,X,Y,Z,W,X,Y,Z\n${text}`));
  });

  test('the way that it looks makes a rotation, with or without its up', async () => {
    const axis = ({ matrix }: Pose, column: number) => new Vector3().setFromMatrixColumn(matrix, column);
    const cells = (pose: Pose) => [pose.time, pose.position, axis(pose, 2).negate().toArray(), axis(pose, 1).toArray()];
    const names = 't,x,y,z,forward_x,forward_y,forward_z';
    expectPoses(await read(`${names},up_x,up_y,up_z\n${rows(cells)}`));
    expectPoses(await read(`${names},a,b,c\n${rows(cells)}`));
  });

  test('so does the point that it looks at, which stays a value too', async () => {
    const ahead = ({ matrix }: Pose) => new Vector3(0, 0, -4).applyMatrix4(matrix).toArray();
    const run = await read(`t,x,y,z,lookAtX,lookAtY,lookAtZ\n${rows((p) => [p.time, p.position, ahead(p)])}`);
    expectPoses(run);
    expect(Object.values(run.frames[0].values)).toEqual(ahead(POSES[0]));
  });

  test.each(['rot_i,rot_j,rot_k,rot_w', 'qi,qj,qk,qw'])('%s is a quaternion', async (names) => {
    expectPoses(await read(`t,x,y,z,${names}\n${PLAIN}`));
  });

  test('a rotation that is not understood is never passed over in silence', async () => {
    const text = 't,x,y,z,rot_a,rot_b,rot_c\n0,1,2,3,4,5,6\n';
    expect((await read(text)).warnings).toEqual([expect.stringContaining('no rotation, though "rot_a"')]);
    expect((await preview(text)).isAmbiguous).toBe(true);
    expect((await read('t,x,y,z,alpha,beta,gamma\n0,1,2,3,4,5,6\n')).warnings).toHaveLength(1);
    expect((await read(text, { columns: 'yaw=rot_a' })).warnings).toEqual([]);
  });

  test("a headset's eyes, which have a row each in turn, are two cameras", async () => {
    const { frames } = await read(`ViewIndex,time_ms,x,y,z\n${rows((_, i) => [i % 2, i * 7, (i % 2) * 0.06, 0, 0])}`);
    expect(frames).toHaveLength(15);
    expect(frames[1]).toMatchObject({ time: 0.014, cameras: [{ position: [0, 0, 0] }, { position: [0.06, 0, 0] }] });
  });

  test('a headset that only turns stands at the origin', async () => {
    const { frames, warnings } = await read('t,yaw,pitch,roll\n0,10,0,0\n');
    expect([frames[0].cameras[0].position, warnings]).toEqual([[0, 0, 0], [expect.stringContaining('on the spot')]]);
  });
});

test.each(['s,m,m,m,,,,', '-,-,-,-,-,-,-,', ',,,,,,,\n[s],[m],[m],[m],[],[],[],[]', 'float,float\nsec,m,m,m'])(
  'rows under the header that describe the columns are no frames: %j',
  async (units) => expectPoses(await read(`time,x,y,z,qx,qy,qz,qw\n${units}\n${PLAIN}`)),
);

test.each(['time x y z qx qy qz qw ', '# time x y z qx qy qz qw', 'time;x;y;z;qx;qy;qz;qw'])(
  'a header may be parted in another way than its rows, also where it is repeated: %s',
  async (names) => expectPoses(await read(`${names}\n${PLAIN}${names}\n`)),
);

describe('a vector in one cell', () => {
  test('needs no brackets, and may be missing while a tracker starts up', async () => {
    const waiting = Array.from({ length: 40 }, (_, i) => `${(i - 40) / 50}\tF\t\t\n`).join('');
    const tracked = rows((p) => [p.time, 'T', p.position.join(), p.rotation.join(' ')], '\t');
    const text = `time\tvalid\tHeadPos\tHeadRot\n${waiting}${tracked}`;
    expectPoses({ frames: (await read(text)).frames.slice(40) });
    expect((await preview(text)).rows[0].slice(0, 3)).toEqual(['0', 'T', '2']);
  });

  test('is no list of ids, and no number with thousands marks', async () => {
    const { frames } = await read('t;x;y;z;ids;score\n0;0.5;0;0;4,5,6;1,234,567.5\n');
    expect(frames[0].values).toEqual({ ids: '4,5,6', score: 1234567.5 });
  });

  test("with labels is Unreal's", async () => {
    expect((await read('t,Pos,Rot\n0,X=1.0 Y=2.0 Z=3.0,P=0 Y=90 R=0\n')).assumed.preset).toBe('unreal');
  });
});

describe('with no header', () => {
  test.each<[string, (pose: Pose, i: number) => unknown[], number]>([
    ['a time, a position and a quaternion', (p) => [p.time, p.position, p.rotation], 50],
    ['no time', (p) => [p.position, p.rotation], 60],
    ['the quaternion first', (p) => [p.time, p.rotation, p.position], 50],
    ['other columns around them', (p, i) => [i, 'left.png', p.time, 2024, p.position, p.rotation, 0.5], 50],
    ['a time and a matrix of 12', (p) => [p.time, p.byRows.slice(0, 12)], 50],
    ['a matrix of 16 by rows', (p) => [p.byRows], 60],
    ['a matrix of 16 by columns', (p) => [p.matrix.elements], 60],
  ])('%s', async (_, cells, rate) => {
    const run = await read(rows(cells));
    expectPoses(run, rate);
    expect((await preview(rows(cells))).isAmbiguous).toBe(true);
    // What it says that it assumed can be given back to it.
    const again = await read(rows(cells), { columns: run.assumed.columns });
    expect([again.frames, again.assumed.columns]).toEqual([run.frames, undefined]);
  });

  test("KITTI's twelve numbers are ten poses a second, with Y down", async () => {
    const run = await read(
      rows((p) => [p.byRows.slice(0, 12)], ' '),
      {},
      '00.txt',
    );
    expectPoses(run, 10);
    expect([run.format, run.hello.space]).toMatchObject(['KITTI trajectory', { up: '-y', forward: 'z' }]);
  });

  test('a time, a position and three angles', async () => {
    expect((await read(rows((p) => [p.time, p.position, 0, 45, 0]))).assumed.columns).toBe(
      'time=1,x=2,y=3,z=4,rx=5,ry=6,rz=7',
    );
  });

  test('one column can be corrected, and the rest stay as they were guessed', async () => {
    const text = rows((p) => [p.time, p.position, p.rotation]);
    const { frames } = await read(text, { columns: 'y=4,z=3,value=1' });
    const [x, y, z] = POSES[1].position;
    expect(frames[1]).toMatchObject({ time: 1 / 60, cameras: [{ position: [x, z, y] }], values: { 'column 1': 0.02 } });
  });

  test('a direction beside a zero is no quaternion, and the refusal on screen names no flag', async () => {
    const text = rows((p, i) => [Math.sin(i), 0.6 * Math.cos(i), 0.8 * Math.cos(i), 0, -1, 0, p.position]);
    const { failure, isAmbiguous, columns } = await preview(text);
    expect([failure, isAmbiguous, columns.length]).toEqual([
      expect.stringMatching(/no header, and its 9 columns/),
      true,
      9,
    ]);
    expect(failure).not.toContain('--');
  });

  test('a comment that names the columns of a trajectory is believed', async () => {
    const text = rows(({ time, position, rotation: [x, y, z, w] }) => [time, position, w, x, y, z], ' ');
    expectPoses(await read(`# time x y z qw qx qy qz\n${text}`, {}, 'walk.txt'));
  });
});

describe('times', () => {
  const timesOf = async (name: string, cells: unknown[], options = {}) => {
    const run = await read(`${name},x,y,z\n${cells.map((cell) => `${cell},0,0,0\n`).join('')}`, options);
    return { ...run, times: run.frames.map(({ time }) => time) };
  };

  test.each([
    ['a .NET date', 637231069485244909n, 1587510148.5244908],
    ['a Windows file time', 132319837485244909n, 1587510148.5244908],
    ['a stopwatch', 0n, 0],
  ])('%s counts in steps of 100 ns', async (_, start, first) => {
    const { times, assumed } = await timesOf('timestamp', [start, start + 166_667n, start + 333_334n]);
    expect(assumed.timeUnit).toBe('ticks');
    expect(times).toEqual([0, 0.0166667, 0.0333334].map((time) => expect.closeTo(first + time, 6)));
  });

  test('ten rows a second in microseconds could be a hundred in ticks', async () => {
    const { assumptions } = await timesOf('time', [0, 100_000]);
    expect(assumptions).toContainEqual(expect.objectContaining({ option: 'timeUnit', value: 'us', doubtful: true }));
  });

  test("a ROS stamp's two halves, and C#'s milliseconds after a colon", async () => {
    expect((await timesOf('stamp.sec,stamp.nanosec', ['5,250000000', '5,500000000'])).times).toEqual([5.25, 5.5]);
    expect((await timesOf('time', ['00:00:01:250'])).times).toEqual([1.25]);
  });

  test('with no time, steps are summed, or else rows are counted', async () => {
    expect((await timesOf('dt', [20, 20, 30])).times).toEqual([0, 0.02, 0.05]);
    expect((await timesOf('hp', [9, 9, 9], { frameRate: 10 })).times).toEqual([0, 0.1, 0.2]);
    expect((await timesOf('render_time', [3, 2, 4, 1])).assumptions).toContainEqual(
      expect.objectContaining({ option: 'frameRate', value: '60', doubtful: true }),
    );
  });

  test('a clock that starts again is a new stretch of the run', async () => {
    const { frames, times, warnings } = await timesOf('time', [0, 1, 2, 3, 0, 1, 2, 0]);
    expect(times).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(frames.map(({ clockRestart }) => clockRestart === 0)).toEqual(times.map((time) => time === 4 || time === 7));
    expect(warnings).toEqual([expect.stringMatching(/starts again at 0 s.* 4.00 s.*once more/)]);
  });
});

describe('a file that ends with no line break', () => {
  const ending = (cell: (i: number) => string, last: string) =>
    read(`t,x,y,z\n${Array.from({ length: 30 }, (_, i) => `${i},0,0,${cell(i)}\n`).join('')}30,0,0,${last}`);

  test.each<[string, (i: number) => string]>([
    ['with fixed decimals', (i) => (12 + i / 8).toFixed(4)],
    ['with an exponent', (i) => (12 + i / 8).toExponential(3).replace('e+', 'e+0')],
    ['that never changes', () => '60'],
  ])('is cut off wherever it ends inside a number %s', async (_, cell) => {
    const whole = cell(30);
    for (let length = 0; length < whole.length; length++) {
      expect(await ending(cell, whole.slice(0, length))).toMatchObject({ truncated: true, frames: { length: 30 } });
    }
    expect(await ending(cell, whole)).toMatchObject({ truncated: false, warnings: [], frames: { length: 31 } });
  });

  test('may be, where a number of any length is far shorter than those before it', async () => {
    const cell = (i: number) => String(12 + Math.sin(i + 1));
    expect(await ending(cell, '11.5')).toMatchObject({
      truncated: false,
      warnings: [expect.stringMatching(/may be cut/)],
    });
    expect(await ending(cell, '1')).toMatchObject({ truncated: true });
  });

  test.each<[(i: number) => string, string]>([
    [(i) => String((i + 60) / 10), '9'],
    [(i) => String(129 - i), '99'],
    [(i) => String(i % 2), '0'],
  ])('is whole where its last number only happens to be short: %#', async (cell, last) => {
    expect(await ending(cell, last)).toMatchObject({ truncated: false, warnings: [], frames: { length: 31 } });
  });
});
