import { halfHeightOf } from '../../../../core/math/lens';
import { rotate } from '../../../../core/math/quaternion';
import { add, dot, normalize, scale, subtract } from '../../../../core/math/vector';
import type { Quat, Vec3 } from '../../../../protocol/frame';

/** A point of view, in the standard space. With an `orthoHeight` it is orthographic. */
export interface Eye {
  position: Vec3;
  rotation: Quat;
  fovYDegrees: number;
  orthoHeight?: number;
  near: number;
  far: number;
  /** Where its axis meets the picture, from -1 to 1, to the right and up. */
  lensShift?: [x: number, y: number];
}

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

export type Pixel = [x: number, y: number];

/** Lines are cut this many pixels outside the picture, so that their ends do not show. */
const MARGIN = 8;

/** Takes the standard space to CSS pixels. It works in 64 bits, so it is as steady far from the origin as near it. */
export class Projection {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  /** Pixels a metre: at a depth of one metre, or at any depth if it is orthographic. */
  private readonly zoom: number;
  /** Where the eye's axis meets the picture. */
  readonly centre: Pixel;

  constructor(
    readonly eye: Eye,
    readonly width: number,
    readonly height: number,
  ) {
    this.right = rotate(eye.rotation, [1, 0, 0]);
    this.up = rotate(eye.rotation, [0, 1, 0]);
    this.forward = rotate(eye.rotation, [0, 0, -1]);
    const [xShift = 0, yShift = 0] = eye.lensShift ?? [];
    this.centre = [(width * (1 + xShift)) / 2, (height * (1 - yShift)) / 2];
    this.zoom = height / (eye.orthoHeight ?? 2 * halfHeightOf(eye.fovYDegrees));
  }

  depth(point: Vec3): number {
    return dot(subtract(point, this.eye.position), this.forward);
  }

  /** The metres that some pixels span at a point. */
  meters(pixels: number, at: Vec3): number {
    return (pixels * (this.eye.orthoHeight ? 1 : Math.max(this.eye.near, Math.abs(this.depth(at))))) / this.zoom;
  }

  /** Nothing for a point that is behind the eye, or is not finite. It may be outside the picture. */
  pixel(point: Vec3): Pixel | undefined {
    const local = this.local(point);
    return local[2] >= this.eye.near && Number.isFinite(local[0] + local[1]) ? this.flatten(local) : undefined;
  }

  contains([x, y]: Pixel, margin = 0): boolean {
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  /** The part of a line that is in the picture. */
  segment(from: Vec3, to: Vec3): [Pixel, Pixel] | undefined {
    let [a, b] = [this.local(from), this.local(to)];
    const { near } = this.eye;
    if (!(a[2] >= near || b[2] >= near)) return undefined;
    if (a[2] < near || b[2] < near) {
      const t = (near - a[2]) / (b[2] - a[2]);
      const cut: Vec3 = [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, near];
      [a, b] = a[2] < near ? [cut, b] : [a, cut];
    }
    return this.crop(this.flatten(a), this.flatten(b));
  }

  ray([x, y]: Pixel): Ray {
    const across = add(
      scale(this.right, (x - this.centre[0]) / this.zoom),
      scale(this.up, (this.centre[1] - y) / this.zoom),
    );
    const { position, orthoHeight, near } = this.eye;
    if (!orthoHeight) return { origin: position, direction: normalize(add(this.forward, across)) };
    return { origin: add(add(position, across), scale(this.forward, near)), direction: this.forward };
  }

  private local(point: Vec3): Vec3 {
    const offset = subtract(point, this.eye.position);
    return [dot(offset, this.right), dot(offset, this.up), dot(offset, this.forward)];
  }

  private flatten([x, y, depth]: Vec3): Pixel {
    const zoom = this.eye.orthoHeight ? this.zoom : this.zoom / depth;
    return [this.centre[0] + x * zoom, this.centre[1] - y * zoom];
  }

  private crop(a: Pixel, b: Pixel): [Pixel, Pixel] | undefined {
    if (this.contains(a, MARGIN) && this.contains(b, MARGIN)) return [a, b];
    let [enter, leave] = [0, 1];
    for (const [axis, size] of [this.width, this.height].entries()) {
      const run = b[axis] - a[axis];
      const [low, high] = [(-MARGIN - a[axis]) / run, (size + MARGIN - a[axis]) / run];
      enter = Math.max(enter, Math.min(low, high));
      leave = Math.min(leave, Math.max(low, high));
    }
    const at = (t: number): Pixel => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];
    return enter < leave && Number.isFinite(b[0] + b[1] - a[0] - a[1]) ? [at(enter), at(leave)] : undefined;
  }
}

/** Where a ray meets a plane, if it does so ahead. */
export function meetPlane({ origin, direction }: Ray, point: Vec3, normal: Vec3): Vec3 | undefined {
  const along = dot(subtract(point, origin), normal) / dot(direction, normal);
  return along > 0 && Number.isFinite(along) ? add(origin, scale(direction, along)) : undefined;
}
