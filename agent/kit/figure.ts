import type { Vector3 } from '../api';
import { Box } from './box';
import type { Engine, Mesh, SceneNode } from './engine';
import { labelOf, meaningful } from './labels';
import { distance, inverse, newPoint, ORIGIN, type Point, transform } from './matrix';

/** More than a character is made of. */
const MAX_MESHES = 32;
const MAX_NODES = 600;

interface Contents {
  box: Box;
  meshes: [SceneNode, Mesh][];
  partName?: string;
  isTooMuch: boolean;
}

function contentsOf({ tree, meshes }: Engine, root: SceneNode): Contents {
  const contents: Contents = { box: new Box(), meshes: [], isTooMuch: false };
  const nodes = [root];
  for (const node of nodes) {
    if (tree.standingOf(node) !== 'shown') continue;
    contents.partName ??= meaningful(tree.nameOf(node));
    for (let i = 0, mesh = tree.meshAt(node, 0); mesh; mesh = tree.meshAt(node, ++i)) {
      if (['undrawn', 'hull'].includes(meshes.substanceOf(mesh))) continue;
      if (contents.meshes.push([node, mesh]) > MAX_MESHES) return { ...contents, isTooMuch: true };
      meshes.enclose(mesh, contents.box);
    }
    const children = tree.childrenOf(node);
    if (nodes.length + children.length > MAX_NODES) contents.isTooMuch = true;
    else nodes.push(...children);
  }
  return contents;
}

/** The whole that a mesh is part of: its highest ancestor that stands where it does, and is no larger than `maxSize`. */
export function wholeOf(engine: Engine, part: SceneNode, maxSize: number): SceneNode {
  const { tree } = engine;
  let whole = part;
  for (let above = tree.parentOf(part); above; above = tree.parentOf(above)) {
    const { box, isTooMuch } = contentsOf(engine, above);
    const origin = transform(newPoint(), tree.matrixOf(above), ORIGIN);
    if (isTooMuch || !(box.size <= maxSize && distance(origin, box.centre) <= box.size)) break;
    whole = above;
  }
  return whole;
}

/** Something that a camera may be about. It stands at the middle of its meshes, since a character's origin is at its feet. */
export class Figure {
  name: string;
  /** From corner to corner. It is 0 until it has a mesh, since its model may load late. */
  size = 0;
  radius: number | undefined;
  private readonly middle = newPoint();
  private readonly world = newPoint();

  constructor(
    private readonly engine: Engine,
    readonly node: SceneNode,
  ) {
    this.name = meaningful(engine.tree.nameOf(node)) ?? 'target';
  }

  /** The point is used again by the next call. */
  get centre(): Vector3 {
    return transform(this.world, this.engine.tree.matrixOf(this.node), this.middle);
  }

  /** Failing a name of its own, a guess has that of its topmost named part, or else is named by what it looks like. */
  nameByLooks(): void {
    if (this.name !== 'target') return;
    const { meshes, partName } = contentsOf(this.engine, this.node);
    this.name = partName ?? (meshes[0] ? labelOf(this.engine, ...meshes[0]) : this.name);
  }

  measure(): void {
    const { box } = contentsOf(this.engine, this.node);
    const middle: Point = transform(newPoint(), inverse(this.engine.tree.matrixOf(this.node)), box.centre);
    if (!Number.isFinite(middle.x + middle.y + middle.z)) return;
    const { min, max } = box;
    const sides = [max.x - min.x, max.y - min.y, max.z - min.z].filter((side) => side > 0);
    Object.assign(this.middle, middle);
    this.size = box.size;
    this.radius = sides.length > 0 ? sides.reduce((a, b) => a * b) ** (1 / sides.length) / 2 : undefined;
  }
}
