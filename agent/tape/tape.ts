import type { Value } from '../../protocol/tape/format';
import { gateAnimationFrames, type TickListener } from '../kit/animation-frames';
import type { Attachment } from '../kit/attachment';
import { type Undo, wrap } from '../kit/patch';
import { presentClocks, steerClocks, type Timekeeper, type TimeSource } from '../kit/timekeeper';
import type { Transport } from '../platform';
import type { Workings } from '../workings';

/** A turn lasts for this many rounds of promises after its callback. What runs later is a turn of its own. */
const ROUNDS = 48;
const SETTLED = Promise.resolve();

/** Chromium never ends the phase of an event at the window itself, so there the window is asked whose event it has. */
function isBeingDispatched(event: Event | undefined): boolean {
  if (!event?.eventPhase) return false;
  return event.target !== window || window.event === event || window.event?.isTrusted === false;
}

/** Hands an answer to the game. With an event, the turn lasts while that is dispatched. */
export type Delivery = (() => void) | Event;

/**
 * What recording a tape and playing one have in common: the doors ask it, and it knows whose turn it is. A `Ticket`
 * stands for something that the game has asked for.
 */
export abstract class Tape<Ticket = unknown> implements Timekeeper {
  abstract readonly isReplay: boolean;
  /** The way to the hub, whose orders reach the game too. */
  abstract readonly transport: Transport;
  readonly real = presentClocks();
  /** Of an attached game. One that connects by itself has none. */
  protected loop: { listener: TickListener; clock: TimeSource } | undefined;
  protected isInTick = false;
  protected event: Event | undefined;
  private ownDepth = 0;
  private rounds = 0;

  /** What happens now is not the game's doing, and passes the tape by. */
  get isOwn(): boolean {
    return this.ownDepth > 0;
  }

  get isInTurn(): boolean {
    return this.isInTick || this.rounds > 0 || isBeingDispatched(this.event);
  }

  own(work: () => void): void {
    this.ownDepth++;
    try {
      work();
    } finally {
      this.ownDepth--;
    }
  }

  take(listener: TickListener, clock: TimeSource): Undo {
    const loop = { listener, clock };
    this.loop = loop;
    return () => {
      if (this.loop === loop) this.loop = undefined;
    };
  }

  /** The game's run is now that of this scope. */
  abstract bind(workings: Workings, attachment?: Attachment): void;
  abstract request(door: string, detail: Value): Ticket;
  /** An answer to a request has come. The game gets it now, or in a replay, when its turn comes. */
  abstract arrive(ticket: Ticket, delivery: Delivery): void;
  /** Yes or no, to a question whose answer depends on the machine. */
  abstract answer(live: boolean): boolean;

  protected abstract now(): number;
  protected abstract dateNow(): number;
  protected abstract random(): number;
  protected abstract beginTick(timestampMs: number, hasCallbacks: boolean): number | undefined;
  /** Code has run that came through no door. */
  protected abstract beginScript(sign: string): void;

  protected holdTime(): void {
    const liveRandom = Math.random;
    gateAnimationFrames(
      {
        begin: (timestampMs, hasCallbacks) => {
          const gameMs = this.beginTick(timestampMs, hasCallbacks);
          this.isInTick = gameMs !== undefined;
          return gameMs;
        },
        end: () => {
          this.isInTick = false;
          this.loop?.listener.end();
        },
      },
      true,
    );
    wrap<typeof requestAnimationFrame>(globalThis, 'requestAnimationFrame', (request) => (callback) => {
      if (!this.isOwn) this.enter('frame');
      return request(callback);
    });
    steerClocks({
      now: () => (this.isOwn ? this.real.now() : this.enter('now').now()),
      dateNow: () => (this.isOwn ? this.real.dateNow() : this.enter('date').dateNow()),
    });
    wrap(Math, 'random', () => () => (this.isOwn ? liveRandom() : this.enter('random').random()));
  }

  /** The game is doing something that `sign` names, which may be the first of a turn. */
  protected enter(sign: string): this {
    if (this.isInTurn) return this;
    this.linger();
    this.beginScript(sign);
    return this;
  }

  /** Keeps the turn open through the promises that its code settles. Rounds are counted, so a replay ends it likewise. */
  protected linger(): void {
    if (this.rounds === 0) void SETTLED.then(this.round);
    this.rounds = ROUNDS;
  }

  private readonly round = (): void => {
    if (--this.rounds > 0) void SETTLED.then(this.round);
  };
}
