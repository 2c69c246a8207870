import { gateAnimationFrames, type TickListener } from './animation-frames';
import { replace, type Undo, wrap } from './patch';

export interface TimeSource {
  now(): number;
  dateNow(): number;
}

/** Whoever holds the page's animation frames and clocks: the kit itself, or the tape. */
export interface Timekeeper {
  /** The clocks underneath. */
  readonly real: TimeSource;
  /** The frames are a tape's, so the adapter has none to miss. */
  readonly isReplay: boolean;
  /** From now on the listener decides each tick, and the game reads this clock. */
  take(listener: TickListener, clock: TimeSource): Undo;
  /** Runs the agent's own work, whose clock readings and random numbers are not the game's. */
  own(work: () => void): void;
}

export function presentClocks(): TimeSource {
  return { now: performance.now.bind(performance), dateNow: Date.now };
}

/** Makes `performance.now`, `Date.now` and `new Date()` follow a clock. */
export function steerClocks(clock: TimeSource): Undo[] {
  const RealDate = Date;
  const GameDate = new Proxy(RealDate, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [target.now()], made),
  });
  return [
    wrap(performance, 'now', () => () => clock.now()),
    wrap(RealDate, 'now', () => () => clock.dateNow()),
    replace(globalThis, 'Date', GameDate),
    replace(RealDate.prototype, 'constructor', GameDate),
  ];
}

/** For a page with no tape. `isFirstScript` says that no loop of the game's can be running yet. */
export function plainTimekeeper(isFirstScript: boolean): Timekeeper {
  return {
    real: presentClocks(),
    isReplay: false,
    take(listener, clock) {
      const undos = [gateAnimationFrames(listener, isFirstScript), ...steerClocks(clock)];
      return () => {
        for (const undo of undos) undo();
      };
    },
    own: (work) => work(),
  };
}
