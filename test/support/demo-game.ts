import { connect } from '../../agent/node';
import type { Fault } from '../../demo/game/faults';
import { createGame } from '../../demo/game/game';
import { newPilot, steer } from '../../demo/game/pilot';
import { defaultSettings } from '../../demo/game/settings';

/** The demo's simulation in this process, with no picture. It only moves when it is told to. */
export function demoGame(url?: string, { fault = 'none' as Fault, tuning = undefined as string | undefined } = {}) {
  const scope = connect({ name: 'demo', url, simulated: true, enabled: url !== undefined });
  if (tuning) scope.loadTuning(tuning);
  const game = createGame(scope, { ...defaultSettings(), demo: { fault } });
  const pilot = newPilot();
  const inputs = [];

  function tick() {
    scope.frame(1 / 60, (dt) => {
      inputs.push(steer(pilot, game.state, dt));
      game.update(dt, inputs.at(-1));
    });
  }

  async function play(seconds: number) {
    for (let i = 0; i < Math.round(seconds * 60); i++) tick();
    await scope.flush();
  }
  return { scope, game, settings: game.settings, inputs, tick, play };
}
