import type { CameraHandle, Vector3 } from '../api';
import type { Camera, Rect } from './engine';
import { distance, type Matrix, newPoint, Pose } from './matrix';

/** A camera as it was when it drew. A game may change it again straight after, to take a shake off. */
export class View extends Pose {
  camera: Camera | undefined;
  /** How likely this is the main view: the share of the screen that it covers. */
  rank = 0;
  /** It was drawn to a part of the screen. */
  isInset = false;
  /** The way that it looks, in world space. */
  readonly forward = newPoint();
  isOrthographic = false;
  private readonly rect = new Float64Array(4);
  private xScale = 1;
  private yScale = 1;
  private xShift = 0;
  private yShift = 0;
  private near: number | undefined;
  private far: number | undefined;

  /** The projection is what the player sees: it has the zoom, and lacks a field of view that was set with no update. */
  take(world: Matrix, projection: Matrix, near?: number, far?: number): void {
    this.set(world);
    this.isOrthographic = projection[11] === 0;
    this.xScale = projection[0];
    this.yScale = projection[5];
    this.xShift = this.isOrthographic ? projection[12] : projection[8] / projection[11];
    this.yShift = this.isOrthographic ? projection[13] : projection[9] / projection[11];
    this.near = near;
    this.far = far;
    const ahead = Math.sign(projection[this.isOrthographic ? 10 : 11]) / this.scale.z;
    this.forward.x = world[8] * ahead;
    this.forward.y = world[9] * ahead;
    this.forward.z = world[10] * ahead;
  }

  /** How far ahead of the camera a point is. */
  depthOf({ x, y, z }: Vector3): number {
    const { position, forward } = this;
    return (x - position.x) * forward.x + (y - position.y) * forward.y + (z - position.z) * forward.z;
  }

  /** Of the angle between its line of sight and the way to a point. */
  cosineTo(point: Vector3): number {
    return this.depthOf(point) / distance(point, this.position);
  }

  place(rect: Rect): void {
    this.isInset = true;
    this.rect.set(rect);
  }

  report(handle: CameraHandle): void {
    const { rect, xScale, yScale, near, far } = this;
    const aspect = Math.abs(yScale / xScale);
    handle.pose(this.position, this.rotation);
    if (this.isOrthographic) handle.orthographic(Math.abs(2 / yScale), aspect, near, far);
    else handle.lens((Math.atan(1 / yScale) * 360) / Math.PI, aspect, near, far);
    if (this.xShift || this.yShift) handle.lensShift(this.xShift, this.yShift);
    if (this.isInset) handle.viewport(rect[0], rect[1], rect[2], rect[3]);
  }
}
