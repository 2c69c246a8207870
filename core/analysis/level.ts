import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { TransformSample, Vec3 } from '../../protocol/frame';
import type { MeshMessage } from '../../protocol/messages';
import { norm, unit } from '../math/quaternion';
import type { SpaceConverter } from '../space';
import { isFinitePoint, isPositive } from './sample';

export interface Surface {
  name: string;
  material?: string;
  blocksCamera: boolean;
  blocksSight: boolean;
  /** It has a transform, so it may be somewhere else in the next frame. */
  moves: boolean;
  /** In the standard space. */
  box: Box3;
}

/** Vertices are kept relative to `origin`, so that 32 bits are enough far from the world's origin. */
interface Part extends Surface {
  part: number;
  geometry: BufferGeometry;
  /** Built when first needed: most of a level is never near the camera. */
  bvh?: MeshBVH;
  origin: Vector3;
  localBox: Box3;
  toLocal: Matrix4;
}

const ray = new Ray();
const worldRay = new Ray();
const point = new Vector3();
const end = new Vector3();
const matrix = new Matrix4();
/** Toward the corners of a tetrahedron, skewed so that none runs along a face or an edge of a box. */
const ALL_AROUND = [
  new Vector3(0.53, -0.61, 0.59),
  new Vector3(-0.57, -0.55, -0.62),
  new Vector3(0.6, 0.56, -0.52),
  new Vector3(-0.54, 0.63, 0.58),
];

/** The level's triangles in the standard space, and the questions that rules ask of them. */
export class Level {
  /** Goes up whenever the still geometry changes. */
  revision = 0;
  private readonly meshes = new Map<string, Part[]>();
  private all: Part[] | undefined;
  private moving: Part[] = [];

  get isEmpty(): boolean {
    return this.meshes.size === 0;
  }

  private get parts(): Part[] {
    if (!this.all) {
      this.all = [...this.meshes.values()].flat();
      this.moving = this.all.filter((part) => part.moves);
    }
    return this.all;
  }

  set(mesh: MeshMessage, space: SpaceConverter): void {
    const others = mesh.part ? (this.meshes.get(mesh.name) ?? []).filter((old) => old.part !== mesh.part) : [];
    const parts = mesh.positions.length > 0 ? [...others, buildPart(mesh, space)] : others;
    if (parts.length > 0) this.meshes.set(mesh.name, parts);
    else this.meshes.delete(mesh.name);
    this.changed();
  }

  move({ name, position, rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: TransformSample, space: SpaceConverter): void {
    const parts = this.meshes.get(name);
    if (!parts || !isFinitePoint(position) || !isFinitePoint(scale) || !isPositive(norm(rotation))) return;
    const turn = new Quaternion(...space.rotation(unit(rotation)));
    for (const part of parts) {
      matrix.compose(point.fromArray(space.point(position)), turn, end.fromArray(space.extents(scale)));
      matrix.multiply(part.toLocal.makeTranslation(part.origin));
      part.box.copy(part.localBox).applyMatrix4(matrix);
      part.toLocal.copy(matrix).invert();
      // Games hide an object by scaling it to nothing.
      if (scale.includes(0)) part.box.makeEmpty();
      if (!part.moves) this.changed();
      part.moves = true;
    }
  }

  /** A surface that lies between two points, among those that `counts`. */
  between(from: Vec3, to: Vec3, counts: (surface: Surface) => boolean): Surface | undefined {
    worldRay.origin.fromArray(from);
    worldRay.direction.fromArray(to).sub(worldRay.origin).normalize();
    const reach = new Box3().expandByPoint(worldRay.origin).expandByPoint(point.fromArray(to));
    for (const part of this.parts) {
      if (!part.box.intersectsBox(reach) || !counts(part) || !worldRay.intersectsBox(part.box)) continue;
      ray.origin.fromArray(from).applyMatrix4(part.toLocal);
      const far = ray.direction.fromArray(to).applyMatrix4(part.toLocal).sub(ray.origin).length();
      ray.direction.divideScalar(far);
      if (far > 0 && bvhOf(part).raycastFirst(ray, DoubleSide, 0, far)) return part;
    }
    return undefined;
  }

  /** Metres to the nearest still surface that blocks a camera, or `limit` when none is nearer. */
  clearance(at: Vec3, limit: number): number {
    let nearest = limit;
    for (const part of this.parts) {
      if (part.moves || !part.blocksCamera || part.box.distanceToPoint(point.fromArray(at)) >= nearest) continue;
      const hit = bvhOf(part).closestPointToPoint(point.sub(part.origin), undefined, 0, nearest);
      if (hit) nearest = Math.min(nearest, hit.distance);
    }
    return nearest;
  }

  hasMoverWithin(at: Vec3, reach: number): boolean {
    point.fromArray(at);
    return this.parts.length > 0 && this.moving.some((part) => part.box.distanceToPoint(point) <= reach);
  }

  /** The solid that a point is inside: every way out of it leaves through more faces than it enters. */
  solidAround(at: Vec3, counts: (surface: Surface) => boolean): Surface | undefined {
    return this.parts.find((part) => {
      if (!part.box.containsPoint(point.fromArray(at)) || !counts(part)) return false;
      const pieces = this.meshes.get(part.name) ?? [];
      return ALL_AROUND.every((way) => pieces.reduce((sum, piece) => sum + netExits(piece, at, way), 0) > 0);
    });
  }

  /** Calls `visit` with each triangle that may be within `reach` of a point, along every axis. */
  eachTriangleNear(at: Vec3, reach: number, visit: (corners: Vec3[]) => void): void {
    const region = new Box3().expandByPoint(point.fromArray(at)).expandByScalar(reach);
    for (const part of this.parts) {
      if (!part.box.intersectsBox(region)) continue;
      const local = region.clone().applyMatrix4(part.toLocal);
      const toWorld = part.toLocal.clone().invert();
      bvhOf(part).shapecast({
        intersectsBounds: (box) => box.intersectsBox(local),
        intersectsTriangle: ({ a, b, c }) =>
          visit([a, b, c].map((corner) => end.copy(corner).applyMatrix4(toWorld).toArray())),
      });
    }
  }

  /** Whether a mesh of this name or material is declared not to block sight. */
  isSeeThrough(label: string): boolean {
    return this.parts.some((part) => !part.blocksSight && (part.material === label || part.name === label));
  }

  private changed(): void {
    this.all = undefined;
    this.revision++;
  }
}

function bvhOf(part: Part): MeshBVH {
  part.bvh ??= new MeshBVH(part.geometry);
  return part.bvh;
}

function netExits(part: Part, from: Vec3, way: Vector3): number {
  ray.origin.fromArray(from).applyMatrix4(part.toLocal);
  ray.direction.copy(way).transformDirection(part.toLocal);
  const hits = bvhOf(part).raycast(ray, DoubleSide);
  return hits.reduce((sum, hit) => sum + Math.sign(hit.face?.normal.dot(ray.direction) ?? 0), 0);
}

function buildPart(mesh: MeshMessage, space: SpaceConverter): Part {
  const count = Math.floor(mesh.positions.length / 3);
  const vertexAt = (i: number): Vec3 => space.point(mesh.positions.slice(3 * i, 3 * i + 3) as Vec3);
  const box = new Box3();
  const usable = new Uint8Array(count);
  for (let i = 0; i < count; i++) {
    const vertex = vertexAt(i);
    usable[i] = Number(isFinitePoint(vertex));
    if (usable[i]) box.expandByPoint(point.fromArray(vertex));
  }
  const origin = box.getCenter(new Vector3());
  const vertices = new Float32Array(3 * count);
  for (let i = 0; i < count; i++)
    if (usable[i])
      point
        .fromArray(vertexAt(i))
        .sub(origin)
        .toArray(vertices, 3 * i);
  const corners = mesh.indices ?? Array.from(usable.keys());
  const indices: number[] = [];
  for (let i = 0; i + 2 < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    if (usable[a] && usable[b] && usable[c]) indices.push(a, space.mirrors ? c : b, space.mirrors ? b : c);
  }
  if (indices.length === 0) box.makeEmpty();
  return {
    name: mesh.name,
    material: mesh.material,
    blocksCamera: mesh.blocksCamera ?? true,
    blocksSight: mesh.blocksSight ?? true,
    moves: false,
    box,
    part: mesh.part ?? 0,
    geometry: new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3)).setIndex(indices),
    origin,
    localBox: box.clone().translate(origin.clone().negate()),
    toLocal: new Matrix4().makeTranslation(origin.clone().negate()),
  };
}

/** Whether a surface is the target's own body: it has its name, or moves and holds its centre. */
export function isBodyOf(surface: Surface, target: { name: string; position: Vec3 } | undefined): boolean {
  if (!target) return false;
  return surface.name === target.name || (surface.moves && surface.box.containsPoint(end.fromArray(target.position)));
}
