import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { anglesOf } from '../../../core/angles';
import { createCameraPath } from '../../../core/curves';
import { insertOnPath } from '../../../core/editing/breakdowns';
import { gameTurn, turned } from '../../../core/editing/drag';
import { fitPath } from '../../../core/editing/fit';
import { aimAtTarget, changeKey, deleteKey, fromAngles, insertKey, toGameKey } from '../../../core/editing/keys';
import { pullFace } from '../../../core/editing/shape';
import { findClips, surveyPath } from '../../../core/editing/survey';
import { retimeKey, timed } from '../../../core/editing/timing';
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
  const { timed, eased } = fitPath(poses);
  const { path } = timed;
  expect(eased.path).toMatchObject({ version: 1, easing: 'in', duration: 5 });
  expect(path.keys.length).toBeLessThan(20);
  const { poseAt } = createCameraPath(path);
  for (const { time, position } of poses) expect(distance(poseAt(time).position, position)).toBeLessThan(0.15);
});

test('a shot that waits, cuts and zooms is flown again at its own pace, and says how far off it is', () => {
  const poses = Array.from({ length: 361 }, (_, i) => {
    const time = i / 60;
    const position: Vec3 = [3 * Math.min(time, 2) ** 2, 2, time > 4 ? 20 : 0];
    const rotation = fromAngles({ yaw: 20 * Math.max(0, time - 3), pitch: 0, roll: 0 });
    return { time: 100 + time, position, rotation, fov: 50 + 10 * Math.sin(time) };
  });
  // The game was paused for a frame.
  const { timed, eased } = fitPath(poses.toSpliced(180, 0, poses[180]));
  for (const { path, off } of [timed, eased]) {
    const { poseAt } = createCameraPath(path);
    const meters = Math.max(...poses.map(({ time, position }) => distance(poseAt(time - 100).position, position)));
    expect(off.meters).toBeCloseTo(meters, 2);
  }
  expect(timed.off.meters).toBeLessThan(0.12);
  expect(Math.max(timed.off.degrees, 2 * timed.off.fovDegrees)).toBeLessThan(1);
  expect(timed.path.keys.length).toBeLessThan(40);
  expect(eased.off.meters).toBeGreaterThan(2);
});

test('a still shot, and a single pose, are one key', () => {
  const still = [0, 1, 2].map((time) => ({ ...key(1, 2, 3), time }));
  for (const poses of [still, still.slice(1, 2)])
    expect(fitPath(poses).timed.path).toMatchObject({ version: 1, keys: [key(1, 2, 3)] });
});

test('timed keys keep their times when one is moved, and when a key comes or goes at an end', () => {
  const timesOf = (path) => surveyPath(path, standard).keyTimes;
  const at = (...times) => times.map((time) => expect.closeTo(time, 3));
  const path = timed({
    ...pathOf(key(0, 0, 0), key(1, 0, 0), key(2, 0, 0), key(6, 0, 0)),
    curve: 'linear',
    duration: 6,
  });
  expect(timesOf(changeKey(path, 1, key(1, 9, 0)))).toEqual(at(0, 1, 2, 6));
  expect(timesOf(insertKey(path, 4, key(7, 0, 0)))).toEqual(at(0, 1, 2, 6, 8));
  expect(timesOf(deleteKey(path, 0))).toEqual(at(0, 1, 5));
  expect(timesOf(deleteKey(path, 3))).toEqual(at(0, 1, 2));
  expect(timesOf(deleteKey(path, 1))).toEqual(at(0, 2, 6));
  expect(timesOf(retimeKey({ ...path, easing: 'in-out' }, 2, 5))[2]).toBeCloseTo(5, 3);
  expect(timesOf(retimeKey(path, 1, 5))[1]).toBeCloseTo(2, 2);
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
