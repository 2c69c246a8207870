import type { TransformSample, Vec3 } from '../../protocol/frame';
import type { MeshMessage } from '../../protocol/messages';
import { sameValue } from '../same-value';
import { type Past, sinceOf, Versions } from './versions';

/** A mesh message, with its numbers in any kind of list. */
export interface MeshPart extends Omit<MeshMessage, 'positions' | 'indices'> {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
}

/** Typed arrays pass between threads at no cost. */
export interface PackedMesh extends MeshPart {
  positions: Float64Array;
  indices?: Uint32Array;
  /** Around its vertices, in the game's space. */
  box: { min: Vec3; max: Vec3 };
}

/** A transform, with the time of the frame that gave it. It holds from that frame on. */
export interface Placement extends TransformSample {
  time: number;
}

/** One version of a mesh. More parts may still be added to it. With none, the mesh is removed. */
export interface Mesh<Part> {
  name: string;
  time?: number;
  parts: Part[];
  triangles: number;
  /** When a mesh of this name was last removed. Its placements went with it, while a replaced one hands them on. */
  removedAt: number;
}

export function trianglesOf({ positions, indices }: MeshPart): number {
  return indices ? indices.length / 3 : positions.length / 9;
}

export function isSamePlace(a: Placement | undefined, b: Placement): boolean {
  return a !== undefined && (['position', 'rotation', 'scale'] as const).every((key) => sameValue(a[key], b[key]));
}

/** The level over time: each mesh's shape and place. `toPart` makes what its user wants kept of a part. */
export class Meshes<Part, Given extends MeshPart = MeshMessage> {
  /** Of the latest versions. */
  triangles = 0;
  private readonly shapes: Versions<Mesh<Part>>;
  private readonly placements: Versions<Placement>;

  constructor(
    private readonly toPart: (part: Given) => Part,
    private readonly past?: Past,
  ) {
    this.shapes = new Versions(past !== undefined);
    this.placements = new Versions(past !== undefined);
  }

  /** What `triangles` would be after a message. */
  trianglesWith(part: Given): number {
    return this.triangles + trianglesOf(part) - (part.part ? 0 : (this.get(part.name)?.triangles ?? 0));
  }

  add(part: Given): void {
    const { name, time } = part;
    const before = this.shapes.get(name);
    const removes = part.positions.length === 0;
    this.triangles = this.trianglesWith(part);
    let mesh = before;
    if (!mesh || !part.part) {
      mesh = { name, time, parts: [], triangles: 0, removedAt: removes ? sinceOf(part) : sinceRemoval(before) };
      this.shapes.add(name, mesh);
      if (before) this.past?.keep(9 * before.triangles, () => (before.parts = []));
    }
    if (!removes) {
      mesh.parts.push(this.toPart(part));
      mesh.triangles += trianglesOf(part);
    } else if (!this.past && mesh.parts.length === 0) {
      this.shapes.forget(name);
      this.placements.forget(name);
    }
  }

  place(placement: Placement): void {
    this.placements.add(placement.name, placement);
  }

  get(name: string, time?: number): Mesh<Part> | undefined {
    const mesh = this.shapes.get(name, time);
    return mesh?.parts.length ? mesh : undefined;
  }

  /** The same objects for as long as they are the ones in force. */
  values(time?: number): Mesh<Part>[] {
    return this.shapes.values(time).filter(({ parts }) => parts.length > 0);
  }

  /** Also of a mesh that is yet to come. */
  latestPlacement(name: string): Placement | undefined {
    return this.placements.get(name);
  }

  latestPlacements(): Placement[] {
    return this.placements.values();
  }

  /** `latest` is a placement that the caller knows of, and that is newer than those given to `place`. */
  placementOf(mesh: Mesh<Part>, time?: number, latest = this.placements.get(mesh.name, time)): Placement | undefined {
    return latest && latest.time > mesh.removedAt ? latest : undefined;
  }
}

const sinceRemoval = (mesh?: Mesh<unknown>): number => mesh?.removedAt ?? Number.NEGATIVE_INFINITY;
