import { expect, test } from 'vitest';
import { describeAngles } from '../../core/angles';
import { readCsv } from '../../core/import/csv';
import { PRESETS } from '../../core/import/presets';
import { SpaceConverter } from '../../core/space';
import { drain, textFile } from '../support/sources';

test.each(['unity', 'unreal', 'threejs', 'godot', 'ros', 'airsim'] as const)(
  'angles that %s wrote are shown as it wrote them',
  async (preset) => {
    const table = textFile('run.csv', 'time,x,y,z,yaw,pitch,roll\n0,0,0,0,45,20,-10\n');
    const { frames } = await drain(readCsv(table, { preset }));
    const space = new SpaceConverter(PRESETS[preset].space);
    expect(space.gameAngles(space.cameraRotation(frames[0].cameras[0].rotation))).toEqual({
      yaw: expect.closeTo(45),
      pitch: expect.closeTo(20),
      roll: expect.closeTo(-10),
    });
  },
);

test('the convention is named', () => {
  expect([PRESETS.unity, PRESETS.unreal, PRESETS.threejs].map(({ space }) => describeAngles(space))).toEqual([
    'As in Unity, + turns right, looks down, rolls left',
    'As in Unreal, + turns right, looks up, rolls right',
    '+ turns left, looks up, rolls left',
  ]);
});
