import type { Scope } from 'camscope/agent';
import { offerAids } from '../debug/aids';
import { type Commanded, offerCommands } from '../debug/commands';
import { declareProbes, timed } from '../debug/probes';
import { report } from '../debug/report';
import { World } from '../world/collision';
import { doorPosition } from '../world/level';
import type { Input } from './input';
import { defaultSettings, offerForTuning, type Settings } from './settings';
import { newState, type State } from './state';
import { step } from './step';

export interface Game extends Commanded {
  readonly settings: Settings;
  /** The screen's width over its height. It is reported, and has no effect on the simulation. */
  aspect: number;
  /** The dt for a frame that comes this long after the last. */
  stepFor(elapsedSeconds: number): number;
  /** Call it inside `scope.frame`. The same state, settings, dt and input always give the same next state. */
  update(dt: number, input: Input): void;
  save(): State;
}

/** After a longer wait, such as a hidden tab, the game goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.2;
/** The demo has nothing to load, so this stands for a real game's loading time. */
const LOADING_SECONDS = 3;

export function createGame(scope: Scope, settings = defaultSettings()): Game {
  const probes = declareProbes(scope);
  const state = newState();
  const world = new World(() => doorPosition(state.props.door.shut));
  const game: Game = {
    state,
    settings,
    aspect: 16 / 9,
    cursorPose: null,
    stepFor(elapsedSeconds) {
      if (settings.demo.fault !== 'time-step') return Math.min(elapsedSeconds, LONGEST_STEP_SECONDS);
      return elapsedSeconds + (state.script.heard.includes('start cutscene') ? LOADING_SECONDS : 0);
    },
    update: (dt, input) => replay.step(dt, input),
    save: () => structuredClone(state),
    restore: (saved) => void Object.assign(state, structuredClone(saved)),
  };
  const replay = scope.replay({
    save: game.save,
    restore: game.restore,
    step(dt, input: Input) {
      const tick = { dt, input, state, settings, fault: settings.demo.fault, world, probes };
      step(tick);
      timed(probes.zones.report, () => report(tick, game.aspect));
    },
  });
  offerForTuning(scope, settings);
  offerAids(scope, settings.aids);
  offerCommands(scope, game, world);
  return game;
}
