import { toJson } from '../protocol/json';
import type { GameMessage, Hello, HubMessage, Order, SkippedMessage } from '../protocol/messages';
import { Backlog } from './backlog';
import { inBackground, later, realNowMs, type Socket, type Timer, type Transport } from './platform';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 1000;
/** A page's policy may keep the question from the hub, so it is dialled all the same after this many. */
const MAX_ASKS = 120;
/** The socket's own buffer has no bound, so the rest waits in the backlog, which has. */
const MAX_BUFFERED_BYTES = 2 ** 20;
/** A backlog or a level goes out in slices this long, so that the game misses no frame. */
const SLICE_MS = 2;

export interface LinkListener {
  opened(): void;
  closed(): void;
  order(order: Order): void;
  complain(text: string): void;
  /** The flight recorder is full, with only this many seconds in it. */
  short(seconds: number): void;
}

/** The connection to the hub: it dials, retries, and sends as fast as the hub reads. */
export class Link {
  readonly backlog = new Backlog((seconds) => this.listener.short(seconds));
  connected = false;
  private socket: Socket | undefined;
  private unsent = this.backlog.read();
  private retryMs = FIRST_RETRY_MS;
  private retryTimer: Timer | undefined;
  private pumpTimer: Timer | undefined;
  private url: string | undefined;
  private asks = 0;
  private stopped = false;
  /** Calls to `flush`, by the id that the hub will echo. */
  private readonly flushes = new Map<number, (done: boolean) => void>();
  private flushId = 0;
  private sentFlushId = 0;

  constructor(
    private readonly hello: Hello,
    private readonly transport: Transport,
    private readonly listener: LinkListener,
  ) {}

  /** Until this is called, it keeps what is recorded and dials nobody. */
  dialFrom(url: string): void {
    this.url = url;
    this.dial();
  }

  private readonly dial = (): void => {
    if (this.socket || this.stopped || this.url === undefined) return;
    clearTimeout(this.retryTimer);
    this.asks = 0;
    try {
      const socket = this.transport.open(this.url);
      socket.addEventListener('open', () => this.opened());
      socket.addEventListener('message', ({ data }) => this.received(data));
      socket.addEventListener('close', () => this.closed());
      // A `close` always follows. With no listener, Node would throw the error into the game.
      socket.addEventListener('error', () => {});
      this.socket = socket;
    } catch (error) {
      this.listener.complain(`cannot connect to ${this.url}: ${error}`);
      this.closed();
    }
  };

  /** For what only matters to the hub that is listening now. */
  sendNow(message: GameMessage): void {
    if (this.connected) this.socket?.send(toJson(message));
  }

  sendBytesNow(bytes: Uint8Array): void {
    if (this.connected) this.socket?.send(bytes);
  }

  /** With `isLast`, the page is going, so there is no frame to spare and no later chance. */
  pump(isLast = false): void {
    const { socket } = this;
    if (!socket || !this.connected || (this.pumpTimer !== undefined && !isLast)) return;
    const until = realNowMs() + SLICE_MS;
    while (isLast || (socket.bufferedAmount < MAX_BUFFERED_BYTES && realNowMs() < until)) {
      const data = this.unsent.next().value;
      if (data === undefined) {
        if (this.sentFlushId < this.flushId) this.sendNow({ type: 'sync', id: this.flushId });
        this.sentFlushId = this.flushId;
        return;
      }
      if (data !== '') socket.send(data);
    }
    this.pumpSoon();
  }

  pumpSoon(): void {
    if (!this.connected) return;
    this.pumpTimer ??= inBackground(
      later(() => {
        this.pumpTimer = undefined;
        this.pump();
      }, 1),
    );
  }

  flush(timeoutMs: number): Promise<boolean> {
    if (this.stopped || this.url === undefined) return Promise.resolve(false);
    return new Promise((resolve) => {
      const id = ++this.flushId;
      const settle = (done: boolean): void => {
        clearTimeout(timer);
        this.flushes.delete(id);
        resolve(done);
      };
      // This timer is the one thing that keeps a Node process alive.
      const timer = later(() => settle(false), timeoutMs);
      this.flushes.set(id, settle);
      this.dial();
      this.pump();
    });
  }

  stop(): void {
    this.stopped = true;
    this.connected = false;
    clearTimeout(this.retryTimer);
    this.socket?.close();
  }

  private opened(): void {
    this.connected = true;
    this.backlog.trim();
    this.backlog.holdUnsent = true;
    // A hub skips what it has, so a reconnect loses nothing.
    this.unsent = this.backlog.read();
    this.sendNow({ ...this.hello, firstFrame: this.backlog.firstFrame });
    this.listener.opened();
    this.pump();
  }

  private closed(): void {
    this.socket = undefined;
    this.connected = false;
    this.backlog.holdUnsent = false;
    this.backlog.trim();
    this.listener.closed();
    for (const settle of this.flushes.values()) settle(false);
    this.retrySoon();
  }

  private retrySoon(): void {
    if (this.stopped) return;
    this.retryTimer = inBackground(later(() => this.retry(), this.retryMs));
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
  }

  private retry(): void {
    const { askFor } = this.transport;
    try {
      if (askFor && this.asks++ < MAX_ASKS) {
        askFor(this.url as string, this.dial);
        this.retrySoon();
        return;
      }
    } catch {
      // A phone's browser may have no way to ask.
    }
    this.dial();
  }

  private received(data: unknown): void {
    try {
      const message: HubMessage | SkippedMessage = JSON.parse(String(data));
      if (message.type === 'synced') {
        for (const [id, settle] of this.flushes) if (id <= message.id) settle(true);
      } else if (message.type === 'refused') {
        this.retryMs = LAST_RETRY_MS;
        this.listener.complain(`the hub refused the connection: ${message.reason}`);
      } else if (message.type === 'welcome') this.retryMs = FIRST_RETRY_MS;
      else if (message.type === 'skipped') this.listener.complain(message.reason);
      else this.listener.order(message);
    } catch (error) {
      this.listener.complain(`a message from the hub could not be used: ${error}`);
    }
  }
}
