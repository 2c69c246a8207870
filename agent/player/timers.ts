import { wrap } from '../kit/patch';
import type { Ticket } from './requests';

/** Above any id that the browser gives the agent's own timers. */
const FIRST_ID = 1e9;
/** A browser waits at least this long for a timer that sets itself again. */
const LEAST_DELAY_MS = 4;
/** A timer that the recording cleared was often a little late by then. One that is this many ticks late is meant to fire. */
export const TICKS_OF_GRACE = 30;

export interface Timer {
  id: number;
  ticket: Ticket;
  run(): void;
  delayMs: number;
  dueMs: number;
  lateTicks: number;
}

interface TimerHost {
  readonly isOwn: boolean;
  request(door: string, delayMs: number): Ticket;
}

/** The game's timers in a replay. One that the tape has fires in its turn, and any other by the game's clock. */
export class Timers {
  private readonly byId = new Map<number, Timer>();
  private readonly byTicket = new Map<Ticket, Timer>();
  private nextId = FIRST_ID;

  constructor(
    host: TimerHost,
    private readonly nowMs: () => number,
  ) {
    type Setter = (callback: unknown, delay?: number, ...args: unknown[]) => unknown;
    for (const door of ['setTimeout', 'setInterval']) {
      wrap<Setter>(globalThis, door, (set) => (callback, delay, ...args) => {
        if (host.isOwn || typeof callback !== 'function') return set(callback, delay, ...args);
        const ticket = host.request(door, Number(delay) || 0);
        const delayMs = Math.max(LEAST_DELAY_MS, Number(ticket.detail));
        const run = (): void => callback.apply(globalThis, args);
        const timer = { id: this.nextId++, ticket, run, delayMs, dueMs: nowMs() + delayMs, lateTicks: 0 };
        this.byId.set(timer.id, timer);
        this.byTicket.set(ticket, timer);
        return timer.id;
      });
    }
    for (const name of ['clearTimeout', 'clearInterval'])
      wrap<(id: number) => void>(globalThis, name, (clear) => (id) => this.clear(Number(id)) || clear(id));
  }

  of(ticket: Ticket): Timer | undefined {
    return this.byTicket.get(ticket);
  }

  /** The earliest that is due by then, of those that the tape will not fire. */
  dueBy(ms: number): Timer | undefined {
    let first: Timer | undefined;
    for (const timer of this.byId.values()) {
      const { ticket, dueMs, lateTicks } = timer;
      const isFree = ticket.due === 0 && (!ticket.isOnTape || lateTicks > TICKS_OF_GRACE);
      if (isFree && dueMs <= ms && !(first && first.dueMs <= dueMs)) first = timer;
    }
    return first;
  }

  countTick(ms: number): void {
    for (const timer of this.byId.values()) timer.lateTicks += Number(timer.dueMs <= ms);
  }

  fire(timer: Timer): void {
    if (timer.ticket.door === 'setTimeout') this.clear(timer.id);
    timer.dueMs = Math.max(timer.dueMs, this.nowMs()) + timer.delayMs;
    if (timer.ticket.due > 0) timer.lateTicks = 0;
    timer.run();
  }

  private clear(id: number): boolean {
    const timer = this.byId.get(id);
    if (timer) this.byTicket.delete(timer.ticket);
    return this.byId.delete(id);
  }
}
