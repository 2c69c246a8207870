import { transform } from './matrix';
import { type Mesh, type Point, vertexReader } from './objects';

/** Enough to size a character, and few enough to take well under a frame. */
const SAMPLES = 200;

export class Box {
  readonly min = { x: Infinity, y: Infinity, z: Infinity };
  readonly max = { x: -Infinity, y: -Infinity, z: -Infinity };

  add({ x, y, z }: Point): void {
    const { min, max } = this;
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    min.z = Math.min(min.z, z);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
    max.z = Math.max(max.z, z);
  }

  contains({ x, y, z }: Point): boolean {
    const { min, max } = this;
    return x > min.x && x < max.x && y > min.y && y < max.y && z > min.z && z < max.z;
  }

  /** From some of the mesh's vertices, in world space. */
  addMesh(mesh: Mesh): this {
    const { position } = mesh.geometry.attributes;
    if (!position) return this;
    const read = vertexReader(mesh, position);
    const point = { x: 0, y: 0, z: 0 };
    const stride = Math.max(1, position.count / SAMPLES);
    for (let i = 0; i < position.count; i += stride) {
      this.add(transform(point, mesh.matrixWorld.elements, read(Math.floor(i))));
    }
    return this;
  }
}
