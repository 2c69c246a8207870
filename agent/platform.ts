/** The part of a WebSocket that the agent uses. A page's and that of `ws` both fit. */
export interface Socket {
  readonly bufferedAmount: number;
  send(data: string | Uint8Array): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

export interface Transport {
  open(url: string): Socket;
  /** Asks quietly whether a hub is there, and calls back if one is. It throws where it cannot ask. */
  askFor?(url: string, onThere: () => void): void;
}

export type Timer = ReturnType<typeof setTimeout>;

/** Lets a Node process end while the timer is pending. */
export function inBackground(timer: Timer): Timer {
  (timer as { unref?: () => void }).unref?.();
  return timer;
}

/** Taken once, because an adapter may later give the game a `performance.now` that pauses. */
export const realNowMs: () => number = performance.now.bind(performance);

/** Taken once, so that the agent's own timers stay off the tape. */
export const later: (work: () => void, ms: number) => Timer = setTimeout.bind(globalThis);
