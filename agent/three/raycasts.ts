import type { Vector3 } from '../api';
import type { Host, Ray, RayHit } from '../kit/engine';
import { ownerOf, type Undo, wrap } from '../kit/patch';
import type { SceneObject } from './objects';

/** Classes of mesh, and meshes with a `raycast` of their own, that are watched for the first cast. */
const MAX_LOOKOUTS = 16;

interface Raycaster {
  /** Not three's own. A game may set it to tell its rays apart. */
  readonly name?: unknown;
  readonly ray: { readonly origin: Vector3; readonly direction: Vector3 };
  readonly near: number;
  readonly far: number;
}

interface Hit {
  readonly distance: number;
  readonly object: SceneObject;
  readonly faceIndex?: number;
  readonly instanceId?: number;
  readonly batchId?: number;
}

const rayOf = ({ name, ray: { origin, direction }, near, far }: Raycaster): Ray => ({
  name,
  origin,
  direction,
  near,
  far,
});

function hitOf(hit: Hit | undefined): RayHit | undefined {
  return (
    hit && {
      distance: hit.distance,
      node: hit.object,
      triangle: hit.faceIndex,
      instance: hit.instanceId ?? hit.batchId,
    }
  );
}

/**
 * Records the game's `Raycaster` casts. The adapter imports no three.js, so it finds the class when a raycaster first
 * asks one of the scene's meshes for its hits.
 */
export class Raycasts {
  private readonly lookouts = new Map<object, Undo>();
  private undo: Undo[] | undefined;

  constructor(private readonly host: Host) {}

  watch(mesh: SceneObject): void {
    const owner = this.undo || this.lookouts.size === MAX_LOOKOUTS ? null : ownerOf(mesh, 'raycast');
    if (!owner || this.lookouts.has(owner)) return;
    const self = this;
    const undo = wrap<(raycaster: Raycaster, hits: Hit[]) => unknown>(
      owner,
      'raycast',
      (raycast) =>
        function (this: unknown, ...args) {
          self.host.guard(() => self.found(args[0], args[1]));
          return raycast.apply(this, args);
        },
    );
    this.lookouts.set(owner, undo);
  }

  stop(): void {
    for (const undo of [...this.lookouts.values(), ...(this.undo ?? [])]) undo();
    this.lookouts.clear();
    this.undo = [];
  }

  private found(raycaster: Raycaster, hits: Hit[]): void {
    const owner = ownerOf(raycaster, 'intersectObjects');
    if (!owner) return;
    this.stop();
    const self = this;
    this.undo = ['intersectObject', 'intersectObjects'].map((key) =>
      wrap<(...args: unknown[]) => Hit[]>(
        owner,
        key,
        (intersect) =>
          function (this: Raycaster, ...args) {
            const result = intersect.apply(this, args);
            self.host.guard(() => self.host.cast(rayOf(this), hitOf(result[0])));
            return result;
          },
      ),
    );
    // This cast is under way. Its hits are complete and sorted once the game's code has returned.
    const { origin, direction } = raycaster.ray;
    const first = { ...rayOf(raycaster), origin: { ...origin }, direction: { ...direction } };
    const amend = this.host.cast(first, undefined);
    queueMicrotask(() => this.host.guard(() => amend?.(first, hitOf(hits[0]))));
  }
}
