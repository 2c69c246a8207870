import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { anglesOf } from '../../../core/angles';
import { createCameraPath } from '../../../core/curves';
import { insertOnPath } from '../../../core/editing/breakdowns';
import { gameTurn, turned } from '../../../core/editing/drag';
import { fitPath } from '../../../core/editing/fit';
import { aimAtTarget, fromAngles, toGameKey } from '../../../core/editing/keys';
import { pullFace } from '../../../core/editing/shape';
import { findClips, surveyPath } from '../../../core/editing/survey';
import { distance } from '../../../core/math/vector';
import { Level } from '../../../core/model/level';
import { buildPart } from '../../../core/model/level-part';
import { SpaceConverter } from '../../../core/space';
import { parseTuning } from '../../../main/hub/tuning-file';
import type { CameraKey, CameraPathData } from '../../../protocol/camera-path';
import type { Vec3 } from '../../../protocol/frame';
import { DEFAULT_SPACE } from '../../../protocol/space';

const standard = new SpaceConverter(DEFAULT_SPACE);
const zUp = new SpaceConverter({ up: 'z', forward: 'x', handedness: 'left', unitsPerMeter: 100 });
const key = (...position: Vec3): CameraKey => ({ position, rotation: [0, 0, 0, 1], fov: 60 });
const pathOf = (...keys: CameraKey[]): CameraPathData => ({ version: 1, duration: 2, keys });

test('a pulled face stops at its limit, and the face across from it stays', () => {
  const position = { path: 'center', value: [0, 0, 0] as Vec3 };
  const size = { path: 'size', value: [200, 200, 200] as Vec3, max: 300 };
  expect(pullFace({ kind: 'box', position, size }, 2, 1, 5, zUp)).toEqual({
    size: [200, 200, 300],
    center: [0, 0, 50],
  });
});

test.each([standard, zUp])('turning and aiming work in the axes of the game (%#)', (space) => {
  const rotation = turned(toGameKey(key(0, 0, 0), space).rotation, gameTurn([0, 1, 0], Math.PI / 6, space));
  expect(anglesOf(space.cameraRotation(rotation)).yaw).toBeCloseTo(30, 2);
  const path = aimAtTarget({ ...pathOf(toGameKey(key(0, 0, 0), space)), target: space.toGamePoint([-4, 4, 0]) }, space);
  const { yaw, pitch, roll } = anglesOf(surveyPath(path, space).poseAt(0).rotation);
  expect([yaw, pitch, roll]).toEqual([90, 45, 0].map((angle) => expect.closeTo(angle, 3)));
});

test('a few keys fly an eased arc again', () => {
  const poses = Array.from({ length: 301 }, (_, i) => {
    const angle = 3 * (i / 300) ** 2;
    const position: Vec3 = [10 * Math.sin(angle), 2, 10 * Math.cos(angle)];
    return { time: i / 60, position, rotation: fromAngles({ yaw: angle * 57.3, pitch: 0, roll: 0 }), fov: 50 };
  });
  const { path } = fitPath(poses);
  expect(path).toMatchObject({ easing: 'in', duration: 5 });
  expect(path.keys.length).toBeLessThan(20);
  const { poseAt } = createCameraPath(path);
  for (const { time, position } of poses) expect(distance(poseAt(time).position, position)).toBeLessThan(0.15);
});

test('one key, keys in one place and no duration give no NaN', () => {
  const still = key(1, 2, 3);
  for (const path of [pathOf(still), pathOf(still, still), { ...pathOf(still, key(0, 0, 0)), duration: 0 }])
    expect(JSON.stringify([surveyPath(path, standard), insertOnPath(path, 1, standard)])).not.toContain('null');
});

test('clipping is marked from where the near plane enters a solid to where the camera leaves it', () => {
  const level = new Level();
  const positions = [...new BoxGeometry(2, 2, 2).toNonIndexed().getAttribute('position').array];
  level.set('crate', [buildPart({ type: 'mesh', name: 'crate', positions }, standard)]);
  const { samples } = surveyPath(pathOf(key(0.1, 0, 5), key(0.1, 0, -5)), standard);
  expect(samples[50].metersPerSecond).toBeCloseTo(5);
  const clips = findClips(samples, level, 0.5, 1).map(({ first, last }) => [samples[first].time, samples[last].time]);
  expect(clips).toEqual([[expect.closeTo(0.7, 1), expect.closeTo(1.2, 1)]]);
  expect(findClips(surveyPath(pathOf(key(3, 0, 5), key(3, 0, -5)), standard).samples, level, 0.5, 1)).toEqual([]);
});

test('a broken path in a tuning file is named with its line', () => {
  const file = { version: 1, values: { intro: pathOf({ ...key(0, 0, 0), fov: 0 }) } };
  expect(() => parseTuning(JSON.stringify(file, null, 1))).toThrow(
    /^line 20: "intro" is not a camera path: keys.0.fov/,
  );
});
