import type { CameraPathData } from '../../protocol/camera-path';
import type { Vec3 } from '../../protocol/frame';
import { type CameraPathPose, pathParts } from '../curves/camera-path';
import { halfHeightOf } from '../math/lens';
import { DEGREES_PER_RADIAN, rotate, turnBetween } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { add, distance } from '../math/vector';
import type { Level } from '../model/level';
import type { Surface } from '../model/level-part';
import type { SpaceConverter } from '../space';
import { tangentAtKey } from './breakdowns';
import type { TimedPose } from './fit';
import { toStandardPose } from './keys';
import { keyShares } from './timing';

/** Enough for a smooth plot and line, and few enough to do again in each move of a drag. */
const SAMPLES = { least: 200, eachKey: 12, most: 2000 };

export interface PathSample extends TimedPose {
  metersPerSecond: number;
  degreesPerSecond: number;
}

/** A path as the game will play it, in the standard space. */
export interface Survey {
  samples: PathSample[];
  keyTimes: number[];
  poseAt(seconds: number): CameraPathPose;
  /** With the rotation that is played there, which is not the key's own when the path aims at a target. */
  keyPose(index: number): CameraPathPose;
  /** The curve's own velocity at a key, in the game's units. */
  tangentAt(index: number): Vec3;
}

/** From sample `first` to sample `last`, the camera or its near plane is in a mesh. */
export interface Clip {
  first: number;
  last: number;
  mesh: string;
}

export function surveyPath(path: CameraPathData, space: SpaceConverter): Survey {
  const { keys, duration } = path;
  // With a length of one second, a path that takes no time still has a shape to draw.
  const parts = pathParts({ ...path, duration: 1 });
  const { parameterAt, poseOn } = parts;
  const poseAtShare = (share: number): CameraPathPose => toStandardPose(poseOn(parameterAt(share)), space);
  const steps = clamp(keys.length * SAMPLES.eachKey, SAMPLES.least, SAMPLES.most);
  const poses = Array.from({ length: steps + 1 }, (_, i) => poseAtShare(i / steps));
  const samples = poses.map((pose, i) => {
    const [from, to] = [Math.max(0, i - 1), Math.min(steps, i + 1)];
    const perSecond = duration > 0 ? steps / (duration * (to - from)) : 0;
    return {
      ...pose,
      time: (duration * i) / steps,
      metersPerSecond: distance(poses[from].position, poses[to].position) * perSecond,
      degreesPerSecond: turnBetween(poses[from].rotation, poses[to].rotation) * DEGREES_PER_RADIAN * perSecond,
    };
  });
  const keyTimes = keyShares(path, parameterAt).map((share) => share * duration);
  return {
    samples,
    keyTimes,
    poseAt: (seconds) => poseAtShare(duration > 0 ? seconds / duration : 1),
    keyPose: (index) => ({ ...toStandardPose(poseOn(index), space), position: space.point(keys[index].position) }),
    tangentAt: (index) => tangentAtKey(parts, index),
  };
}

export function findClips(samples: TimedPose[], level: Level, nearMeters: number, aspect: number): Clip[] {
  const blocks = (surface: Surface): boolean => surface.blocksCamera;
  const solids = samples.map(({ position }) => level.solidAround(position, blocks));
  // A room may be modelled as a plain box, so a solid that holds the whole path is none.
  const isRoom = solids.every((solid) => solid?.name === solids[0]?.name);
  const clips: Clip[] = [];
  for (const [i, { position, rotation, fov }] of samples.entries()) {
    const half = nearMeters * halfHeightOf(fov);
    const corners = [-1, 1, 1, -1].map((x, k) =>
      add(position, rotate(rotation, [x * half * aspect, k < 2 ? half : -half, -nearMeters])),
    );
    let surface = isRoom ? undefined : solids[i];
    if (i > 0) surface ??= level.between(samples[i - 1].position, position, blocks);
    for (const [k, corner] of corners.entries())
      surface ??= level.between(position, corner, blocks) ?? level.between(corner, corners[(k + 1) % 4], blocks);
    if (!surface) continue;
    const open = clips.at(-1);
    if (open?.last === i - 1 && open.mesh === surface.name) open.last = i;
    else clips.push({ first: Math.max(0, i - 1), last: i, mesh: surface.name });
  }
  return clips;
}
