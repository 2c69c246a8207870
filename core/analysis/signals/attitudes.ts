import type { Quat, Vec3 } from '../../../protocol/frame';

const UPRIGHT = 0.9;

/** Sums up how a camera has lain and turned in the world, axis by axis. */
export class Attitudes {
  /** Degrees turned about each axis of the world, and metres travelled along it. */
  readonly turned: Vec3 = [0, 0, 0];
  readonly travelled: Vec3 = [0, 0, 0];
  seconds = 0;
  /** Seconds with its up axis pointing down. */
  upsideDownSeconds = 0;
  /** Its first pose was upright, to within 25°. */
  beganUpright = false;
  private readonly squares = new Float64Array(9);

  push([x, y, z, w]: Quat, turn: Vec3, step: Vec3, dt: number): void {
    const { squares } = this;
    const upward = 1 - 2 * (x * x + z * z);
    squares[0] += dt * (1 - 2 * (y * y + z * z)) ** 2;
    squares[1] += dt * (2 * (x * y + z * w)) ** 2;
    squares[2] += dt * (2 * (x * z - y * w)) ** 2;
    squares[3] += dt * (2 * (x * y - z * w)) ** 2;
    squares[4] += dt * upward ** 2;
    squares[5] += dt * (2 * (y * z + x * w)) ** 2;
    squares[6] += dt * (2 * (x * z + y * w)) ** 2;
    squares[7] += dt * (2 * (y * z - x * w)) ** 2;
    squares[8] += dt * (1 - 2 * (x * x + y * y)) ** 2;
    for (let axis = 0; axis < 3; axis++) {
      this.turned[axis] += Math.abs(turn[axis]);
      this.travelled[axis] += Math.abs(step[axis]);
    }
    if (this.seconds === 0) this.beganUpright = upward > UPRIGHT;
    this.seconds += dt;
    if (upward < 0) this.upsideDownSeconds += dt;
  }

  /** The root mean square of the cosine between one of its own axes and one of the world's. 0 is always square to it. */
  alignment(own: number, world: number): number {
    return Math.sqrt(this.squares[3 * own + world] / this.seconds);
  }
}
