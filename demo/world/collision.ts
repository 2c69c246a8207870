import { Box3, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { gap, minus, mix, plus, type Vec, ZERO } from '../math/vector';
import { type Blocked, DOOR, LEVEL, type Piece } from './level';

export interface Hit {
  /** How far along the ray or sweep, from 0 to 1. */
  fraction: number;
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
    for (const { piece, tree, box } of SOLIDS) {
      ray.origin.copy(from).sub(this.origin(piece));
      if (!piece.blocks.includes(blocked) || !ray.intersectsBox(box)) continue;
      const hit = tree.raycastFirst(ray, DoubleSide, 0, length * (first?.fraction ?? 1));
      if (hit) first = { fraction: hit.distance / length, material: piece.material };
    }
    return first;
  }

  /** The nearest point of any surface, if one is within reach. */
  nearest(
    point: Vec,
    reach: number,
    blocked: Blocked,
  ): { point: Vec; distance: number; material?: string } | undefined {
    let nearest: ReturnType<World['nearest']>;
    for (const { piece, tree, box } of SOLIDS) {
      const within = nearest?.distance ?? reach;
      local.copy(point).sub(this.origin(piece));
      if (!piece.blocks.includes(blocked) || !(box.distanceToPoint(local) < within)) continue;
      const hit = tree.closestPointToPoint(local, undefined, 0, within);
      if (hit && hit.distance < within) {
        nearest = { point: plus(hit.point, this.origin(piece)), distance: hit.distance, material: piece.material };
      }
    }
    return nearest;
  }

  /** Moves a sphere along a line. Each step is as long as the room around the sphere, so it can skip nothing. */
  sweep(from: Vec, to: Vec, radius: number): Hit | undefined {
    const length = gap(from, to);
    let travelled = 0;
    for (let step = 0; travelled < length; step++) {
      const fraction = travelled / length;
      const surface = this.nearest(mix(from, to, fraction), radius + length - travelled, 'camera');
      if (!surface) return undefined;
      const room = surface.distance - radius;
      if (room < CONTACT_METERS || step === MAX_SWEEP_STEPS) return { fraction, material: surface.material };
      travelled += room;
    }
    return undefined;
  }

  private origin(piece: Piece): Vec {
    return piece === DOOR ? this.doorPosition() : ZERO;
  }
}
