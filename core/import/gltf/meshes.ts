import { Matrix4, Vector3 } from 'three';
import { overLimit } from '../../../protocol/errors';
import { LIMITS } from '../../../protocol/limits';
import type { MeshMessage } from '../../../protocol/messages';
import { damaged, type GltfData } from './data';
import { compose, type SceneNode } from './scene';

/** With no shared vertex and 24 characters a number, a part's log line is 12 MB, inside the limit on a message. */
const PART_TRIANGLES = 50_000;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

/** One primitive of one node: a mesh in Camscope's sense, which has one material. */
export interface Surface {
  node: SceneNode;
  name: string;
  material?: string;
  positions: ArrayLike<number>;
  triangles: number;
  vertexOf(triangle: number, corner: number): number;
}

/** The surfaces of a scene. Refuses one past the triangle limit before any is built. */
export function surfacesOf(data: GltfData, nodes: SceneNode[]): Surface[] {
  const surfaces: Surface[] = [];
  let total = 0;
  for (const node of nodes) {
    const { mesh } = node.json;
    if (mesh === undefined) continue;
    const { primitives } = data.json.meshes[mesh];
    const copies = instancesOf(data, node)?.count ?? 1;
    for (const [index, { mode, material }] of primitives.entries()) {
      if (mode < TRIANGLES || mode > FAN) continue;
      const { positions, indices } = data.geometry(mesh, index);
      const corners = positions.length === 0 ? 0 : (indices?.length ?? positions.length / 3);
      const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : corners - 2;
      if (triangles <= 0) continue;
      total += triangles * copies;
      if (total > LIMITS.triangles) throw overLimit('triangles', LIMITS.triangles);
      surfaces.push({
        node,
        name: primitives.length > 1 ? `${node.name}/${index}` : node.name,
        material: data.json.materials[material ?? -1]?.name?.slice(0, LIMITS.textLength),
        positions,
        triangles,
        vertexOf(triangle, corner) {
          const at = cornerOf(mode, triangle, corner);
          return indices ? indices[at] : at;
        },
      });
    }
  }
  return surfaces;
}

function cornerOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return triangle * 3 + corner;
  if (mode === STRIP) return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
  return corner === 0 ? 0 : triangle + corner;
}

function instancesOf(data: GltfData, node: SceneNode): { count: number; matrix(i: number): Matrix4 } | undefined {
  const attributes = node.json.extensions?.EXT_mesh_gpu_instancing?.attributes;
  if (!attributes) return undefined;
  const widths = [3, 4, 3] as const;
  const lists = [attributes.TRANSLATION, attributes.ROTATION, attributes.SCALE].map((accessor, i) =>
    accessor === undefined ? undefined : data.numbers(accessor, `VEC${widths[i]}`),
  );
  const part = (which: number, i: number): number[] | undefined => {
    const list = lists[which];
    return list && Array.from({ length: widths[which] }, (_, k) => list[i * widths[which] + k]);
  };
  return {
    count: Math.max(...lists.map((list, i) => (list?.length ?? 0) / widths[i])),
    matrix: (i) => compose(part(0, i), part(1, i), part(2, i)),
  };
}

/** A surface's triangles, moved by `matrix`, in parts that each fit in a message. */
export function* meshMessages(data: GltfData, surface: Surface, matrix = new Matrix4()): Generator<MeshMessage> {
  const { node, name, material } = surface;
  const instances = instancesOf(data, node);
  const { camscope: _, ...blocks } = node.json.extras ?? {};
  const point = new Vector3();
  let [positions, indices]: number[][] = [[], []];
  let part = 0;
  const message = (): MeshMessage => ({
    type: 'mesh',
    name,
    positions,
    indices,
    ...(material ? { material } : {}),
    ...blocks,
    ...(part > 0 ? { part } : {}),
  });
  for (let copy = 0; copy < (instances?.count ?? 1); copy++) {
    const placed = instances ? instances.matrix(copy).premultiply(matrix) : matrix;
    const corners = placed.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const renumbered = new Map<number, number>();
    for (let triangle = 0; triangle < surface.triangles; triangle++) {
      if (indices.length === PART_TRIANGLES * 3) {
        yield message();
        [positions, indices] = [[], []];
        renumbered.clear();
        part++;
      }
      for (const corner of corners) {
        const vertex = surface.vertexOf(triangle, corner);
        let index = renumbered.get(vertex);
        if (index === undefined) {
          const { x, y, z } = point.fromArray(surface.positions, vertex * 3).applyMatrix4(placed);
          if (!Number.isFinite(x + y + z)) throw damaged(`a vertex of the mesh "${name}" is missing or not finite`);
          index = positions.push(x, y, z) / 3 - 1;
          renumbered.set(vertex, index);
        }
        indices.push(index);
      }
    }
  }
  if (indices.length > 0) yield message();
}
