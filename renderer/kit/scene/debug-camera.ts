import { halfHeightOf } from '../../../core/math/lens';
import { fromAxisAngle, multiply, rotate } from '../../../core/math/quaternion';
import { clamp } from '../../../core/math/scalar';
import { add, scale, subtract } from '../../../core/math/vector';
import type { Quat, Vec3 } from '../../../protocol/frame';
import { UP } from './draw/figures';
import type { Eye } from './draw/projection';

const FOV_DEGREES = 40;
export const USUAL_PITCH = -0.56;

export interface Ball {
  center: Vec3;
  radius: number;
}

/** The debug camera: it looks at a pivot from a distance, in the standard space. Angles are in radians. */
export class DebugCamera {
  pivot: Vec3 = [0, 0, 0];
  yaw = 0.7;
  pitch = USUAL_PITCH;
  distance = 12;
  orthographic = false;
  fovYDegrees = FOV_DEGREES;

  /** The height of the picture at the pivot, over the distance to it. */
  private get spread(): number {
    return 2 * halfHeightOf(this.fovYDegrees);
  }

  get rotation(): Quat {
    return multiply(fromAxisAngle(UP, this.yaw), fromAxisAngle([1, 0, 0], this.pitch));
  }

  get position(): Vec3 {
    return add(this.pivot, rotate(this.rotation, [0, 0, this.distance]));
  }

  get eye(): Eye {
    const { position, rotation, distance } = this;
    const lens = this.orthographic
      ? { orthoHeight: distance * this.spread, near: -2 * distance, far: 200 * distance }
      : { near: distance / 50, far: 1e4 * distance };
    return { position, rotation, fovYDegrees: this.fovYDegrees, ...lens };
  }

  orbit(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -Math.PI / 2, Math.PI / 2);
  }

  /** Turns where it stands. */
  look(yaw: number, pitch: number): void {
    const { position } = this;
    this.orbit(yaw, pitch);
    this.pivot = add(this.pivot, subtract(position, this.position));
  }

  /** Along its own axes, in heights of the picture. */
  move(by: Vec3): void {
    this.pivot = add(this.pivot, rotate(this.rotation, scale(by, this.distance * this.spread)));
  }

  zoom(factor: number): void {
    this.distance = clamp(this.distance * factor, 1e-3, 1e9);
  }

  /** The distance from which a ball fills a picture of this shape. */
  fit(radius: number, aspect: number): void {
    this.distance = (2.1 * radius) / this.spread / Math.min(1, aspect);
    this.zoom(1);
  }
}
