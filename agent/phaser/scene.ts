import type { Meshes, Tree } from '../kit/engine';
import { wholeMesh } from '../kit/extents';
import { IDENTITY, type Matrix, multiply, newPoint } from '../kit/matrix';
import type { Camera, GameObject, Rectangle, Scene, Tile } from './objects';

/** A flat game's level: the tiles of its maps, and a rectangle for each object that has a body. All lie at z = 0. */

/** A layer is sent in squares of this many tiles a side, so that a change to one tile sends little. */
const PATCH_TILES = 32;
const STATIC_BODY = 1;
/** The corners of a rectangle's two triangles, which face the camera. */
const CORNERS = [0, 2, 1, 1, 2, 3];

interface Patch {
  object: GameObject;
  /** Of a layer: the first tile of its square, and whether it has those that collide or the rest. */
  tiles?: { column: number; row: number; collide: boolean };
  rectangles: Rectangle[];
  version: number;
}

const matrices = new WeakMap<object, Float64Array>();
const scratch = new Float64Array(16);

/** Without the object's scale, which its size has, unless it is a container or a layer. */
function matrixOf(object: GameObject): Matrix {
  const matrix = matrices.get(object) ?? Float64Array.from(IDENTITY);
  // A Matter object that has been destroyed throws when asked where it is.
  if ('scene' in object && !object.scene) return matrix;
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, parentContainer, list, layer } = object;
  const [across, down] = list || layer ? [scaleX, scaleY] : [1, 1];
  matrices.set(object, matrix);
  matrix[0] = Math.cos(rotation) * across;
  matrix[1] = Math.sin(rotation) * across;
  matrix[4] = -Math.sin(rotation) * down;
  matrix[5] = Math.cos(rotation) * down;
  matrix[12] = x;
  matrix[13] = y;
  if (parentContainer) matrix.set(multiply(scratch, matrixOf(parentContainer), matrix));
  return matrix;
}

/** Tiles that stand side by side are one rectangle. */
function rectanglesOf({ object, tiles }: Patch): Rectangle[] {
  if (!tiles) {
    const { displayWidth = 0, displayHeight = 0, originX = 0.5, originY = 0.5 } = object;
    const [width, height] = [Math.abs(displayWidth), Math.abs(displayHeight)];
    return width * height > 0 ? [{ x: -originX * width, y: -originY * height, width, height }] : [];
  }
  const rectangles: Rectangle[] = [];
  const rows = object.layer?.data ?? [];
  for (let row = tiles.row; row < Math.min(rows.length, tiles.row + PATCH_TILES); row++) {
    for (let column = tiles.column; column < tiles.column + PATCH_TILES; column++) {
      const tile: Tile | null | undefined = rows[row][column];
      if (!tile || tile.index < 0 || tile.collides !== tiles.collide) continue;
      const last = rectangles.at(-1);
      if (last?.y === tile.pixelY && last.x + last.width === tile.pixelX) last.width += tile.width;
      else rectangles.push({ x: tile.pixelX, y: tile.pixelY, width: tile.width, height: tile.height });
    }
  }
  return rectangles;
}

function patchesOf(object: GameObject): Patch[] {
  const rows = object.layer?.data;
  if (!rows) return [{ object, rectangles: [], version: 0 }];
  const patches: Patch[] = [];
  for (let row = 0; row < rows.length; row += PATCH_TILES)
    for (let column = 0; column < rows[0].length; column += PATCH_TILES)
      for (const collide of [true, false])
        patches.push({ object, tiles: { column, row, collide }, rectangles: [], version: 0 });
  return patches;
}

function read(patch: Patch): Rectangle[] {
  patch.rectangles = rectanglesOf(patch);
  patch.version = patch.rectangles.reduce(
    (sum, { x, y, width, height }, i) =>
      sum + (x + y * Math.PI + width * Math.E + height * Math.LN2) * Math.sqrt(i + 2),
    0,
  );
  return patch.rectangles;
}

export function treeOf(scene: () => Scene | undefined, followed: () => GameObject | undefined): Tree {
  const patches = new WeakMap<GameObject, Patch[]>();
  return {
    roots: () => scene()?.sys.displayList.list ?? [],
    childrenOf: ({ list }: GameObject) => list ?? [],
    parentOf: ({ parentContainer }: GameObject) => parentContainer ?? undefined,
    isInScene: (object: GameObject) => object.scene !== undefined && object.scene === scene(),
    nameOf(object: GameObject) {
      if ('deadzone' in object)
        return object.name || (object as Camera).scene?.sys.settings.key.replace(/^default$/, '');
      const key = object.texture?.key;
      return object.name || object.layer?.name || (key?.startsWith('__') ? undefined : key);
    },
    matrixOf,
    standingOf({ scrollFactorX = 1, scrollFactorY = 1, visible, alpha }: GameObject) {
      // What scrolls at another rate is a backdrop, or part of the interface.
      if (scrollFactorX !== 1 || scrollFactorY !== 1) return 'apart';
      return visible === false || alpha === 0 ? 'hidden' : 'shown';
    },
    meshAt(object: GameObject, index) {
      if (!object.layer && !object.body && object !== followed() && object.parentContainer !== (followed() ?? 0))
        return undefined;
      if (!patches.has(object)) patches.set(object, patchesOf(object));
      return patches.get(object)?.[index];
    },
  };
}

const isFixed = ({ body }: GameObject): boolean =>
  Boolean(body?.physicsType === STATIC_BODY || body?.immovable || body?.isStatic);

export const meshes: Meshes = {
  substanceOf: ({ object, tiles }: Patch) =>
    tiles ? (tiles.collide ? 'solid' : 'see-through') : isFixed(object) ? 'solid' : 'body',
  matrixOf: ({ object }: Patch) => matrixOf(object),
  extentsOf: (patch: Patch) => wholeMesh(0, CORNERS.length * read(patch).length),
  instancesOf: () => undefined,
  versionOf: ({ version }: Patch) => version,
  trianglesOf({ rectangles }: Patch) {
    const point = newPoint();
    return {
      side: 'front',
      isTwoSided: false,
      vertexAt: (corner) => 4 * Math.floor(corner / CORNERS.length) + CORNERS[corner % CORNERS.length],
      positionOf(vertex) {
        const { x, y, width, height } = rectangles[vertex >> 2] ?? rectangles[0];
        point.x = x + (vertex & 1) * width;
        point.y = y + ((vertex >> 1) & 1) * height;
        return point;
      },
    };
  },
  enclose(patch: Patch, box) {
    for (const { x, y, width, height } of rectanglesOf(patch))
      box.addBox({ min: { x, y, z: 0 }, max: { x: x + width, y: y + height, z: 0 } }, matrixOf(patch.object));
  },
  looksOf({ object: { type, fillColor: rgb } }: Patch) {
    const [r, g, b] = [16, 8, 0].map((shift) => ((Number(rgb) >> shift) & 255) / 255);
    return { kind: type?.toLowerCase(), color: rgb === undefined ? undefined : { r, g, b } };
  },
};
