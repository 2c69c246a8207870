import type { CameraHandle, Vector3 } from '../api';
import type { Camera, SceneNode, Tree } from './engine';
import { meaningful } from './labels';
import { addStep, copy, distance, inverse, newPoint, type Point, Pose, transform } from './matrix';
import type { View } from './view';

/** A camera that hangs from a bone has dozens of ancestors. The nearest say the most, and the first of them has the rest. */
const MAX_PARENTS = 6;

/**
 * One of a camera's ancestors. Its stage starts where it stands, and moves by as much as it and those above it carry the
 * camera. So a rig that turns is seen to swing the camera, which has not moved by itself.
 */
interface Parent {
  node: SceneNode;
  name: string;
  position: Point;
  /** Where the camera was in the last frame, in this parent's own space. */
  carried: Point;
}

/** Takes a camera's motion apart, so that "Why did it move?" has an answer in a game that reports no stages. */
export class Stages {
  private parents: Parent[] = [];
  private isOrbiting = false;
  private readonly lastPosition = newPoint();
  private readonly lastPivot = newPoint();
  private readonly orbit = newPoint();
  private readonly point = newPoint();
  private readonly pose = new Pose();
  private readonly matrix = new Float64Array(16);

  constructor(private readonly tree: Tree) {}

  reset(): void {
    this.parents = [];
    this.isOrbiting = false;
  }

  /** By its parents, or with none, by the point that it turns about, or else by the goal that it eases toward. */
  report(handle: CameraHandle, camera: Camera, view: View, pivot?: Vector3, goal?: Vector3): void {
    if (!this.hasSameParents(camera)) this.findParents(camera, view);
    const isOrbiting = this.parents.length === 0 && pivot !== undefined && distance(pivot, view.position) > 0;
    if (isOrbiting) this.reportOrbit(handle, view, pivot);
    else if (this.parents.length > 0) this.reportParents(handle, view);
    else if (goal) {
      handle.stage('goal', goal);
      handle.stage('easing', view.position, view.rotation);
    }
    this.isOrbiting = isOrbiting;
    copy(this.lastPosition, view.position);
  }

  private reportParents(handle: CameraHandle, view: View): void {
    for (const { node, name, position, carried } of this.parents) {
      const matrix = this.tree.matrixOf(node);
      addStep(position, this.lastPosition, transform(this.point, matrix, carried));
      // One frame that is not a number must not spoil all that follow.
      if (Number.isNaN(position.x + position.y + position.z)) copy(position, this.pose.set(matrix).position);
      handle.stage(name, position, this.pose.set(matrix).rotation);
      transform(carried, inverse(matrix, this.matrix), view.position);
    }
    handle.stage('camera', view.position, view.rotation);
  }

  /** The orbit is where the camera would be if the length of its boom had never changed. */
  private reportOrbit(handle: CameraHandle, { position, rotation }: View, pivot: Vector3): void {
    const { orbit, lastPivot, lastPosition } = this;
    if (this.isOrbiting && !Number.isNaN(orbit.x + orbit.y + orbit.z)) {
      const stretch = distance(lastPivot, lastPosition) / distance(pivot, position);
      addStep(orbit, lastPosition, addStep(copy(this.point, pivot), pivot, position, stretch));
    } else copy(orbit, position);
    copy(lastPivot, pivot);
    handle.stage('look-at point', pivot);
    handle.stage('orbit', orbit, rotation);
    handle.stage('boom', position, rotation);
  }

  private hasSameParents(camera: Camera): boolean {
    let node = this.tree.parentOf(camera);
    for (let i = this.parents.length - 1; i >= 0; i--) {
      if (node !== this.parents[i].node) return false;
      node = this.tree.parentOf(node);
    }
    return !node || this.parents.length === MAX_PARENTS;
  }

  private findParents(camera: Camera, view: View): void {
    const { tree } = this;
    const taken = new Set(['camera']);
    this.parents = [];
    copy(this.lastPosition, view.position);
    for (let node = tree.parentOf(camera); node && this.parents.length < MAX_PARENTS; node = tree.parentOf(node)) {
      const depth = this.parents.length;
      const given = meaningful(tree.nameOf(node));
      const name = given && !taken.has(given) ? given : depth > 0 ? `parent ${depth + 1}` : 'parent';
      const matrix = tree.matrixOf(node);
      const position = copy(newPoint(), this.pose.set(matrix).position);
      taken.add(name);
      this.parents.unshift({ node, name, position, carried: transform(newPoint(), inverse(matrix), view.position) });
    }
  }
}
