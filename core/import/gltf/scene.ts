import { Matrix4, Quaternion, Vector3 } from 'three';
import type { TransformSample } from '../../../protocol/frame';
import { LIMITS } from '../../../protocol/limits';
import { damaged, itemOf } from './data';
import type { Gltf, GltfNode } from './schema';
import type { Track } from './tracks';

export interface SceneNode {
  index: number;
  /** Its place in the list of the scene's nodes. */
  order: number;
  json: GltfNode;
  /** Unique in the scene. */
  name: string;
  parent?: SceneNode;
}

const PROPERTIES = ['translation', 'rotation', 'scale'] as const;

/** The nodes of the default scene, each after its parent. */
export function sceneNodes(json: Gltf): SceneNode[] {
  const children = new Set(json.nodes.flatMap((node) => node.children));
  const roots =
    json.scenes.length > 0
      ? itemOf(json.scenes, json.scene, 'scene').nodes
      : [...json.nodes.keys()].filter((i) => !children.has(i));
  const nodes: SceneNode[] = [];
  const seen = new Set<number>();
  const names = new Set<string>();
  const add = (index: number, parent?: SceneNode): void => {
    if (seen.has(index)) throw damaged(`node ${index} has two parents, or is its own ancestor`);
    seen.add(index);
    const node = itemOf(json.nodes, index, 'node');
    const camera = node.camera === undefined ? undefined : itemOf(json.cameras, node.camera, 'camera');
    const mesh = node.mesh === undefined ? undefined : itemOf(json.meshes, node.mesh, 'mesh');
    // Half the limit leaves room for what is added to tell names apart.
    let name = (node.name || camera?.name || mesh?.name || (camera ? 'camera' : 'mesh')).slice(
      0,
      LIMITS.textLength / 2,
    );
    if (camera || mesh) {
      while (names.has(name)) name += ` #${index}`;
      names.add(name);
    }
    nodes.push({ index, order: nodes.length, json: node, name, parent });
  };
  for (const root of roots) add(root);
  // The list grows while it is walked, which needs no recursion however deep the tree is.
  for (const node of nodes) for (const child of node.json.children) add(child, node);
  return nodes;
}

export function pointersOf({ index }: SceneNode): string[] {
  return PROPERTIES.map((property) => `/nodes/${index}/${property}`);
}

/** The given nodes and all their ancestors, each after its parent. */
export function withAncestors(nodes: SceneNode[]): SceneNode[] {
  const needed = new Set(nodes);
  for (const { parent } of needed) if (parent) needed.add(parent);
  return [...needed].sort((a, b) => a.order - b.order);
}

/** The nodes that a track moves, directly or through an ancestor. */
export function movingNodes(nodes: SceneNode[], tracks: Map<string, Track>): Set<SceneNode> {
  const moving = new Set<SceneNode>();
  for (const node of nodes) {
    const carried = node.parent && moving.has(node.parent);
    if (carried || pointersOf(node).some((pointer) => tracks.has(pointer))) moving.add(node);
  }
  return moving;
}

/** Where each node is at a time. A node's parent must be before it in the list. */
export function worldMatrices(
  nodes: SceneNode[],
  tracks = new Map<string, Track>(),
  time = 0,
): Map<SceneNode, Matrix4> {
  const world = new Map<SceneNode, Matrix4>();
  for (const node of nodes) {
    const { json, parent } = node;
    const animated = pointersOf(node).map((pointer) => tracks.get(pointer)?.at(time));
    const [translation, rotation, scale] = PROPERTIES.map((property, i) => animated[i] ?? json[property]);
    const local =
      json.matrix && !animated.some(Boolean)
        ? new Matrix4().fromArray(json.matrix)
        : compose(translation, rotation, scale);
    const above = parent && world.get(parent);
    world.set(node, above ? local.premultiply(above) : local);
  }
  return world;
}

export function compose(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix4 {
  const turn = new Quaternion().fromArray(rotation).normalize();
  return new Matrix4().compose(new Vector3().fromArray(translation), turn, new Vector3().fromArray(scale));
}

export function transformOf(name: string, matrix: Matrix4): TransformSample {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  // Animators hide a thing by scaling it to nothing, which leaves no rotation to find.
  if (matrix.determinant() === 0) position.setFromMatrixPosition(matrix);
  else matrix.decompose(position, rotation, scale);
  return { name, position: position.toArray(), rotation: rotation.toArray(), scale: scale.toArray() };
}
