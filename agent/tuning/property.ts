/** How a value of a tuning file sits in a game's property. A release with `applyTuning` holds this too, so it stays small. */

export type Settings = Record<string, unknown>;

export function componentsOf(vector: object): (string | number)[] {
  return Array.isArray(vector) ? [...vector.keys()] : ['x', 'y', 'z', 'w'].filter((key) => key in vector);
}

/** A vector is changed in place, since the game may hold it elsewhere, and assigned, in case a getter copied it. */
export function assign(settings: Settings, key: string, value: unknown): void {
  if (Array.isArray(value)) {
    const vector = settings[key] as Settings;
    for (const [i, component] of componentsOf(vector).entries()) vector[component] = value[i];
    Reflect.set(settings, key, vector);
  } else settings[key] = value;
}

/** The property as a tuning file would have it. */
export function toFiled(property: unknown): unknown {
  const parts = typeof property === 'object' && property ? componentsOf(property) : [];
  return parts[1] ? parts.map((part) => (property as Settings)[part]) : property;
}

/** Whether a value is of the kind that a property holds. A camera path is known by its keys. */
export function fits(value: unknown, property: unknown): boolean {
  const shapeOf = (filed: unknown): string =>
    Array.isArray(filed) ? `${filed.map(shapeOf)}` : typeof filed + Array.isArray((filed as Settings)?.keys);
  return shapeOf(value) === shapeOf(toFiled(property));
}
