export type Undo = () => void;

/** Sets a property, and gives the way back. A value that someone else has set since is left alone. */
export function replace(owner: object, key: string, value: unknown): Undo {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, { value, writable: true, configurable: true, enumerable: before?.enumerable });
  return () => {
    if (Reflect.get(owner, key) !== value) return;
    if (before) Object.defineProperty(owner, key, before);
    else Reflect.deleteProperty(owner, key);
  };
}

/** Wraps a method. Once undone, the wrapper only passes calls on, since someone may hold it or have wrapped it too. */
export function wrap<Method extends (...args: never[]) => unknown>(
  owner: object,
  key: string,
  wrapper: (original: Method) => Method,
): Undo {
  const original: Method = Reflect.get(owner, key);
  let present = wrapper(original);
  const undo = replace(owner, key, function (this: unknown, ...args: never[]) {
    return present.apply(this, args);
  });
  return () => {
    present = original;
    undo();
  };
}

/** The object itself, or the prototype that gives it this property. */
export function ownerOf(object: object | null, key: string): object | null {
  return !object || Object.hasOwn(object, key) ? object : ownerOf(Object.getPrototypeOf(object), key);
}

/** Hears of each call of a method after it has returned. `hear` must not throw. */
export function afterEach<Args extends unknown[], Result>(
  owner: object,
  key: string,
  hear: (this: object, result: Result, ...args: Args) => void,
): Undo {
  return wrap<(...args: never[]) => unknown>(
    owner,
    key,
    (original) =>
      function (this: object, ...args) {
        const result = original.apply(this, args);
        hear.call(this, result as Result, ...(args as unknown[] as Args));
        return result;
      },
  );
}
