import type { Frame, TransformSample } from '../../protocol/frame';
import { LIMITS } from '../../protocol/limits';
import type { MeshMessage } from '../../protocol/messages';
import { type Mesh, Meshes } from '../model/meshes';

/** A game that sends a small mesh again in every frame would otherwise make more objects than a viewer can open. */
const MAX_ENDED = 5000;

/** One shape of a mesh, and the frames that have it. They are counted from 0, and `until` is the first that does not. */
export interface MeshVersion {
  mesh: Mesh<MeshMessage>;
  from: number;
  until?: number;
}

const isSame = (a?: number[], b?: number[]): boolean => a === b || Boolean(b && a?.every((part, i) => part === b[i]));

/** Every shape that the level's meshes had, for the formats that must be given the whole level at once. */
export class LevelHistory {
  private forgotten = 0;
  private readonly meshes = new Meshes((part: MeshMessage) => part);
  private readonly present = new Map<string, MeshVersion>();
  private readonly ended = new Set<MeshVersion>();
  private endedTriangles = 0;
  private readonly changed = new Set<string>();
  private frames = 0;

  addMesh(part: MeshMessage): void {
    this.meshes.add(part);
    this.changed.add(part.name);
  }

  /** The transforms of the next frame that do not just repeat a mesh's place. */
  movesIn({ transforms = [] }: Frame): TransformSample[] {
    return transforms.filter(({ name, position, rotation, scale }) => {
      const last = this.meshes.latestPlacement(name);
      return !(last && isSame(last.position, position) && isSame(last.rotation, rotation) && isSame(last.scale, scale));
    });
  }

  /** Gives the meshes that start in this frame with no transform to place them, where their vertices say. */
  addFrame({ time, transforms = [] }: Pick<Frame, 'time' | 'transforms'>): TransformSample[] {
    for (const transform of transforms) this.meshes.place({ ...transform, time });
    const started = this.commit();
    this.frames++;
    return started.flatMap(({ name }) => (this.meshes.latestPlacement(name) ? [] : { name, position: [0, 0, 0] }));
  }

  /** In the order in which they started. It is for the end of the run. */
  versions(warn: (text: string) => void): MeshVersion[] {
    this.commit();
    if (this.forgotten > 0) {
      warn(
        `the level changes too much to keep it all: the ${this.forgotten} oldest shapes that it replaced or removed are left out`,
      );
    }
    return [...this.ended, ...this.present.values()].sort((a, b) => a.from - b.from);
  }

  private commit(): Mesh<MeshMessage>[] {
    const started: Mesh<MeshMessage>[] = [];
    for (const name of this.changed) {
      const [before, mesh] = [this.present.get(name), this.meshes.get(name)];
      if (before?.mesh === mesh) continue;
      this.present.delete(name);
      if (before) {
        this.ended.add({ ...before, until: this.frames });
        this.endedTriangles += before.mesh.triangles;
      }
      if (!mesh) continue;
      this.present.set(name, { mesh, from: this.frames });
      started.push(mesh);
    }
    this.changed.clear();
    for (const oldest of this.ended) {
      if (this.endedTriangles + this.meshes.triangles <= LIMITS.triangles && this.ended.size <= MAX_ENDED) break;
      this.ended.delete(oldest);
      this.endedTriangles -= oldest.mesh.triangles;
      this.forgotten++;
    }
    return started;
  }
}
