import type { Scope } from '../api';
import type { Host, Ray, RayHit } from './engine';
import { addStep, copy, distance, newPoint, ORIGIN } from './matrix';

/** A camera casts tens of rays. A game that casts thousands is doing something else with them. */
const MAX_RAYS = 256;
const MAX_NAMES = 32;
/** Game units. A ray with no end is shown this long, or a little past its hit. */
const ENDLESS_LENGTH = 100;
/** Some engines spell "no end" as the largest number. */
const ENDLESS_FROM = 1e30;

class Cast {
  name = '';
  readonly from = newPoint();
  readonly to = newPoint();
  share: number | undefined;
  hit: RayHit | undefined;

  readonly set = ({ origin, direction, near, far }: Ray, hit: RayHit | undefined): void => {
    const end = far < ENDLESS_FROM ? far : Math.max(near + ENDLESS_LENGTH, 1.1 * (hit?.distance ?? 0));
    const length = distance(direction, ORIGIN) || 1;
    addStep(copy(this.from, origin), ORIGIN, direction, near / length);
    addStep(copy(this.to, origin), ORIGIN, direction, end / length);
    this.share = hit && (hit.distance - near) / (end - near || 1);
    this.hit = hit;
  };
}

/** The rays that the game has cast since the last frame. */
export class Rays {
  count = 0;
  private readonly casts: Cast[] = [];
  private readonly names = new Set<string>();

  constructor(
    private readonly scope: Scope,
    private readonly warn: (text: string) => void,
  ) {}

  add(ray: Ray, hit: RayHit | undefined): ReturnType<Host['cast']> {
    if (this.count === MAX_RAYS) {
      this.warn(`the game cast more than ${MAX_RAYS} rays for one frame; the rest was left out`);
      return undefined;
    }
    this.casts[this.count] ??= new Cast();
    const cast = this.casts[this.count];
    const { name } = ray;
    if (typeof name === 'string' && name && this.names.size < MAX_NAMES) this.names.add(name);
    cast.name = this.names.has(name as string) ? (name as string) : 'raycast';
    cast.set(ray, hit);
    this.count++;
    return cast.set;
  }

  record(level: { nameOf(hit: RayHit): string }): void {
    const { count } = this;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const cast = this.casts[i];
      this.scope.rays(cast.name).add(cast.from, cast.to, cast.share, cast.hit && level.nameOf(cast.hit));
      cast.hit = undefined;
    }
  }
}
