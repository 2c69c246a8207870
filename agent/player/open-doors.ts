import { afterEach, replace } from '../kit/patch';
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

function stopDrawing(owner: object | undefined): void {
  for (const name of Object.keys(owner ?? {})) if (owner && DRAWING.test(name)) replace(owner, name, () => {});
}

export function skipDrawing(): void {
  for (const painter of PAINTERS) {
    const prototype = globalAt(`${painter}.prototype`);
    stopDrawing(prototype);
    if (!prototype || !('getExtension' in prototype)) continue;
    afterEach(prototype, 'getExtension', (found: object | null, name: unknown) => {
      if (found && PAINTING_EXTENSIONS.test(String(name))) stopDrawing(Object.getPrototypeOf(found));
    });
  }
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
  for (const [path, method, did] of DOUBTFUL) {
    const owner = globalAt(path);
    if (owner) afterEach(owner, method, () => tell(did, false));
  }
  afterEach(Storage.prototype, 'getItem', (value: unknown, key: unknown) => {
    if (value === null) tell(`read the storage key \`${key}\`, which is not on the tape`, false);
  });
}
