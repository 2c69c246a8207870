import type { Changes } from '../../import/gltf/extras';
import { sameValue } from '../../same-value';

/** Decimal places in a vector: a tenth of a micrometre, which is finer than the animation's own numbers. */
const PLACES = 7;

/** Notes the frames at which each field of something changes. */
export class ChangeWriter {
  readonly changes: Changes = {};

  add(frame: number, fields: object): void {
    const { changes } = this;
    const now = fields as Record<string, unknown>;
    for (const field of Object.keys({ ...changes, ...now })) {
      const value = shortened(now[field] ?? null);
      if (sameValue(value, changes[field]?.at(-1)?.[1] ?? null)) continue;
      changes[field] ??= [];
      changes[field].push([frame, value]);
    }
  }
}

function shortened(value: unknown): unknown {
  return Array.isArray(value)
    ? value.map((part) => (typeof part === 'number' ? Number(part.toFixed(PLACES)) : part))
    : value;
}
