import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { findCreases } from '../../../../../core/model/creases';
import { SpaceConverter } from '../../../../../core/space';
import type { PartOrder, ShapeTree } from '../messages';

function geometryOf(positions: Float32Array, indices?: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1));
  geometry.computeBoundingBox();
  return geometry;
}

/** One version of a mesh, about its origin and in the standard axes. */
export class Shape {
  /** They are drawn one by one, so that those out of sight cost nothing. */
  readonly parts: BufferGeometry[] = [];
  creases: BufferGeometry | undefined;

  add({ part: { positions, indices }, origin, space }: PartOrder): void {
    const converter = new SpaceConverter(space);
    const local = new Float32Array(positions.length);
    for (let i = 0; i < positions.length; i += 3) {
      local.set(
        converter.point([positions[i] - origin[0], positions[i + 1] - origin[1], positions[i + 2] - origin[2]]),
        i,
      );
    }
    this.parts.push(geometryOf(local, indices));
  }

  /** Finds its creases, and gives its tree. Both are of the whole, or the seams between parts would be creases. */
  survey(): Omit<ShapeTree, 'shape'> {
    const { positions, indices } = this.joined();
    this.creases?.dispose();
    this.creases = geometryOf(findCreases(positions, indices));
    const tree = MeshBVH.serialize(new MeshBVH(geometryOf(positions, indices)), { cloneBuffers: false });
    return { partCount: this.parts.length, positions, tree };
  }

  dispose(): void {
    for (const geometry of [...this.parts, this.creases]) geometry?.dispose();
  }

  private joined(): { positions: Float32Array; indices: Uint32Array } {
    const sum = (count: (part: BufferGeometry) => number): number =>
      this.parts.reduce((all, part) => all + count(part), 0);
    const cornersOf = ({ index, attributes }: BufferGeometry): number => (index ?? attributes.position).count;
    const positions = new Float32Array(3 * sum(({ attributes }) => attributes.position.count));
    const indices = new Uint32Array(sum(cornersOf));
    let [vertex, corner] = [0, 0];
    for (const part of this.parts) {
      const { index, attributes } = part;
      positions.set(attributes.position.array, 3 * vertex);
      for (let i = 0, count = cornersOf(part); i < count; i++)
        indices[corner++] = vertex + (index ? index.array[i] : i);
      vertex += attributes.position.count;
    }
    return { positions, indices };
  }
}
