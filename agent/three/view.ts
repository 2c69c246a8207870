import type { CameraHandle } from '../api';
import { Pose } from './matrix';
import type { Camera } from './objects';

/** A camera as it was when it drew. A game may change it again straight after, to take a shake off. */
export class View {
  camera: Camera | undefined;
  /** How likely this is the main view: the share of the screen that it covers. */
  rank = 0;
  /** It was drawn to a part of the screen. */
  isInset = false;
  readonly pose = new Pose();
  private readonly rect = new Float64Array(4);
  private xScale = 1;
  private yScale = 1;

  take(camera: Camera): void {
    this.camera = camera;
    this.isInset = false;
    this.pose.set(camera.matrixWorld.elements);
    // The matrix is what the player sees: it has the zoom, and lacks a `fov` that was set with no update.
    this.xScale = camera.projectionMatrix.elements[0];
    this.yScale = camera.projectionMatrix.elements[5];
  }

  place(x: number, y: number, width: number, height: number): void {
    this.isInset = true;
    this.rect.set([x, y, width, height]);
  }

  report(handle: CameraHandle): void {
    const { camera, pose, rect, xScale, yScale } = this;
    const aspect = Math.abs(yScale / xScale);
    handle.pose(pose.position, pose.rotation);
    if (camera?.isOrthographicCamera) handle.orthographic(Math.abs(2 / yScale), aspect, camera.near, camera.far);
    else handle.lens((Math.atan(1 / yScale) * 360) / Math.PI, aspect, camera?.near, camera?.far);
    if (this.isInset) handle.viewport(rect[0], rect[1], rect[2], rect[3]);
  }
}
