import type { Quat, Vec3 } from '../../protocol/frame';
import { unit } from '../math/quaternion';
import { allFinite } from '../math/vector';

/** Keys of one property, held to glTF's rules: finite, at rising 32-bit times, and rotations of unit length. */
export class Keys {
  readonly times: number[] = [];
  readonly values: number[] = [];
  /** How many samples could not be keys. */
  skipped = 0;

  constructor(readonly width: 1 | 3 | 4) {}

  add(seconds: number, sample: number[]): void {
    const value = this.width === 4 ? this.continuing(sample as Quat) : sample;
    const time = Math.fround(seconds);
    if (!allFinite([time, ...value.map(Math.fround)])) {
      this.skipped++;
      return;
    }
    if (time === this.times.at(-1)) {
      this.values.length -= this.width;
      this.skipped++;
    } else {
      this.times.push(time);
    }
    this.values.push(...value);
  }

  get first(): number[] {
    return this.values.slice(0, this.width);
  }

  get varies(): boolean {
    return this.values.some((value, i) => value !== this.values[i % this.width]);
  }

  /** Of a quaternion and its negative, the one nearer the last key: some players would take the long way round. */
  private continuing(given: Quat): number[] {
    // Rounded first, so that a length too great or small to square is invalid rather than wrong.
    const rotation = unit(given.map(Math.fround) as Quat);
    const last = this.values.slice(-4);
    const agreement = last.reduce((sum, part, i) => sum + part * rotation[i], 0);
    return agreement < 0 ? rotation.map((part) => -part) : rotation;
  }
}

/** The motion of a camera, a target or a mesh, in the standard space. */
export class Motion {
  readonly translation = new Keys(3);
  readonly rotation = new Keys(4);
  readonly scale = new Keys(3);

  add(seconds: number, position: Vec3, rotation?: Quat, scale?: Vec3): void {
    this.translation.add(seconds, position);
    if (rotation) this.rotation.add(seconds, rotation);
    if (scale) this.scale.add(seconds, scale);
  }

  holdUntil(seconds: number): void {
    for (const keys of [this.translation, this.rotation, this.scale]) {
      if (Math.fround(seconds) > (keys.times.at(-1) ?? Number.POSITIVE_INFINITY))
        keys.add(seconds, keys.values.slice(-keys.width));
    }
  }
}
