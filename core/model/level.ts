import { Box3, DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import type { TransformSample, Vec3 } from '../../protocol/frame';
import { norm, unit } from '../math/quaternion';
import { isPositive } from '../math/scalar';
import { isFinitePoint } from '../math/vector';
import type { SpaceConverter } from '../space';
import { bvhOf, type Part, type Surface } from './level-part';

const ray = new Ray();
const worldRay = new Ray();
const point = new Vector3();
const end = new Vector3();
const matrix = new Matrix4();
const region = new Box3();
/** Metres. Wide enough to hold a camera, its target and a second of travel. */
const NEIGHBOURHOOD = 12;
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
  private readonly neighbourhood = new Box3();
  private neighbours: Part[] = [];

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

  /** The parts that may touch `region`. Queries stay near the camera, so a short list serves for many frames. */
  private near(region: Box3): Part[] {
    const { parts } = this;
    if (!this.neighbourhood.containsBox(region)) {
      this.neighbourhood.copy(region).expandByScalar(NEIGHBOURHOOD);
      this.neighbours = parts.filter((part) => part.moves || part.box.intersectsBox(this.neighbourhood));
    }
    return this.neighbours;
  }

  /** With no parts, the mesh is removed. */
  set(name: string, parts: Part[] | undefined): void {
    if (parts) this.meshes.set(name, parts);
    else this.meshes.delete(name);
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
    region.makeEmpty().expandByPoint(worldRay.origin).expandByPoint(point.fromArray(to));
    for (const part of this.near(region)) {
      if (!part.box.intersectsBox(region) || !counts(part) || !worldRay.intersectsBox(part.box)) continue;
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
    for (const part of this.near(regionAround(at, limit))) {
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
    return this.near(regionAround(at, 0)).find((part) => {
      if (!part.box.containsPoint(point.fromArray(at)) || !counts(part)) return false;
      const pieces = this.meshes.get(part.name) ?? [];
      return ALL_AROUND.every((way) => pieces.reduce((sum, piece) => sum + netExits(piece, at, way), 0) > 0);
    });
  }

  /** Calls `visit` with each triangle that may be within `reach` of a point, along every axis. */
  eachTriangleNear(at: Vec3, reach: number, visit: (corners: Vec3[]) => void): void {
    for (const part of this.near(regionAround(at, reach))) {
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
    this.neighbourhood.makeEmpty();
    this.revision++;
  }
}

function regionAround(at: Vec3, reach: number): Box3 {
  return region.makeEmpty().expandByPoint(point.fromArray(at)).expandByScalar(reach);
}

function netExits(part: Part, from: Vec3, way: Vector3): number {
  ray.origin.fromArray(from).applyMatrix4(part.toLocal);
  ray.direction.copy(way).transformDirection(part.toLocal);
  const hits = bvhOf(part).raycast(ray, DoubleSide);
  return hits.reduce((sum, hit) => sum + Math.sign(hit.face?.normal.dot(ray.direction) ?? 0), 0);
}

/** Whether a surface is the target's own body: it has its name, or moves and holds its centre. */
export function isBodyOf(surface: Surface, target: { name: string; position: Vec3 } | undefined): boolean {
  if (!target) return false;
  return surface.name === target.name || (surface.moves && surface.box.containsPoint(end.fromArray(target.position)));
}
