import type { Quat, Vec3 } from '../../../protocol/frame';
import { unit } from '../../math/quaternion';
import { allFinite } from '../../math/vector';

/** Keys of one property, held to glTF's rules: finite, at rising 32-bit times, and rotations of unit length. */
export class Keys {
  readonly times: number[] = [];
  readonly values: number[] = [];

  /** With `isSparse`, a value that stays has a key at each end of its stay, and none between. */
  constructor(
    readonly width: 1 | 3 | 4,
    private readonly isSparse = false,
  ) {}

  /** Says whether the sample could be a key. One at the time of the last key replaces that. */
  add(seconds: number, sample: number[]): boolean {
    const { times, values, width } = this;
    const value = width === 4 ? this.continuing(sample as Quat) : sample;
    const time = Math.fround(seconds);
    // Twice a position must fit too, since an origin may be taken off it.
    if (!allFinite([time, ...value.map((part) => Math.fround(2 * part))])) return false;
    const stays =
      this.isSparse && times.length > 1 && values.slice(-2 * width).every((part, i) => part === value[i % width]);
    if (stays || time === times.at(-1)) {
      times.pop();
      values.length -= width;
    }
    times.push(time);
    values.push(...value);
    return true;
  }

  /** Keeps a player from sliding towards the next key before this time. */
  holdUntil(seconds: number): void {
    if (Math.fround(seconds) > (this.times.at(-1) ?? Number.POSITIVE_INFINITY))
      this.add(seconds, this.values.slice(-this.width));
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
    const rotation = unit(given.map(Math.fround) as Quat).map(Math.fround);
    const last = this.values.slice(-4);
    const agreement = last.reduce((sum, part, i) => sum + part * rotation[i], 0);
    return agreement < 0 ? rotation.map((part) => -part) : rotation;
  }
}

/** The motion of a camera, a target or a mesh, in the standard space. */
export class Motion {
  readonly translation: Keys;
  readonly rotation: Keys;
  readonly scale: Keys;

  constructor(readonly isSparse = false) {
    this.translation = new Keys(3, isSparse);
    this.rotation = new Keys(4, isSparse);
    this.scale = new Keys(3, isSparse);
  }

  /** Says whether all of it could be keys. */
  place(seconds: number, position: Vec3, rotation: Quat, scale: Vec3): boolean {
    const added = [
      this.translation.add(seconds, position),
      this.rotation.add(seconds, rotation),
      this.scale.add(seconds, scale),
    ];
    return added.every(Boolean);
  }

  holdUntil(seconds: number): void {
    for (const keys of [this.translation, this.rotation, this.scale]) keys.holdUntil(seconds);
  }
}
