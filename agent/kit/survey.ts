import type { Blocking } from './api';
import type { Engine, Mesh, Options, SceneNode } from './engine';

export interface Surveyed extends Required<Blocking> {
  node: SceneNode;
  mesh: Mesh;
  isDrawn: boolean;
  isBody: boolean;
  /** The game did not say what it blocks. */
  guessed: boolean;
}

interface Visit extends Blocking {
  children: readonly SceneNode[];
  shown: boolean;
  inTarget: boolean;
  nextChild: number;
}

/** Objects passed between two looks at the clock. */
const STRIDE = 32;

/**
 * Gives each mesh that belongs to the level, with what it blocks. It also yields `undefined` now and then, so that
 * the walk can be spread over frames. The scene may change in between.
 */
export function* survey(
  { tree, meshes }: Engine,
  classify: Options['classify'],
  target: SceneNode | undefined,
): Generator<Surveyed | undefined> {
  const path: Visit[] = [{ children: tree.roots(), shown: true, inTarget: false, nextChild: 0 }];
  for (let passed = 1; path.length > 0; passed++) {
    if (passed % STRIDE === 0) yield;
    const parent = path[path.length - 1];
    const node: SceneNode | undefined = parent.children[parent.nextChild++];
    if (!node) {
      path.pop();
      continue;
    }
    const standing = tree.standingOf(node);
    const said = standing !== 'apart' && classify?.(node);
    if (said === false) continue;
    const shown = parent.shown && standing === 'shown';
    const inTarget = parent.inTarget || node === target;
    const blocksCamera = said?.blocksCamera ?? parent.blocksCamera;
    const blocksSight = said?.blocksSight ?? parent.blocksSight;
    const children = tree.childrenOf(node);
    if (children.length > 0) path.push({ children, shown, inTarget, blocksCamera, blocksSight, nextChild: 0 });
    for (let i = 0, mesh = tree.meshAt(node, 0); mesh; mesh = tree.meshAt(node, ++i)) {
      const substance = shown ? meshes.substanceOf(mesh) : 'undrawn';
      // A collision mesh is not drawn, so it counts only if the game says that it blocks.
      if (substance === 'undrawn' && !blocksCamera && !blocksSight) continue;
      const solid = substance === 'solid' && !inTarget;
      yield {
        node,
        mesh,
        isDrawn: substance !== 'undrawn' && substance !== 'hull',
        isBody: substance === 'body',
        blocksCamera: blocksCamera ?? solid,
        blocksSight: blocksSight ?? solid,
        guessed: blocksCamera === undefined,
      };
    }
  }
}
