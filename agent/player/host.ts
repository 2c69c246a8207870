import { HOST_BINDING, type HostAnswer, type PlayerMessage } from '../../protocol/tape/job';
import type { Socket } from '../platform';

/** More characters than this in one call of `fromCharCode` could overflow the stack. */
const SLICE = 8192;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let i = 0; i < bytes.length; i += SLICE)
    text += String.fromCharCode.apply(null, bytes.subarray(i, i + SLICE) as unknown as number[]);
  return btoa(text);
}

type Listener = (event: { data: unknown }) => void;

/** The way to the program that runs the replay. To the agent it looks like a hub, whatever address that dials. */
export class Host {
  /** Characters that the host has not taken yet. */
  waiting = 0;
  private queue: PlayerMessage[] = [];
  private next: Promise<HostAnswer> | undefined;
  private last: Promise<unknown> = Promise.resolve();
  /** Of the latest socket. A game that starts its run anew has left the earlier ones. */
  private listeners = new Map<string, Listener>();

  constructor(private readonly own: (work: () => void) => void) {}

  /** Messages go in order, and together while an earlier call is under way. */
  send(message: PlayerMessage, size = 0): Promise<HostAnswer> {
    this.queue.push(message);
    this.waiting += size;
    this.next ??= this.last.then(async () => {
      const { queue, waiting } = this;
      this.queue = [];
      this.next = undefined;
      let answer: Promise<HostAnswer> | undefined;
      this.own(() => (answer = Reflect.get(globalThis, HOST_BINDING)(JSON.stringify(queue))));
      return (answer as Promise<HostAnswer>).finally(() => (this.waiting -= waiting));
    });
    this.last = this.next;
    return this.next;
  }

  /** Gives the game an order, as a hub would. */
  order(text: string): void {
    this.listeners.get('message')?.({ data: text });
  }

  open(): Socket {
    const host = this;
    const listeners = new Map<string, Listener>();
    const tell = (type: string, data?: string): void =>
      queueMicrotask(() => this.own(() => listeners.get(type)?.({ data })));
    this.listeners = listeners;
    tell('open');
    return {
      get bufferedAmount() {
        return host.waiting;
      },
      send(data) {
        if (typeof data === 'string' && data.startsWith('{"type":"sync"'))
          tell('message', data.replace('sync', 'synced'));
        else if (host.listeners === listeners)
          void host.send(typeof data === 'string' ? { text: data } : { batch: toBase64(data) }, data.length);
      },
      close() {},
      addEventListener: (type: string, listener: Listener) => void listeners.set(type, listener),
    };
  }
}
