import type { Quat, Vec3 } from '../protocol/frame';
import type { Space } from '../protocol/space';
import type { Angles } from './angles';
import { angleSignsOf, anglesOf } from './angles';
import { axisVector } from './math/axis';
import { conjugate, fromBasis, multiply } from './math/quaternion';
import { cross, scale } from './math/vector';

/**
 * Converts between a game's space and the standard one, in which all drawing and analysis is done: metres,
 * right-handed, Y up, and cameras that look along their own -Z with their own Y up.
 *
 * The camera's forward axis, where it is level, becomes the standard -Z, so an unrotated camera stays unrotated.
 */
export class SpaceConverter {
  /** Whether the conversion mirrors, so that triangles change their winding. */
  readonly mirrors: boolean;
  readonly angleSigns: Angles;
  /** For each standard axis, the game's axis that it comes from, and with which sign. */
  private readonly source: number[];
  private readonly sign: number[];
  /** Turns the standard camera axes into the game's camera axes. */
  private readonly cameraAxes: Quat;

  constructor(readonly space: Space) {
    this.mirrors = space.handedness === 'left';
    this.angleSigns = angleSignsOf(space);
    const up = axisVector(space.up);
    const level = [space.forward, space.cameraUp ?? space.up].find((axis) => axis.at(-1) !== space.up.at(-1));
    const back = scale(axisVector(level ?? space.forward), -1);
    const rows = [scale(cross(up, back), this.mirrors ? -1 : 1), up, back];
    this.source = rows.map((row) => row.findIndex((part) => part !== 0));
    this.sign = rows.map((row, i) => row[this.source[i]]);
    const cameraUp = this.direction(axisVector(space.cameraUp ?? space.up));
    const cameraBack = scale(this.direction(axisVector(space.forward)), -1);
    this.cameraAxes = fromBasis(cross(cameraUp, cameraBack), cameraUp, cameraBack);
  }

  meters(gameLength: number): number {
    return gameLength / this.space.unitsPerMeter;
  }

  direction(v: readonly number[]): Vec3 {
    const { source, sign } = this;
    return [sign[0] * v[source[0]], sign[1] * v[source[1]], sign[2] * v[source[2]]];
  }

  point(v: Vec3): Vec3 {
    const { source, sign } = this;
    const by = 1 / this.space.unitsPerMeter;
    return [sign[0] * v[source[0]] * by, sign[1] * v[source[1]] * by, sign[2] * v[source[2]] * by];
  }

  /** Sizes or scale factors along the axes, which have no sign. Units are left as they are. */
  extents(v: Vec3): Vec3 {
    return [v[this.source[0]], v[this.source[1]], v[this.source[2]]];
  }

  /** The rotation of an object whose vertices were converted with `point`. */
  rotation(q: Quat): Quat {
    const [x, y, z] = this.direction(q);
    return this.mirrors ? [-x, -y, -z, q[3]] : [x, y, z, q[3]];
  }

  cameraRotation(q: Quat): Quat {
    return multiply(this.rotation(q), this.cameraAxes);
  }

  /** Yaw, pitch and roll as the game counts them, of a camera rotation in the standard space. */
  gameAngles(q: Quat): Angles {
    return this.flipAngles(anglesOf(q));
  }

  /** From the standard signs to the game's, or back. */
  flipAngles({ yaw, pitch, roll }: Angles): Angles {
    const signs = this.angleSigns;
    return { yaw: signs.yaw * yaw, pitch: signs.pitch * pitch, roll: signs.roll * roll };
  }

  toGameDirection(v: readonly number[]): Vec3 {
    const game: Vec3 = [0, 0, 0];
    for (let i = 0; i < 3; i++) game[this.source[i]] = this.sign[i] * v[i];
    return game;
  }

  toGamePoint(v: Vec3): Vec3 {
    return scale(this.toGameDirection(v), this.space.unitsPerMeter);
  }

  toGameCameraRotation(q: Quat): Quat {
    const standard = multiply(q, conjugate(this.cameraAxes));
    return [...scale(this.toGameDirection(standard), this.mirrors ? -1 : 1), standard[3]];
  }
}
