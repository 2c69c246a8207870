import { Box3, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { gap, minus, mix, plus, type Vec, ZERO } from '../math/vector';
import { type Blocked, DOOR, LEVEL, type Piece } from './level';

export interface Hit {
  /** How far along the ray or sweep, from 0 to 1. */
  fraction: number;
  material?: string;
}

export interface Surface {
  point: Vec;
  distance: number;
  material?: string;
}

interface Solid {
  piece: Piece;
  tree: MeshBVH;
  box: Box3;
}

const SOLIDS: Solid[] = [...LEVEL, DOOR].map((piece) => {
  const tree = new MeshBVH(piece.geometry.clone());
  return { piece, tree, box: tree.getBoundingBox(new Box3()) };
});

const blocking = (blocked: Blocked): Solid[] => SOLIDS.filter((solid) => solid.piece.blocks.includes(blocked));
const BLOCKING = { player: blocking('player'), camera: blocking('camera'), sight: blocking('sight') };

/** A sweep stops within a millimetre of the surface, far below what a pixel shows. */
const CONTACT_METERS = 0.001;
const MAX_SWEEP_STEPS = 96;

const ray = new Ray();
const local = new Vector3();

/** Queries of the level, with the door wherever it now is. */
export class World {
  constructor(private readonly doorPosition: () => Vec) {}

  raycast(from: Vec, to: Vec, blocked: Blocked): Hit | undefined {
    const length = gap(from, to);
    let first: Hit | undefined;
    ray.direction.copy(minus(to, from)).normalize();
    for (const solid of BLOCKING[blocked]) {
      if (!this.mayTouch(solid, from, to, 0)) continue;
      const { piece, tree } = solid;
      ray.origin.copy(from).sub(this.origin(piece));
      const hit = tree.raycastFirst(ray, DoubleSide, 0, length * (first?.fraction ?? 1));
      if (hit) first = { fraction: hit.distance / length, material: piece.material };
    }
    return first;
  }

  /** The nearest point of any surface, if one is within reach. */
  nearest(point: Vec, reach: number, blocked: Blocked): Surface | undefined {
    return this.nearestOf(BLOCKING[blocked], point, reach);
  }

  /** Moves a sphere along a line. Each step is as long as the room around the sphere, so it can skip nothing. */
  sweep(from: Vec, to: Vec, radius: number): Hit | undefined {
    const length = gap(from, to);
    const solids = BLOCKING.camera.filter((solid) => this.mayTouch(solid, from, to, radius));
    let travelled = 0;
    for (let step = 0; travelled < length; step++) {
      const fraction = travelled / length;
      const surface = this.nearestOf(solids, mix(from, to, fraction), radius + length - travelled);
      if (!surface) return undefined;
      const room = surface.distance - radius;
      if (room < CONTACT_METERS || step === MAX_SWEEP_STEPS) return { fraction, material: surface.material };
      travelled += room;
    }
    return undefined;
  }

  private nearestOf(solids: Solid[], point: Vec, reach: number): Surface | undefined {
    let nearest: Surface | undefined;
    for (const { piece, tree, box } of solids) {
      const within = nearest?.distance ?? reach;
      local.copy(point).sub(this.origin(piece));
      if (!(box.distanceToPoint(local) < within)) continue;
      const hit = tree.closestPointToPoint(local, undefined, 0, within);
      if (hit && hit.distance < within) {
        nearest = { point: plus(hit.point, this.origin(piece)), distance: hit.distance, material: piece.material };
      }
    }
    return nearest;
  }

  /** Whether the solid's box meets the box round a sweep. Most do not, and this is far cheaper than asking its tree. */
  private mayTouch({ piece, box }: Solid, from: Vec, to: Vec, radius: number): boolean {
    const { x, y, z } = this.origin(piece);
    return (
      Math.min(from.x, to.x) - radius <= box.max.x + x &&
      Math.max(from.x, to.x) + radius >= box.min.x + x &&
      Math.min(from.y, to.y) - radius <= box.max.y + y &&
      Math.max(from.y, to.y) + radius >= box.min.y + y &&
      Math.min(from.z, to.z) - radius <= box.max.z + z &&
      Math.max(from.z, to.z) + radius >= box.min.z + z
    );
  }

  private origin(piece: Piece): Vec {
    return piece === DOOR ? this.doorPosition() : ZERO;
  }
}
