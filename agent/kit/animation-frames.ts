import type { Step } from '../../protocol/tape/format';
import { type Undo, wrap } from './patch';

export interface TickListener {
  /**
   * The timestamp for the game's callbacks, or nothing to hold them back. A tape passes a `step`: to be filled in while
   * it is recorded, and to be followed while it is played.
   */
  begin(timestampMs: number, hasCallbacks: boolean, step?: Step): number | undefined;
  end(): void;
}

/** Takes over `requestAnimationFrame`, so that all callbacks of one tick run together or wait together. */
export function gateAnimationFrames(listener: TickListener, isFirstScript: boolean): Undo {
  const request = requestAnimationFrame.bind(globalThis);
  const cancel = cancelAnimationFrame.bind(globalThis);
  const waiting = new Map<number, FrameRequestCallback>();
  /** Waiting callbacks whose own real frame has gone by. */
  const overdue = new Set<number>();
  let stopped = false;

  function run(id: number, timestampMs: number): void {
    const callback = waiting.get(id);
    forget(id);
    try {
      callback?.(timestampMs);
    } catch (error) {
      // The game's own error: as in a browser, it is reported and the other callbacks still run.
      reportError(error);
    }
  }

  function forget(id: number): void {
    waiting.delete(id);
    overdue.delete(id);
  }

  function tick(timestampMs: number): void {
    if (stopped) return;
    schedule();
    const gameMs = listener.begin(timestampMs, waiting.size > 0);
    if (gameMs !== undefined) for (const id of [...waiting.keys()]) if (!stopped) run(id, gameMs);
  }

  /** In a callback of its own, so that a loop that awaits its frames has run by then. */
  function afterTick(): void {
    if (!stopped) listener.end();
  }

  function schedule(): void {
    request(tick);
    request(afterTick);
  }

  // Each callback has a real request behind it. So ids never clash, and they still work when the gate is gone.
  const undoRequest = wrap<typeof request>(globalThis, 'requestAnimationFrame', () => (callback) => {
    if (typeof callback !== 'function') return request(callback);
    const id = request((timestampMs) => {
      if (stopped) run(id, timestampMs);
      else if (waiting.has(id)) overdue.add(id);
    });
    waiting.set(id, callback);
    return id;
  });
  const undoCancel = wrap<typeof cancel>(globalThis, 'cancelAnimationFrame', () => (id) => {
    forget(id);
    cancel(id);
  });

  // A running loop has one request out already. Ticks begin after it, or that loop would update twice in one frame.
  if (isFirstScript) schedule();
  else request(schedule);

  return () => {
    stopped = true;
    undoRequest();
    if (overdue.size === 0) undoCancel();
    else {
      request((timestampMs) => {
        for (const id of overdue) run(id, timestampMs);
        undoCancel();
      });
    }
  };
}
