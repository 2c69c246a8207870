import { replace, wrap } from '../kit/patch';
import { globalAt, onConstruct } from '../tape/loads';

/** What a replay switches off, and the ways into a game that the tape does not cover. */

const DRAWING =
  /^(draw(Arrays|Elements|RangeElements|Indexed|Indirect|$)|multiDraw|clear$|clearBuffer|blitFramebuffer)/;
const PAINTERS = ['WebGLRenderingContext', 'WebGL2RenderingContext', 'GPURenderPassEncoder'];
const PAINTING_EXTENSIONS = /^(ANGLE_instanced_arrays|WEBGL_multi_draw)/;

/** Each may bring in what differs from the recording, and mostly does not. */
const DOUBTFUL: [owner: string, method: string, did: string][] = [
  ['IDBFactory.prototype', 'open', 'opened IndexedDB'],
  ['Crypto.prototype', 'getRandomValues', 'took random numbers from `crypto`'],
  ['WebGLRenderingContext.prototype', 'readPixels', 'read pixels, and a replay draws none'],
  ['WebGL2RenderingContext.prototype', 'readPixels', 'read pixels, and a replay draws none'],
  ['HTMLMediaElement.prototype', 'play', 'played a sound or a video, which keeps its own time'],
];

type Method = (...args: unknown[]) => unknown;

function stopDrawing(owner: object | undefined): void {
  for (const name of Object.keys(owner ?? {})) if (owner && DRAWING.test(name)) replace(owner, name, () => {});
}

export function skipDrawing(): void {
  for (const painter of PAINTERS) {
    const prototype = globalAt(`${painter}.prototype`);
    stopDrawing(prototype);
    if (!prototype || !('getExtension' in prototype)) continue;
    after(prototype, 'getExtension', ([name], found) => {
      if (found && PAINTING_EXTENSIONS.test(String(name))) stopDrawing(Object.getPrototypeOf(found));
    });
  }
}

function after(owner: object | undefined, method: string, hear: (args: unknown[], result: unknown) => void): void {
  if (!owner) return;
  wrap<Method>(
    owner,
    method,
    (original) =>
      function (this: unknown, ...args) {
        const result = original.apply(this, args);
        hear(args, result);
        return result;
      },
  );
}

/** It stays connecting for ever, so the game neither sends nor gives up. */
class SilentSocket extends EventTarget {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  static readonly CLOSING = 2;
  static readonly CLOSED = 3;
  readonly readyState = SilentSocket.CONNECTING;
  send(): void {}
  close(): void {}
}

export function watchOpenDoors(tell: (did: string, isCertain: boolean) => void): void {
  replace(globalThis, 'WebSocket', SilentSocket);
  onConstruct('WebSocket', (_, [url, protocol]) => {
    // A dev server's own socket only says when to reload.
    const isDevServer = /^vite-/.test(String(protocol)) || /\/(ws|_next\/webpack-hmr|sockjs-node)$/.test(String(url));
    if (!isDevServer) tell('opened a WebSocket to a server', true);
  });
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) {
    replace(globalThis, name, function refuse(): never {
      tell('tried to reach another machine', true);
      throw new DOMException('A replay may only read', 'NotAllowedError');
    });
  }
  onConstruct('EventSource', () => tell('listened to a server', true));
  onConstruct('SharedArrayBuffer', () => tell('shared memory with a worker', true));
  onConstruct('Worker', () => tell('started a worker, which has its own clock and random numbers', false));
  for (const [owner, method, did] of DOUBTFUL) after(globalAt(owner), method, () => tell(did, false));
  after(Storage.prototype, 'getItem', ([key], value) => {
    if (value === null) tell(`read the storage key \`${key}\`, which is not on the tape`, false);
  });
}
