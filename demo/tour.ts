import type { Scope } from 'camscope/agent';
import { type Fault, NEED_UNEVEN_FRAMES } from './game/faults';
import { createGame, type Game } from './game/game';
import { newPilot, type Pilot, steer } from './game/pilot';
import { defaultSettings } from './game/settings';
import type { State } from './game/state';
import { hashed, noise } from './math/noise';

export interface TourOptions {
  fault?: Fault;
  /** Frames a second. Defaults to 60. */
  hz?: number;
  /** Frames vary in length. Faults that show only then turn it on themselves. */
  uneven?: boolean;
  /** Stops after this many game seconds, if the lap is not over by then. */
  seconds?: number;
  /** Carries on from the middle of a lap. The scope's clock still starts at 0. */
  from?: { state: State; pilot: Pilot };
  /** Called after each frame. */
  onFrame?: (game: Game) => void;
}

/** Three times what a lap takes. */
const GIVE_UP_SECONDS = 330;

/** The load drifts by a third over seconds, and each frame is up to 30% off that. */
const unevenness = (frame: number, time: number): number => (1 + noise(3, time) / 3) * (1 + 0.3 * hashed(4, frame));

/** Plays one lap of the scripted walk as fast as it can. Connect the scope with `simulated: true`. */
export async function playTour(scope: Scope, options: TourOptions = {}): Promise<Game> {
  const { fault = 'none', hz = 60, seconds = Number.POSITIVE_INFINITY } = options;
  const uneven = options.uneven || NEED_UNEVEN_FRAMES.includes(fault);
  const game = createGame(scope, { ...defaultSettings(), demo: { fault } });
  const { state } = game;
  const pilot = { ...(options.from?.pilot ?? newPilot()) };
  game.pilot = pilot;
  if (options.from) game.restore(options.from.state);
  // With no hub to be had, the tour plays on and does not wait again.
  const hasHub = await scope.flush();
  while (pilot.laps === 0 && state.time < seconds) {
    if (state.time > GIVE_UP_SECONDS) throw new Error(`the tour is stuck on leg ${pilot.leg} of its route`);
    const elapsed = (uneven ? unevenness(state.frame, state.time) : 1) / hz;
    const dt = scope.beginFrame(game.stepFor(elapsed));
    if (dt === null) {
      // Paused from a viewer, whose next order needs a turn of the event loop to arrive.
      await new Promise((resume) => setTimeout(resume, 10));
      continue;
    }
    game.update(dt, steer(pilot, state, dt));
    scope.endFrame();
    options.onFrame?.(game);
    // Waiting for the hub now and then keeps the agent's queue from overflowing.
    if (state.frame % 300 === 0 && hasHub) await scope.flush();
  }
  return game;
}
