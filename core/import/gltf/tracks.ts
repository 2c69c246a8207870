import { Quaternion } from 'three';
import { InputError } from '../../../protocol/errors';
import { firstWhere } from '../../search';
import { quoted } from '../lines';
import type { Reading } from '../reading';
import { damaged, type GltfData, itemOf } from './data';
import type { Gltf } from './schema';

type Animation = Gltf['animations'][number];

/** The properties that are followed, as JSON pointers. */
const FOLLOWED =
  /^\/(nodes\/\d+\/(translation|rotation|scale)|cameras\/\d+\/\w+\/(yfov|aspectRatio|[xy]mag|znear|zfar))$/;

/** One property's keys. Before the first and after the last, it holds still. */
export class Track {
  constructor(
    readonly times: ArrayLike<number>,
    private readonly values: ArrayLike<number>,
    private readonly width: number,
    private readonly interpolation: Animation['samplers'][number]['interpolation'],
  ) {
    const perKey = interpolation === 'CUBICSPLINE' ? 3 : 1;
    if (times.length === 0 || values.length !== times.length * width * perKey) {
      throw damaged('an animation does not have a value for each of its keys');
    }
    for (let i = 0; i < times.length; i++) {
      if (!Number.isFinite(times[i]) || times[i] < times[i - 1])
        throw damaged("an animation's key times are not in order");
    }
  }

  at(time: number): number[] {
    const key = this.keyAt(time);
    const from = this.value(key);
    if (this.interpolation === 'STEP' || time <= this.times[key] || key === this.times.length - 1) return from;
    const to = this.value(key + 1);
    const span = this.times[key + 1] - this.times[key];
    const t = (time - this.times[key]) / span;
    if (this.interpolation === 'LINEAR') {
      if (this.width === 4) return new Quaternion().fromArray(from).slerp(new Quaternion().fromArray(to), t).toArray();
      return from.map((start, i) => start + (to[i] - start) * t);
    }
    // Hermite, with each key stored as its in-tangent, its value and its out-tangent. Tangents are per second.
    const [leaving, arriving] = [this.stored(key * 3 + 2), this.stored(key * 3 + 3)];
    const blend = t * t * (3 - 2 * t);
    return from.map(
      (start, i) => start + (to[i] - start) * blend + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]),
    );
  }

  /** Whether a value that was held at `before` has jumped by `time`. A step on every frame is only baked motion. */
  jumps(before: number, time: number): boolean {
    if (this.interpolation !== 'STEP') return false;
    const [held, key] = [this.keyAt(before), this.keyAt(time)];
    const value = this.value(key);
    return this.times[held] < before && this.value(held).some((part, i) => part !== value[i]);
  }

  private keyAt(time: number): number {
    return Math.max(0, firstWhere(this.times.length, (i) => this.times[i] > time) - 1);
  }

  private value(key: number): number[] {
    return this.stored(this.interpolation === 'CUBICSPLINE' ? key * 3 + 1 : key);
  }

  private stored(item: number): number[] {
    return Array.from({ length: this.width }, (_, i) => this.values[item * this.width + i]);
  }
}

/** The tracks of the animations that play, by the pointer of their property. `moves` picks out those of cameras. */
export function readTracks(data: GltfData, moves: (pointer: string) => boolean, reading: Reading): Map<string, Track> {
  const tracks = new Map<string, Track>();
  for (const { channels, samplers } of chooseAnimations(data.json.animations, moves, reading)) {
    for (const channel of channels) {
      const pointer = pointerOf(channel);
      if (!FOLLOWED.test(pointer) || tracks.has(pointer)) continue;
      const { input, output, interpolation } = itemOf(samplers, channel.sampler, 'animation sampler');
      const width = pointer.endsWith('rotation') ? 4 : pointer.startsWith('/nodes') ? 3 : 1;
      const values = data.numbers(output, width === 1 ? 'SCALAR' : `VEC${width}`);
      tracks.set(pointer, new Track(data.numbers(input, 'SCALAR'), values, width, interpolation));
    }
  }
  return tracks;
}

function pointerOf({ target }: Animation['channels'][number]): string {
  return target.extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${target.node}/${target.path}`;
}

/** Blender writes an animation for each object, to be played together. Two that move the same thing are takes. */
function chooseAnimations(animations: Animation[], moves: (pointer: string) => boolean, reading: Reading): Animation[] {
  const names = animations.map(({ name }, i) =>
    name && name !== 'all' && animations.findIndex((other) => other.name === name) === i ? name : `#${i + 1}`,
  );
  const pointers = animations.map(({ channels }) => channels.map(pointerOf).filter(moves));
  const ofCameras = names.filter((_, i) => pointers[i].length > 0);
  if (ofCameras.length < 2 && !reading.options.animation) return animations;
  const takes = new Set(pointers.flat()).size < pointers.flat().length;
  const reason = takes ? 'several animations move the same camera' : 'the animations move different things';
  const chosen = reading.assume('animation', takes ? ofCameras[0] : 'all', reason, ['all', ...ofCameras]);
  if (chosen === 'all') return animations;
  if (names.includes(chosen)) return [animations[names.indexOf(chosen)]];
  throw new InputError(
    `no animation is named ${quoted(chosen)}: the file has ${names.map(quoted).join(', ') || 'none'}`,
  );
}
