import type { Meshes, Tree, Triangles } from '../kit/engine';
import { wholeMesh } from '../kit/extents';
import { newPoint } from '../kit/matrix';
import type { Camera, Material, Mesh, Scene, SceneNode } from './objects';

/** So many triangles vote on which side of a mesh is its front. */
const VOTERS = 16;
/** These draw lines, or only a shader knows where they leave the picture clear. */
const NO_SURFACE = /Lines?Mesh|GaussianSplatting|GridMaterial|SkyMaterial/;

export function treeOf(scene: () => Scene): Tree {
  return {
    roots: () => scene().rootNodes,
    childrenOf: (node: SceneNode) => node.getChildren(),
    parentOf: (node: SceneNode) => node.parent ?? undefined,
    isInScene: (node: SceneNode) => !node.isDisposed() && node.getScene() === scene(),
    nameOf: (node: SceneNode) => node.name,
    matrixOf: (node: SceneNode) => node.getWorldMatrix().m,
    standingOf: (node: SceneNode) =>
      'minZ' in node || (node as Mesh).isBlocked ? 'apart' : node.isEnabled(false) ? 'shown' : 'hidden',
    meshAt: (node: SceneNode, index) => (index === 0 && 'getTotalIndices' in node ? node : undefined),
  };
}

const materialOf = ({ material }: Mesh): Material | undefined => material?.subMaterials?.[0] ?? material ?? undefined;
const cornersOf = (mesh: Mesh): number => mesh.getTotalIndices() || mesh.getTotalVertices();

/** Babylon's own shapes and those from glTF wind opposite ways, so the normals say which side is out. */
function trianglesOf(mesh: Mesh): Triangles {
  const indices = mesh.getIndices();
  const [positions, normals] = [mesh.getVerticesData('position') ?? [], mesh.getVerticesData('normal')];
  const vertexAt = (corner: number): number => (indices?.length ? indices[corner] : corner);
  const triangles = Math.floor(cornersOf(mesh) / 3);
  let outward = normals ? 0 : mesh.getScene().useRightHandedSystem ? 1 : -1;
  for (let i = 0; normals && i < triangles; i += Math.ceil(triangles / VOTERS)) {
    const [a, b, c] = [0, 1, 2].map((corner) => 3 * vertexAt(3 * i + corner));
    const edge = (to: number, axis: number): number => positions[to + (axis % 3)] - positions[a + (axis % 3)];
    const along = (k: number): number =>
      normals[a + k] * (edge(b, k + 1) * edge(c, k + 2) - edge(b, k + 2) * edge(c, k + 1));
    outward += Math.sign(along(0) + along(1) + along(2)) || 0;
  }
  const point = newPoint();
  return {
    side: outward < 0 ? 'back' : 'front',
    isTwoSided: materialOf(mesh)?.backFaceCulling === false,
    vertexAt,
    positionOf(vertex) {
      point.x = positions[3 * vertex];
      point.y = positions[3 * vertex + 1];
      point.z = positions[3 * vertex + 2];
      return point;
    },
  };
}

export function meshesOf(camera: () => Camera | undefined): Meshes {
  return {
    substanceOf(mesh: Mesh) {
      const material = materialOf(mesh);
      const isShown = mesh.isVisible && mesh.visibility > 0 && mesh.layerMask & (camera()?.layerMask ?? -1);
      if (
        mesh.infiniteDistance ||
        NO_SURFACE.test(mesh.getClassName()) ||
        (material && NO_SURFACE.test(material.getClassName()))
      )
        return 'undrawn';
      if (!isShown) return mesh.checkCollisions && !mesh.skeleton ? 'hull' : 'undrawn';
      if (mesh.skeleton) return 'body';
      const isClear = material?.needAlphaBlending() || material?.needAlphaTesting() || material?.wireframe;
      return isClear || material?.disableDepthWrite || mesh.visibility < 1 ? 'see-through' : 'solid';
    },
    matrixOf: (mesh: Mesh) => mesh.getWorldMatrix().m,
    extentsOf: (mesh: Mesh) => wholeMesh(0, cornersOf(mesh), mesh.thinInstanceCount || 1),
    instancesOf: (mesh: Mesh) => (mesh.thinInstanceCount && mesh._thinInstanceDataStorage?.matrixData) || undefined,
    versionOf: (mesh: Mesh) => (mesh.geometry?.uniqueId ?? 0) * Math.PI + mesh.getTotalVertices() * Math.E,
    trianglesOf,
    enclose(mesh: Mesh, box) {
      const { minimum: min, maximum: max } = mesh.getBoundingInfo().boundingBox;
      if (cornersOf(mesh) > 0) box.addBox({ min, max }, mesh.getWorldMatrix().m);
    },
    looksOf(mesh: Mesh) {
      const { name, diffuseColor, albedoColor, diffuseTexture, albedoTexture } = materialOf(mesh) ?? {};
      return { material: name, file: (diffuseTexture ?? albedoTexture)?.name, color: diffuseColor ?? albedoColor };
    },
  };
}
