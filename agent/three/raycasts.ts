import type { Scope, Vector3 } from '../api';
import { labelOf, type SceneObject } from './objects';
import { type Undo, wrap } from './patch';

/** A camera casts tens of rays. A game that casts thousands is doing something else with them. */
const MAX_RAYS = 256;
const MAX_NAMES = 32;
/** Classes of mesh, and meshes with a `raycast` of their own, that are watched for the first cast. */
const MAX_LOOKOUTS = 16;
/** Game units. A ray with no `far` is shown this long, or a little past its hit. */
const ENDLESS_LENGTH = 100;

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
}

class Cast {
  name = '';
  readonly from = { x: 0, y: 0, z: 0 };
  readonly to = { x: 0, y: 0, z: 0 };
  hit: number | undefined;
  label: string | undefined;

  set({ ray: { origin, direction }, near, far }: Raycaster, hit: Hit | undefined): void {
    const end = far < Infinity ? far : Math.max(near + ENDLESS_LENGTH, 1.1 * (hit?.distance ?? 0));
    for (const axis of AXES) {
      this.from[axis] = origin[axis] + direction[axis] * near;
      this.to[axis] = origin[axis] + direction[axis] * end;
    }
    this.hit = hit && (hit.distance - near) / (end - near || 1);
    this.label = hit && labelOf(hit.object);
  }
}

const AXES = ['x', 'y', 'z'] as const;

function ownerOf(object: object | null, key: string): object | null {
  return !object || Object.hasOwn(object, key) ? object : ownerOf(Object.getPrototypeOf(object), key);
}

/**
 * Records the game's `Raycaster` casts. The adapter imports no three.js, so it finds the class when a raycaster first
 * asks one of the scene's meshes for its hits.
 */
export class Raycasts {
  count = 0;
  private readonly casts: Cast[] = [];
  private readonly names = new Set<string>();
  private readonly lookouts = new Map<object, Undo>();
  private undo: Undo[] | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly warn: (text: string) => void,
    private readonly guard: (work: () => void) => void,
  ) {}

  watch(mesh: SceneObject): void {
    const owner = this.undo || this.lookouts.size === MAX_LOOKOUTS ? null : ownerOf(mesh, 'raycast');
    if (!owner || this.lookouts.has(owner)) return;
    const self = this;
    const undo = wrap<(raycaster: Raycaster, hits: Hit[]) => unknown>(
      owner,
      'raycast',
      (raycast) =>
        function (this: unknown, ...args) {
          self.guard(() => self.found(args[0], args[1]));
          return raycast.apply(this, args);
        },
    );
    this.lookouts.set(owner, undo);
  }

  record(): void {
    for (let i = 0; i < this.count; i++) {
      const { name, from, to, hit, label } = this.casts[i];
      this.scope.rays(name).add(from, to, hit, label);
    }
    this.count = 0;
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
            self.guard(() => self.add(this, result[0]));
            return result;
          },
      ),
    );
    // This cast is under way. Its hits are complete and sorted once the game's code has returned.
    const { near, far, ray } = raycaster;
    const first = { near, far, ray: { origin: { ...ray.origin }, direction: { ...ray.direction } } };
    const cast = this.add(raycaster, undefined);
    queueMicrotask(() => this.guard(() => cast?.set(first, hits[0])));
  }

  private add(raycaster: Raycaster, hit: Hit | undefined): Cast | undefined {
    if (this.count === MAX_RAYS) {
      this.warn(`the game cast more than ${MAX_RAYS} rays for one frame; the rest was left out`);
      return undefined;
    }
    this.casts[this.count] ??= new Cast();
    const cast = this.casts[this.count];
    const { name } = raycaster;
    if (typeof name === 'string' && name && this.names.size < MAX_NAMES) this.names.add(name);
    cast.name = this.names.has(name as string) ? (name as string) : 'raycast';
    cast.set(raycaster, hit);
    this.count++;
    return cast;
  }
}
