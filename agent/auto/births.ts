import type { Undo } from '../kit/patch';

/**
 * Tells of each object that is given a property of this name for the first time, as its constructor does. That finds an engine
 * in a bundle that leaves no global. The object gets the property as if nothing had happened, and is told of once it is built.
 */
export function watchBirths(property: string, onBorn: (made: object) => void): Undo {
  const watching = Reflect.defineProperty(Object.prototype, property, {
    configurable: true,
    get: () => undefined,
    set(this: object, value: unknown) {
      Reflect.defineProperty(Object(this), property, { value, writable: true, enumerable: true, configurable: true });
      queueMicrotask(() => onBorn(this));
    },
  });
  return () => watching && Reflect.deleteProperty(Object.prototype, property);
}
