import { connect } from 'camscope/agent';
import { expect, test } from 'vitest';
import { createGame } from '../../demo/game/game';
import { newPilot, steer } from '../../demo/game/pilot';
import { hashed } from '../../demo/math/noise';

import { offlineGame } from './play';

const newGame = () => createGame(connect({ enabled: false }));

test('any stretch of the tour replays exactly from a saved state, in another game', () => {
  const [game, other] = [newGame(), newGame()];
  const pilot = newPilot();
  let stretches = 0;
  while (pilot.laps === 0) {
    const saved = game.save();
    const untouched = structuredClone(saved);
    // Short, so that saves land inside blends, jumps, shakes and the cutscene.
    const frames = Array.from({ length: 20 }, () => {
      const dt = (1 + 0.4 * hashed(9, game.state.frame)) / 30;
      const input = steer(pilot, game.state, dt);
      game.update(dt, input);
      return { dt, input };
    });
    other.restore(saved);
    for (const { dt, input } of frames) other.update(dt, input);
    expect(other.state).toEqual(game.state);
    expect(saved).toEqual(untouched);
    // Whatever the other game remembers outside its state is now wrong for the next stretch.
    other.restore(newGame().save());
    other.update(0.1, frames[0].input);
    stretches++;
  }
  expect(stretches).toBeGreaterThan(130);
});

test('a replay with another setting differs, and restoring puts the game back as it was', () => {
  const game = newGame();
  const pilot = newPilot();
  const saved = game.save();
  const play = () => {
    game.restore(saved);
    const walker = { ...pilot };
    for (let i = 0; i < 120; i++) game.update(1 / 60, steer(walker, game.state, 1 / 60));
    return game.save();
  };
  const first = play();
  game.settings.follow.distance = 9;
  expect(play().cameras.rigs.follow.position.z - first.cameras.rigs.follow.position.z).toBeGreaterThan(2.5);
  game.settings.follow.distance = 6;
  expect(play()).toEqual(first);
});

test.each([
  [5, 4.5],
  [15, 2],
  [15, 8],
])('at %d Hz and %d m/s the tour still loops, with no fail-safe', (hz, speed) => {
  const { game, state, settings, events } = offlineGame();
  settings.player.speed = speed;
  const pilot = newPilot();
  while (pilot.laps < 2 && state.time < 500) game.update(1 / hz, steer(pilot, state, 1 / hz));
  expect(pilot.laps).toBe(2);
  expect(events.filter(({ text }) => text === 'start cutscene')).toHaveLength(2);
  expect(events.filter(({ name }) => name === 'fail-safe')).toEqual([]);
});
