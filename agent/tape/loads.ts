import { afterEach, replace, wrap } from '../kit/patch';
import type { Tape } from './tape';

/** The doors through which something that the game has asked for comes later: loads, workers, messages and observers. */

export const MESSAGE_DOOR = 'message';
/** Those that answer any number of times, or never. All others are loads, which answer once. */
export const STANDING_DOORS = ['Worker', 'ResizeObserver', 'IntersectionObserver', 'requestIdleCallback'];

const PROMISES: [owner: string, methods: string[]][] = [
  ['', ['fetch', 'createImageBitmap']],
  ['Response.prototype', ['arrayBuffer', 'blob', 'bytes', 'json', 'text']],
  ['Blob.prototype', ['arrayBuffer', 'bytes', 'text']],
  ['WebAssembly', ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
  ['HTMLImageElement.prototype', ['decode']],
  ['BaseAudioContext.prototype', ['decodeAudioData']],
  ['FontFace.prototype', ['load']],
  ['GPU.prototype', ['requestAdapter']],
  ['GPUAdapter.prototype', ['requestDevice']],
];
const ENDINGS = ['load', 'error', 'abort', 'timeout', 'loadend'];
/** The port at the other end may have gone to a worker, and then no message here answers a post. */
const MAX_POSTS_WAITING = 64;
/** `COMPLETION_STATUS_KHR`, by which an engine asks whether a shader has compiled. */
const SHADER_IS_DONE = 0x91b1;
const MAX_NAME = 80;

type Method = (...args: unknown[]) => unknown;

export function globalAt(path: string): object | undefined {
  return path
    .split('.')
    .reduce<object | undefined>((owner, key) => (key ? owner && Reflect.get(owner, key) : owner), globalThis);
}

/** Hears of each object of a class as it is made, before the game can listen to it. `adjust` may change the arguments. */
export function onConstruct<Made>(
  name: string,
  hear: (made: Made, args: unknown[]) => void,
  adjust?: (args: unknown[]) => void,
): void {
  const original = globalAt(name) as (new (...args: unknown[]) => object) | undefined;
  if (!original) return;
  const construct: ProxyHandler<typeof original>['construct'] = (target, args, subclass) => {
    adjust?.(args);
    const made = Reflect.construct(target, args, subclass);
    hear(made, args);
    return made;
  };
  replace(globalThis, name, new Proxy(original, { construct }));
}

/** The last part of an address, which is the same wherever the game is served from. */
function fileOf(address: unknown): string {
  const text = typeof address === 'string' ? address : address instanceof URL ? address.href : Object(address).url;
  if (typeof text !== 'string' || /^(blob|data):/.test(text)) return '';
  const [path] = text.split(/[?#]/, 1);
  return path.slice(path.lastIndexOf('/') + 1).slice(-MAX_NAME);
}

export function watchLoads(tape: Tape): void {
  for (const [path, methods] of PROMISES) {
    const owner = globalAt(path);
    for (const name of methods) if (owner && name in owner) watchPromise(tape, owner, name);
  }
  watchRequests(tape);
  for (const kind of ['HTMLImageElement', 'HTMLScriptElement']) watchSource(tape, kind);
  watchMessages(tape);
  watchCallbacks(tape);
  for (const kind of ['WebGLRenderingContext', 'WebGL2RenderingContext'])
    watchShaders(tape, globalAt(`${kind}.prototype`));
}

function watchPromise(tape: Tape, owner: object, door: string): void {
  wrap<Method>(
    owner,
    door,
    (original) =>
      function (this: unknown, ...args) {
        const promise = original.apply(this, args);
        if (tape.isOwn || !(promise instanceof Promise)) return promise;
        const ticket = tape.request(door, door === 'fetch' ? fileOf(args[0]) : '');
        return new Promise((resolve, reject) => {
          promise.then(
            (value) => tape.arrive(ticket, () => resolve(value)),
            (error) => tape.arrive(ticket, () => reject(error)),
          );
        });
      },
  );
}

/** A replay holds an event back and later dispatches a copy, which is not trusted. */
function pass(tape: Tape, target: EventTarget, types: string[], ticketOf: () => unknown): void {
  const listener = (event: Event): void => {
    const ticket = event.isTrusted ? ticketOf() : undefined;
    if (ticket !== undefined) tape.arrive(ticket, event);
  };
  for (const type of types) target.addEventListener(type, listener, true);
}

/** How often a load tells of its progress differs every time, so only its end is a turn. */
function watchRequests(tape: Tape): void {
  const tickets = new WeakMap<object, unknown>();
  const files = new WeakMap<object, string>();
  for (const door of ['XMLHttpRequest', 'FileReader']) {
    onConstruct<XMLHttpRequest>(door, (made) =>
      pass(tape, made, ['readystatechange', ...ENDINGS], () =>
        made.readyState === made.DONE ? tickets.get(made) : undefined,
      ),
    );
  }
  afterEach(XMLHttpRequest.prototype, 'open', function (_result: unknown, _method: unknown, url: unknown) {
    files.set(this, fileOf(url));
  });
  afterEach(XMLHttpRequest.prototype, 'send', function () {
    tickets.set(this, tape.request('XMLHttpRequest', files.get(this) ?? ''));
  });
  for (const method of ['readAsArrayBuffer', 'readAsDataURL', 'readAsText']) {
    afterEach(FileReader.prototype, method, function () {
      tickets.set(this, tape.request('FileReader', ''));
    });
  }
}

function watchSource(tape: Tape, door: string): void {
  const prototype = globalAt(`${door}.prototype`) as object;
  const { set, ...rest } = Object.getOwnPropertyDescriptor(prototype, 'src') as PropertyDescriptor;
  const tickets = new WeakMap<object, unknown>();
  Object.defineProperty(prototype, 'src', {
    ...rest,
    set(this: HTMLElement, address: unknown) {
      set?.call(this, address);
      if (!tickets.has(this)) pass(tape, this, ['load', 'error'], () => tickets.get(this));
      tickets.set(this, tape.request(door, fileOf(address)));
    },
  });
}

/** React schedules its work by posting to a channel. */
function watchMessages(tape: Tape): void {
  onConstruct<Worker>('Worker', (worker, [address]) => {
    const ticket = tape.isOwn ? undefined : tape.request('Worker', fileOf(address));
    pass(tape, worker, ['message'], () => ticket);
  });
  onConstruct<MessageChannel>('MessageChannel', ({ port1, port2 }) => {
    for (const [from, to] of tape.isOwn
      ? []
      : [
          [port1, port2],
          [port2, port1],
        ]) {
      const posts: unknown[] = [];
      pass(tape, to, ['message'], () => posts.shift());
      wrap<Method>(from, 'postMessage', (post) => (...args) => {
        post.apply(from, args);
        if (posts.length < MAX_POSTS_WAITING) posts.push(tape.request(MESSAGE_DOOR, ''));
      });
    }
  });
}

function watchCallbacks(tape: Tape): void {
  const gate = (door: string, args: unknown[]): void => {
    const [callback] = args;
    if (tape.isOwn || typeof callback !== 'function') return;
    const ticket = tape.request(door, '');
    args[0] = function (this: unknown, ...given: unknown[]) {
      tape.arrive(ticket, () => callback.apply(this, given));
    };
  };
  for (const door of ['ResizeObserver', 'IntersectionObserver'])
    onConstruct(
      door,
      () => {},
      (args) => gate(door, args),
    );
  if (!('requestIdleCallback' in globalThis)) return;
  wrap<Method>(globalThis, 'requestIdleCallback', (request) => (...args) => {
    gate('requestIdleCallback', args);
    return request(...args);
  });
}

/** An engine holds a mesh or a whole scene back until its shaders have compiled. */
function watchShaders(tape: Tape, prototype: object | undefined): void {
  if (!prototype) return;
  wrap<Method>(
    prototype,
    'getExtension',
    (original) =>
      function (this: unknown, ...args) {
        const found = original.apply(this, args);
        if (tape.isOwn || args[0] !== 'KHR_parallel_shader_compile') return found;
        return tape.answer(found !== null) ? (found ?? { COMPLETION_STATUS_KHR: SHADER_IS_DONE }) : null;
      },
  );
  wrap<Method>(
    prototype,
    'getProgramParameter',
    (original) =>
      function (this: unknown, ...args) {
        if (tape.isOwn || args[1] !== SHADER_IS_DONE) return original.apply(this, args);
        return tape.answer(tape.isReplay || original.apply(this, args) === true);
      },
  );
}
