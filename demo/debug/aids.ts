import type { Scope, TunableOptions } from 'camscope/agent';
import { AID_NAMES, type Aids } from '../world/aids';

const PLACE = { min: -80, max: 80, unit: 'm' };
const FORCE_UNIT = 'm/s²';
const REACH: Record<string, TunableOptions> = {
  position: { ...PLACE, gizmo: { kind: 'sphere', radius: 'radius' } },
  radius: { min: 1, max: 30, unit: 'm' },
};
const POLE = { ...REACH, strength: { min: 0, max: 30, unit: FORCE_UNIT } };

/** For each kind of aid, what can be tuned of one of its points. */
const PROPERTIES: Record<string, Record<string, TunableOptions>> = {
  attractor: POLE,
  repulsor: POLE,
  'flow-field': {
    position: { ...PLACE, gizmo: { kind: 'arrow', vector: 'vector' } },
    vector: { min: -20, max: 20 },
  },
  'influence-map': { ...REACH, camera: { ...PLACE, gizmo: { kind: 'point' } } },
};

/** Declares each aid, and again after each edit of it. A group that has the aid's name gives that aid its gizmos. */
export function offerAids(scope: Scope, aids: Aids): void {
  for (const name of AID_NAMES) {
    const { kind, points } = aids[name];
    const steers = kind === 'influence-map' ? 'overlook' : 'follow';
    const declare = (): void => void scope.aid(name, { kind, points, steers, unit: FORCE_UNIT });
    const properties = Object.entries(PROPERTIES[kind]).map(([key, options]) => [
      key,
      { ...options, onChange: declare },
    ]);
    for (const [i, point] of points.entries()) {
      scope.tune(points.length > 1 ? `aids/${name}/${i}` : `aids/${name}`, point, Object.fromEntries(properties));
    }
    declare();
  }
}
