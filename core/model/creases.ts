import type { Vec3 } from '../../protocol/frame';
import { DEGREES_PER_RADIAN } from '../math/quaternion';
import { cross, dot, length, normalize, subtract } from '../math/vector';

const CREASE_COSINE = Math.cos(35 / DEGREES_PER_RADIAN);

/** An open hash table of numbers that stand for keys, since a `Map` of millions of them takes many seconds. */
function createTable(count: number): (hash: number, isSame: (other: number) => boolean, added: number) => number {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * count + 2))).fill(-1);
  const mask = slots.length - 1;
  return (hash, isSame, added) => {
    let at = (hash ^ (hash >>> 15)) & mask;
    while (slots[at] >= 0 && !isSame(slots[at])) at = (at + 1) & mask;
    if (slots[at] < 0) slots[at] = added;
    return slots[at];
  };
}

const mix = (hash: number, word: number): number => Math.imul(hash ^ word ^ (word >>> 16), 0x9e3779b1);

/** The indices, with each vertex replaced by the first that is at the same place. */
function weld(positions: Float32Array, indices: Uint32Array): Uint32Array {
  // Adding zero turns -0 into 0.
  const words = new Uint32Array(positions.map((value) => value + 0).buffer);
  const firstOf = createTable(words.length / 3);
  const same = new Uint32Array(words.length / 3).map((_, vertex) => {
    const [x, y, z] = [words[3 * vertex], words[3 * vertex + 1], words[3 * vertex + 2]];
    const isSame = (other: number): boolean =>
      words[3 * other] === x && words[3 * other + 1] === y && words[3 * other + 2] === z;
    return firstOf(mix(mix(mix(0, x), y), z), isSame, vertex);
  });
  return indices.map((vertex) => same[vertex]);
}

/** Both ends of each edge at which a surface bends sharply or ends, whichever way its triangles are wound. */
export function findCreases(positions: Float32Array, indices: Uint32Array): Float32Array {
  const corners = weld(positions, indices);
  const endOf = (corner: number): number => corners[corner % 3 === 2 ? corner - 2 : corner + 1];
  const point = (vertex: number): Vec3 => [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
  const normals = new Float32Array(corners.length);
  const firstOf = createTable(corners.length);
  /** By the corner at which an edge first came. */
  const isCrease = new Uint8Array(corners.length);
  for (let first = 0; first < corners.length; first += 3) {
    const a = point(corners[first]);
    const across = cross(subtract(point(corners[first + 1]), a), subtract(point(corners[first + 2]), a));
    if (length(across) === 0) continue;
    const normal = normalize(across);
    normals.set(normal, first);
    for (let corner = first; corner < first + 3; corner++) {
      const [from, to] = [corners[corner], endOf(corner)];
      const isSame = (other: number): boolean =>
        corners[other] === from ? endOf(other) === to : corners[other] === to && endOf(other) === from;
      const other = firstOf(mix(mix(0, Math.min(from, to)), Math.max(from, to)), isSame, corner);
      const at = other - (other % 3);
      const cosine = dot(normal, [normals[at], normals[at + 1], normals[at + 2]]) * (corners[other] === from ? -1 : 1);
      isCrease[other] = Number(other === corner || cosine < CREASE_COSINE);
    }
  }
  const lines: number[] = [];
  for (let corner = 0; corner < corners.length; corner++) {
    if (isCrease[corner]) lines.push(...point(corners[corner]), ...point(endOf(corner)));
  }
  return new Float32Array(lines);
}
