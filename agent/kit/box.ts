import type { Vector3 } from '../api';
import { distance, type Matrix, newPoint, type Point, transform } from './matrix';

export class Box {
  readonly min = { x: Infinity, y: Infinity, z: Infinity };
  readonly max = { x: -Infinity, y: -Infinity, z: -Infinity };

  get centre(): Point {
    const { min, max } = this;
    return { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 };
  }

  /** From corner to corner. It is not finite for an empty box. */
  get size(): number {
    return distance(this.min, this.max);
  }

  add({ x, y, z }: Vector3): this {
    const { min, max } = this;
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    min.z = Math.min(min.z, z);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
    max.z = Math.max(max.z, z);
    return this;
  }

  /** Another box, as a matrix places it. */
  addBox({ min, max }: { min: Vector3; max: Vector3 }, matrix: Matrix): void {
    const point = newPoint();
    for (let corner = 0; corner < 8 && min.x <= max.x; corner++) {
      point.x = (corner & 1 ? max : min).x;
      point.y = (corner & 2 ? max : min).y;
      point.z = (corner & 4 ? max : min).z;
      this.add(transform(point, matrix, point));
    }
  }

  contains({ x, y, z }: Vector3): boolean {
    const { min, max } = this;
    return x > min.x && x < max.x && y > min.y && y < max.y && z > min.z && z < max.z;
  }
}
