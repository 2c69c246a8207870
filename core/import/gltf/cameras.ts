import type { Matrix4 } from 'three';
import { overLimit } from '../../../protocol/errors';
import type { CameraSample, Vec3 } from '../../../protocol/frame';
import { DEGREES_PER_RADIAN, fromBasis } from '../../math/quaternion';
import { cross, normalize } from '../../math/vector';
import { amountOf, CHOICES } from '../options';
import type { Reading } from '../reading';
import type { SceneNode } from './scene';
import type { Gltf } from './schema';
import type { Track } from './tracks';

/** Keys this close together are taken for baked frames: a little under film's 24 a second, and half of that. */
const BAKED_GAP_SECONDS = 1 / 11;
/** Over four hours at 60 a second. Two keys far apart must not make frames without end. */
const MAX_ADDED_FRAMES = 1_000_000;

/** Frames that are handed on at a time, so that a long animation is never all in memory. */
export const FRAMES_IN_A_GROUP = 256;

/** The time of every key, and where keys are sparse, evenly spaced times between them. */
export function frameTimes(tracks: Track[], keysAreFrames: boolean, reading: Reading): number[] {
  const distinct = new Set(tracks.map(({ times }) => times));
  const keys = [...new Set([...distinct].flatMap((times) => Array.from(times)))].sort((a, b) => a - b);
  if (keys.length < 2) return [keys[0] ?? 0];
  const span = keys[keys.length - 1] - keys[0];
  const baked = keysAreFrames || span / (keys.length - 1) <= BAKED_GAP_SECONDS;
  const reason = baked ? 'each key looks like a frame' : 'the keys are too far apart to show the motion between them';
  const rate = reading.assume('frameRate', baked ? 'keys' : '60', reason, ['keys', ...CHOICES.frameRate]);
  if (rate === 'keys') return keys;
  if (span * amountOf(rate) > MAX_ADDED_FRAMES) {
    throw overLimit('frames between the keys of an animation', MAX_ADDED_FRAMES, 'use --frame-rate keys');
  }
  return keys.flatMap((time, i) => {
    const gap = (keys[i + 1] ?? time) - time;
    const steps = Math.max(1, Math.round(gap * amountOf(rate)));
    return Array.from({ length: steps }, (_, step) => time + (gap * step) / steps);
  });
}

/** A camera's pose and lens. Scale moves a camera and does not change its view, as glTF prescribes. */
export function cameraSample(
  json: Gltf,
  node: SceneNode,
  world: Matrix4,
  tracks: Map<string, Track>,
  time: number,
): CameraSample {
  const column = (i: number): Vec3 => world.elements.slice(i * 4, i * 4 + 3) as Vec3;
  const back = normalize(column(2));
  const right = normalize(cross(column(1), back));
  const sample: CameraSample = {
    name: node.name,
    position: column(3),
    rotation: fromBasis(right, cross(back, right), back),
  };

  const index = node.json.camera ?? 0;
  const { perspective, orthographic } = json.cameras[index];
  const kind = perspective ? 'perspective' : 'orthographic';
  const lens: Record<string, number | undefined> = { ...(perspective ?? orthographic) };
  const [yfov, aspectRatio, xmag, ymag, znear, zfar] = ['yfov', 'aspectRatio', 'xmag', 'ymag', 'znear', 'zfar'].map(
    (property) => tracks.get(`/cameras/${index}/${kind}/${property}`)?.at(time)[0] ?? lens[property],
  );
  if (yfov !== undefined) sample.fov = yfov * DEGREES_PER_RADIAN;
  if (ymag !== undefined) sample.orthoHeight = 2 * ymag;
  const aspect = xmag && ymag ? xmag / ymag : aspectRatio;
  if (aspect !== undefined) sample.aspect = aspect;
  if (znear !== undefined) sample.near = znear;
  if (zfar !== undefined) sample.far = zfar;
  return sample;
}
