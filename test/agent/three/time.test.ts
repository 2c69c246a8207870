import { expect, test } from 'vitest';
import { startGame } from './game';

const CLOCKS = {
  timestamp: (timeMs) => timeMs,
  'performance.now': () => performance.now(),
};

test.each(Object.keys(CLOCKS))('a game timed by %s sees no pause, one update a step, and slow motion', (name) => {
  const game = startGame();
  const times = [];
  game.loop((timeMs) => times.push(CLOCKS[name](timeMs)) && game.draw());
  const stepsAfter = (order, ticks) => {
    const from = times.length;
    game.order(order);
    game.tick(ticks);
    return times.slice(from).map((time, i) => Math.round(time - times[from + i - 1]));
  };
  game.tick(10);
  expect(times.at(-1)).toBe(1200);
  expect(stepsAfter({ type: 'control', paused: true }, 500)).toEqual([]);
  expect(stepsAfter({ type: 'step', count: 2 }, 50)).toEqual([20, 20]);
  expect(stepsAfter({ type: 'control', paused: false }, 2)).toEqual([20, 20]);
  expect(stepsAfter({ type: 'control', scale: 0.25 }, 2)).toEqual([5, 5]);
  expect(stepsAfter({ type: 'control', slow: 'updates' }, 8)).toEqual([20, 20]);
  expect(game.frames()).toHaveLength(times.length);
});

test('a callback that throws is reported and the others run; a cancelled one does not', () => {
  const game = startGame();
  const ran = [];
  requestAnimationFrame(() => ran.missing());
  cancelAnimationFrame(requestAnimationFrame(() => ran.push('cancelled')));
  requestAnimationFrame(() => ran.push('kept'));
  game.tick(3);
  expect([ran, game.errors.length]).toEqual([['kept'], 1]);
});

test('a capped game has a frame for each draw, and a rest is no long step', () => {
  const game = startGame();
  let ticks = 0;
  game.loop(() => (++ticks < 20 || ticks > 200) && ticks % 2 && game.draw());
  game.tick(202);
  const [before, after] = game.frames().slice(-2);
  expect([before.dt, after.dt, after.time - before.time]).toEqual([0.04, 0.02, 3.64].map((s) => expect.closeTo(s)));
});

test('dates stop in a pause, a wait for the clock still ends, and detach gives the real ones back', () => {
  const game = startGame();
  game.tick(3);
  game.order({ type: 'control', paused: true });
  const pausedAt = Date.now();
  game.tick(100);
  expect([Date.now(), new Date(), new Date(5).getTime()]).toEqual([pausedAt, new Date(pausedAt), 5]);
  const until = performance.now() + 5;
  for (let reads = 0; reads < 100 && performance.now() < until; reads++) game.wait(1);
  expect(performance.now()).toBeGreaterThanOrEqual(until);
  game.detach();
  expect(Date.now() - pausedAt).toBeGreaterThan(2000);
});
