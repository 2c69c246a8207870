import type { Meshes, Tree } from '../kit/engine';
import { wholeMesh } from '../kit/extents';
import { addStep, copy, newPoint, ORIGIN } from '../kit/matrix';
import { type App, type Entity, type MeshInstance, SKYBOX_LAYER, UI_LAYER } from './objects';

const NO_NAME = 'Untitled';
const TRIANGLES = 4;
const CULL_NONE = 0;
const CULL_FRONT = 2;

export function treeOf(app: App): Tree {
  return {
    roots: () => app.root.children,
    childrenOf: (node: Entity) => node.children,
    parentOf: ({ parent }: Entity) => (parent && parent !== app.root ? parent : undefined),
    isInScene(node: Entity) {
      let top = node;
      while (top.parent) top = top.parent;
      return top === app.root;
    },
    nameOf: ({ name }: Entity) => (name === NO_NAME ? undefined : name),
    matrixOf: (node: Entity) => node.getWorldTransform().data,
    standingOf: (node: Entity) => (node.c?.camera || node.c?.screen ? 'apart' : node.enabled ? 'shown' : 'hidden'),
    meshAt(node: Entity, index) {
      const drawing = node.c?.render ?? node.c?.model;
      const isInWorld = drawing?.enabled && drawing.layers.some((id) => id !== SKYBOX_LAYER && id !== UI_LAYER);
      return isInWorld ? drawing.meshInstances?.[index] : undefined;
    },
  };
}

export const meshes: Meshes = {
  substanceOf({ visible, material, mesh, skinInstance, instancingData }: MeshInstance) {
    // Only a shader knows where it puts instances, or where it leaves the picture clear.
    const isShaders = instancingData || (material?.transparent && material.shaderDesc);
    if (!visible || !material?.depthTest || mesh?.primitive[0]?.type !== TRIANGLES || isShaders) return 'undrawn';
    if (skinInstance) return 'body';
    return material.transparent || material.alphaTest > 0 || !material.depthWrite ? 'see-through' : 'solid';
  },
  matrixOf: ({ node }: MeshInstance) => node.getWorldTransform().data,
  extentsOf: ({ mesh }: MeshInstance) => wholeMesh(mesh?.primitive[0]?.base ?? 0, mesh?.primitive[0]?.count ?? 0),
  instancesOf: () => undefined,
  versionOf: ({ mesh }: MeshInstance) => (mesh?.id ?? 0) * Math.PI,
  trianglesOf({ mesh, material }: MeshInstance) {
    const [positions, indices]: number[][] = [[], []];
    const { indexed, baseVertex = 0 } = mesh?.primitive[0] ?? {};
    const count = mesh?.getPositions(positions) ?? 0;
    const width = Math.round(positions.length / count);
    if (indexed) mesh?.getIndices(indices);
    const point = newPoint();
    return {
      side: material?.cull === CULL_FRONT ? 'back' : 'front',
      isTwoSided: material?.cull === CULL_NONE,
      vertexAt: (corner) => (indexed ? indices[corner] + baseVertex : corner),
      positionOf(vertex) {
        point.x = positions[width * vertex];
        point.y = positions[width * vertex + 1];
        point.z = width > 2 ? positions[width * vertex + 2] : 0;
        return point;
      },
    };
  },
  enclose({ aabb: { center, halfExtents } }: MeshInstance, box) {
    for (const way of [-1, 1]) box.add(addStep(copy(newPoint(), center), ORIGIN, halfExtents, way));
  },
  looksOf({ material, node }: MeshInstance) {
    const type = (node.c?.render ?? node.c?.model)?.type;
    const kind = type === 'asset' ? undefined : type;
    return { material: material?.name, file: material?.diffuseMap?.name, color: material?.diffuse, kind };
  },
};
