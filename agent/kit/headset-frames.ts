import { realNowMs } from '../platform';
import type { TickListener } from './animation-frames';
import { type Undo, wrap } from './patch';

/** A session that has had no frame for this long has ended, and the window's frames count again. */
const SESSION_MS = 250;

type SessionCallback = (timestampMs: number, frame: unknown) => void;
type SessionRequest = (this: Session, callback: SessionCallback) => number;

interface Session {
  requestAnimationFrame: SessionRequest;
}

/** While a WebXR session runs, its frames are the ticks, and the window's only pass. `gateWindow` gates those. */
export function gateHeadset(listener: TickListener, gateWindow: (listener: TickListener) => Undo): Undo[] {
  const prototype: Session | undefined = Reflect.get(globalThis, 'XRSession')?.prototype;
  if (!prototype) return [gateWindow(listener)];
  let last: { realMs: number; timestampMs?: number; gameMs?: number } = { realMs: -Infinity };
  let isWindowTick = false;
  let stopped = false;

  const undoWindow = gateWindow({
    begin(timestampMs, hasCallbacks, step) {
      isWindowTick = realNowMs() - last.realMs > SESSION_MS;
      return isWindowTick ? listener.begin(timestampMs, hasCallbacks, step) : last.gameMs;
    },
    end: () => isWindowTick && listener.end(),
  });
  const undoSession = wrap<SessionRequest>(
    prototype,
    'requestAnimationFrame',
    (request) =>
      function (callback) {
        const gated: SessionCallback = (timestampMs, frame) => {
          if (stopped) return callback(timestampMs, frame);
          if (timestampMs !== last.timestampMs) {
            last = { realMs: realNowMs(), timestampMs, gameMs: listener.begin(timestampMs, true) };
            queueMicrotask(listener.end);
          }
          if (last.gameMs === undefined) request.call(this, gated);
          else callback(last.gameMs, frame);
        };
        return request.call(this, gated);
      },
  );
  return [() => (stopped = true), undoWindow, undoSession];
}
