import type { Space } from '../../protocol/space';
/** A series is one number for each frame. Its key says what it is, so that a plot can be stored and shown again. */

export type SeriesKind =
  'frame' | 'view' | 'camera' | 'target' | 'value' | 'input' | 'stage' | 'zone' | 'aid' | 'transition';

export interface Series {
  kind: SeriesKind;
  /** The camera, target, value, input, zone or aid. Empty for `frame` and `transition`, and for `view`, which is whichever camera is active. */
  owner: string;
  /** What is measured: `speed`, a vector's `x`, or a stage's name. Empty for a plain value or a zone. */
  quantity: string;
}

export function seriesKey(kind: SeriesKind, owner: string, quantity = ''): string {
  return JSON.stringify([kind, owner, quantity]);
}

export function parseSeriesKey(key: string): Series {
  const [kind, owner, quantity] = JSON.parse(key);
  return { kind, owner, quantity };
}

/** `length` is the game's own unit. Derived quantities are physical, so that they compare across games: see `unitOf`. */
export const QUANTITIES: Record<string, { label: string; unit: string }> = {
  x: { label: 'x', unit: 'length' },
  y: { label: 'y', unit: 'length' },
  z: { label: 'z', unit: 'length' },
  speed: { label: 'speed', unit: 'm/s' },
  acceleration: { label: 'acceleration', unit: 'm/s²' },
  turnRate: { label: 'turn rate', unit: '°/s' },
  distance: { label: 'distance to target', unit: 'm' },
  lag: { label: 'lag behind desired', unit: 'm' },
  yaw: { label: 'yaw', unit: '°' },
  pitch: { label: 'pitch', unit: '°' },
  roll: { label: 'roll', unit: '°' },
  fov: { label: 'field of view', unit: '°' },
  blend: { label: 'blend weight', unit: '' },
  dt: { label: 'dt', unit: 'ms' },
  wallDt: { label: 'real frame time', unit: 'ms' },
  duration: { label: 'update time', unit: 'ms' },
};

const LENGTH_UNITS = new Map([
  [1, 'm'],
  [100, 'cm'],
  [1000, 'mm'],
]);

export function lengthUnit({ unitsPerMeter, flat }: Space): string {
  return flat ? 'px' : (LENGTH_UNITS.get(unitsPerMeter) ?? 'units');
}

/** How many of a derived length make a metre. A flat game has no metres of its own, so its lengths stay in pixels. */
export function derivedPerMeter({ unitsPerMeter, flat }: Space): number {
  return flat ? unitsPerMeter : 1;
}

export function unitOf(quantity: string, space: Space): string {
  const unit = QUANTITIES[quantity]?.unit ?? '';
  return unit === 'length' ? lengthUnit(space) : space.flat ? unit.replace(/^m\b/, 'px') : unit;
}

/** A millimetre, a thousandth of a degree or a microsecond. */
export const MEASURED_RESOLUTION = 1e-3;

/** Less than this of a series is rounding noise. A game's own values may be of any size. */
export function resolutionOf(key: string): number {
  return parseSeriesKey(key).kind === 'value' ? 0 : MEASURED_RESOLUTION;
}
