import { connect } from 'camscope/agent';
import { createGame } from '../../demo/game/game';
import { NO_INPUT } from '../../demo/game/input';

/** A game with no hub, and what it tells its scope. */
export function offlineGame() {
  const commands = new Map();
  const events = [];
  const scope = {
    ...connect({ enabled: false }),
    command: (name, run) => commands.set(name, run),
    event: (name, text) => events.push({ name, text, time: game.state.time }),
  };
  const game = createGame(scope);

  /** Holds some controls for a time. */
  function play(seconds, controls = {}, onFrame = () => {}, hz = 60) {
    for (let i = 0; i < Math.round(seconds * hz); i++) {
      game.update(1 / hz, { ...NO_INPUT, ...controls });
      onFrame();
    }
  }
  const run = (name, argument) => commands.get(name)(argument);
  const place = (x, y, z) => run('Place player here', { x, y, z });
  return { game, state: game.state, settings: game.settings, events, play, run, place };
}
