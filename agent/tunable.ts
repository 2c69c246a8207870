import type { CameraPathData } from '../protocol/camera-path';
import { numberOf } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import type { TunedValue } from '../protocol/messages';
import type { OwnerKind } from '../protocol/owners';
import type { TunableOptions } from './api';
import { toText } from './batch-writer';
import { pending } from './outcome';
import { assign, type Settings, toFiled } from './tuning/property';

/** What the adapters, `useTuning` and `watchGui` add to the options that a game can give. */
export interface OfferOptions extends TunableOptions {
  owner?: OwnerKind;
  /** It is handed the function to call when a person has changed the value in the game's own panel. */
  onOffer?(tellEdited: () => void): void;
}

/** One property that a viewer may edit. */
export interface Tunable {
  settings: Settings;
  key: string;
  options: OfferOptions;
  /** The value in the game's code. */
  initial: TunedValue;
  /** What the hub was last told. */
  known: TunedValue;
  /** What the game itself last made it. An edit may always go back to that, even to Infinity. */
  own: TunedValue;
  /** Its value for the first frame after it was registered, and that frame's number. */
  first: { value: TunedValue; frame?: number };
  described?: string;
}

const MAX_VECTOR_LENGTH = 16;

export function present({ settings, key, options, known }: Tunable): TunedValue {
  return toValue(settings[key], options, known) ?? known;
}

export function same(a: TunedValue, b: TunedValue): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.length === b.length && a.every((part, i) => Object.is(part, b[i]));
}

function checkPath({ cameraPath }: TunableOptions, path: CameraPathData): CameraPathData {
  if (!(path?.keys?.length <= LIMITS.pathKeys)) throw new Error(`expected a path of up to ${LIMITS.pathKeys} keys`);
  cameraPath?.(path);
  return path;
}

export function toValue(property: unknown, options: TunableOptions, known?: TunedValue): TunedValue | undefined {
  if (options.cameraPath) {
    try {
      // A path goes by its identity, so that looking for a change costs nothing.
      return property === known ? known : checkPath(options, property as CameraPathData);
    } catch {
      return undefined;
    }
  }
  if (typeof property === 'number' || typeof property === 'boolean') return property;
  if (typeof property === 'string') return toText(property);
  const parts = toFiled(property);
  const isVector = Array.isArray(parts) && parts.length > 1 && parts.length <= MAX_VECTOR_LENGTH;
  return isVector && parts.every((part) => typeof part === 'number') ? parts : undefined;
}

/** The value to apply: clamped into range. One that cannot be made to fit throws the reason. */
export function constrain({ options, known, own }: Tunable, value: unknown): TunedValue {
  const [given, held] = [value, own].map((each) => [each].flat().map(numberOf));
  if (same(given as number[], held as number[]) && held.some((part) => part !== undefined && !Number.isFinite(part)))
    return own;
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY, choices } = options;
  const clamp = (number: unknown): number => {
    if (!Number.isFinite(number)) throw new Error('expected a finite number');
    return Math.min(max, Math.max(min, number as number));
  };
  if (options.cameraPath) return checkPath(options, value as CameraPathData);
  if (choices) {
    if (!choices.includes(value as string)) throw new Error(`expected one of ${choices.join(', ')}`);
    return value as string;
  }
  if (Array.isArray(known)) {
    if (!Array.isArray(value) || value.length !== known.length) throw new Error(`expected ${known.length} numbers`);
    return value.map(clamp);
  }
  if (typeof known !== 'boolean') return clamp(value);
  if (typeof value !== 'boolean') throw new Error('expected true or false');
  return value;
}

/** If the game's setter or `onChange` throws, the old value is put back. */
export function apply(tunable: Tunable, value: TunedValue): Promise<unknown> | undefined {
  const before = present(tunable);
  try {
    return write(tunable, value);
  } catch (error) {
    write(tunable, before);
    throw error;
  }
}

export function write({ settings, key, options }: Tunable, value: TunedValue): Promise<unknown> | undefined {
  assign(settings, key, value);
  return pending(options.onChange?.());
}
