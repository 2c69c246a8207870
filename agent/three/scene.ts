import { Box } from '../kit/box';
import type { Extent, Meshes, Tree, Triangles } from '../kit/engine';
import { wholeMesh } from '../kit/extents';
import { isCamera, isMesh, isScene } from './kinds';
import {
  BACK_SIDE,
  type Camera,
  DOUBLE_SIDE,
  type Face,
  type Geometry,
  type Material,
  type Mesh,
  type SceneObject,
} from './objects';

/** Enough to size a character, and few enough to take well under a frame. */
const SAMPLES = 200;
const CORNERS = ['a', 'b', 'c'] as const;
const QUAD_CORNERS = ['a', 'b', 'c', 'a', 'c', 'd'] as const;

export function treeOf(scene: () => SceneObject): Tree {
  const parentOf = ({ parent }: SceneObject): SceneObject | undefined =>
    parent && !isScene(parent) ? parent : undefined;
  return {
    roots: () => scene().children,
    childrenOf: (node: SceneObject) => node.children,
    parentOf,
    isInScene(node: SceneObject) {
      let top = node;
      while (top.parent && top !== scene()) top = top.parent;
      return top === scene();
    },
    nameOf: (node: SceneObject) => node.name,
    matrixOf(node: SceneObject) {
      // No draw updates an object that is outside the scene.
      if (!node.parent && node.updateWorldMatrix) node.updateWorldMatrix(false, false);
      else if (!node.parent) node.updateMatrixWorld();
      return node.matrixWorld.elements;
    },
    standingOf(node: SceneObject) {
      // A LOD shows each level in turn. The finest stands for all.
      const level = node.parent?.levels?.findIndex(({ object }) => object === node) ?? -1;
      return isCamera(node) || level > 0 ? 'apart' : node.visible || level === 0 ? 'shown' : 'hidden';
    },
    meshAt: (node: SceneObject, index) => (index === 0 && isMesh(node) ? node : undefined),
  };
}

function materialOf({ material, geometry }: Mesh): Material | undefined {
  const isOne = !('length' in material) && 'depthTest' in material && !material.materials;
  if (isOne) return material;
  const several = 'length' in material ? material : (material.materials ?? geometry.materials);
  return several?.find((each) => each?.visible);
}

/** With quads, every face counts as two triangles. The second of a face that is no quad has no area. */
const cornersOfFace = ({ faceUvs }: Geometry): readonly (keyof Face)[] => (faceUvs ? QUAD_CORNERS : CORNERS);

/** Sky, full-screen effects, gizmos, and what only a shader knows how to place or to leave clear, such as a grid. */
function isBackdrop(mesh: Mesh, { side, depthWrite, depthTest, transparent, isShaderMaterial }: Material): boolean {
  const isShaders = mesh.geometry.isInstancedBufferGeometry || (transparent && isShaderMaterial);
  return (side === BACK_SIDE && !depthWrite) || !depthTest || isShaders === true;
}

/** Leaves, glass, water, smoke and debug drawing. */
function isSeeThrough({ transparent, opacity, depthWrite, alphaTest, wireframe, transmission = 0 }: Material): boolean {
  return (transparent && opacity < 1) || !depthWrite || alphaTest > 0 || wireframe === true || transmission > 0;
}

function* extentsOfBatch(mesh: Mesh): Generator<Extent | undefined> {
  for (const [id, { active, visible, geometryIndex }] of (mesh._instanceInfo ?? []).entries()) {
    const range = active && visible && mesh.getGeometryRangeAt?.(geometryIndex);
    yield range ? { firstCorner: range.start, corners: range.count, firstInstance: id, instances: 1 } : undefined;
  }
}

/** A skinned mesh gives its present pose. */
function trianglesOf(mesh: Mesh): Triangles {
  const { index, attributes, vertices = [], faces = [] } = mesh.geometry;
  const drawn = materialOf(mesh)?.side;
  const sides = { side: drawn === BACK_SIDE ? 'back' : 'front', isTwoSided: drawn === DOUBLE_SIDE } as const;
  const positions = attributes?.position;
  if (!positions) {
    const corners = cornersOfFace(mesh.geometry);
    const vertexAt = (corner: number): number => {
      const face = faces[Math.floor(corner / corners.length)];
      return face[corners[corner % corners.length]] ?? face.c;
    };
    return { ...sides, vertexAt, positionOf: (vertex) => vertices[vertex] };
  }
  const point = mesh.position.clone();
  return {
    ...sides,
    vertexAt: (corner) => (index ? index.getX(corner) : corner),
    positionOf(vertex) {
      if (mesh.isSkinnedMesh && mesh.getVertexPosition) return mesh.getVertexPosition(vertex, point as never);
      point.x = positions.getX(vertex);
      point.y = positions.getY(vertex);
      point.z = positions.getZ(vertex);
      return point;
    },
  };
}

export function meshesOf(camera: () => Camera): Meshes {
  const boxes = new WeakMap<object, Box>();
  return {
    substanceOf(mesh: Mesh) {
      const material = materialOf(mesh);
      const isInLayer = (mesh.layers?.mask ?? 1) & (camera().layers?.mask ?? 1);
      if (!material?.visible || !isInLayer || isBackdrop(mesh, material)) return 'undrawn';
      return mesh.isSkinnedMesh ? 'body' : isSeeThrough(material) ? 'see-through' : 'solid';
    },
    matrixOf: (mesh: Mesh) => mesh.matrixWorld.elements,
    extentsOf(mesh: Mesh) {
      const { index, attributes, drawRange, faces } = mesh.geometry;
      if (!attributes?.position || !drawRange)
        return wholeMesh(0, cornersOfFace(mesh.geometry).length * (faces?.length ?? 0));
      if (mesh.getGeometryRangeAt) return extentsOfBatch(mesh);
      const corners = Math.min(drawRange.count, (index ?? attributes.position).count - drawRange.start);
      const count = mesh.instanceMatrix ? Math.min(mesh.count ?? 0, mesh.instanceMatrix.array.length / 16) : 1;
      return wholeMesh(drawRange.start, corners, count);
    },
    instancesOf: (mesh: Mesh) => mesh.instanceMatrix?.array ?? mesh._matricesTexture?.image.data,
    versionOf({ geometry: { id, index, attributes } }: Mesh) {
      const version = attributes?.position?.data?.version ?? attributes?.position?.version ?? 0;
      return id * Math.PI + version * Math.E + (index?.version ?? 0) * Math.SQRT2;
    },
    trianglesOf,
    enclose(mesh: Mesh, box) {
      const { geometry } = mesh;
      const key = mesh.isSkinnedMesh ? mesh : geometry;
      const own = boxes.get(key) ?? new Box();
      const count = geometry.attributes?.position?.count ?? geometry.vertices?.length ?? 0;
      if (!boxes.has(key) && count > 0) {
        const { positionOf } = trianglesOf(mesh);
        for (let i = 0; i < count; i += Math.max(1, count / SAMPLES)) own.add(positionOf(Math.floor(i)));
        boxes.set(key, own);
      }
      box.addBox(own, mesh.matrixWorld.elements);
    },
    looksOf(mesh: Mesh) {
      const { name, map, color } = materialOf(mesh) ?? {};
      const kind = mesh.geometry.type?.replace(/(Buffer)?Geometry$/, '').toLowerCase() || undefined;
      return { material: name, file: map?.name || map?.image?.src, kind, color };
    },
  };
}
