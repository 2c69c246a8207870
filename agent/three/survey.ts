import type { AttachOptions, Blocking } from './api';
import { BACK_SIDE, type Camera, type Material, type Mesh, materialOf, type SceneObject } from './objects';

export interface Surveyed extends Required<Blocking> {
  mesh: Mesh;
  /** The game did not say what it blocks. */
  guessed: boolean;
}

interface Visit extends Blocking {
  object: SceneObject;
  shown: boolean;
  inTarget: boolean;
  nextChild: number;
}

/** Objects passed between two looks at the clock. */
const STRIDE = 32;

/** Sky, full-screen effects, gizmos, and what only a shader knows how to place. */
function isBackdrop(mesh: Mesh, material: Material): boolean {
  const isSky = material.side === BACK_SIDE && !material.depthWrite;
  return isSky || !material.depthTest || mesh.geometry.isInstancedBufferGeometry === true;
}

/** Leaves, glass, water, smoke and debug drawing. */
function isSeeThrough({ transparent, opacity, depthWrite, alphaTest, wireframe, transmission = 0 }: Material): boolean {
  return (transparent && opacity < 1) || !depthWrite || alphaTest > 0 || wireframe === true || transmission > 0;
}

/**
 * Gives each mesh that belongs to the level, with what it blocks. It also yields `undefined` now and then, so that
 * the walk can be spread over frames. The scene may change in between.
 */
export function* survey(
  scene: SceneObject,
  camera: Camera,
  { classify, target }: Pick<AttachOptions, 'classify' | 'target'>,
): Generator<Surveyed | undefined> {
  const path: Visit[] = [{ object: scene, shown: true, inTarget: false, nextChild: 0 }];
  for (let passed = 1; path.length > 0; passed++) {
    if (passed % STRIDE === 0) yield;
    const parent = path[path.length - 1];
    const { levels, children } = parent.object;
    const object: SceneObject | undefined = children[parent.nextChild++];
    if (!object) path.pop();
    // What a camera carries, such as a weapon, is part of its picture.
    if (!object || object.isCamera) continue;
    // A LOD shows each level in turn. The finest stands for all.
    const level = levels?.findIndex((each) => each.object === object) ?? -1;
    const said = level > 0 ? false : classify?.(object);
    if (said === false) continue;
    const visit: Visit = {
      object,
      shown: parent.shown && (object.visible || level === 0),
      inTarget: parent.inTarget || object === target,
      blocksCamera: said?.blocksCamera ?? parent.blocksCamera,
      blocksSight: said?.blocksSight ?? parent.blocksSight,
      nextChild: 0,
    };
    if (object.children.length > 0) path.push(visit);
    const found = object.isMesh && judge(object as Mesh, visit, camera);
    if (found) yield found;
  }
}

function judge(
  mesh: Mesh,
  { shown, inTarget, blocksCamera, blocksSight }: Visit,
  camera: Camera,
): Surveyed | undefined {
  const material = materialOf(mesh);
  const drawn = shown && material?.visible && mesh.layers.mask & camera.layers.mask && !isBackdrop(mesh, material);
  // A collision mesh is not drawn, so it counts only if the game says that it blocks.
  if (!drawn && !blocksCamera && !blocksSight) return undefined;
  const solid = Boolean(drawn && material && !isSeeThrough(material) && !inTarget && !mesh.isSkinnedMesh);
  const guessed = blocksCamera === undefined;
  return { mesh, blocksCamera: blocksCamera ?? solid, blocksSight: blocksSight ?? solid, guessed };
}
