import { connect, type Scope } from '../../agent/node';

const running: { stop(): void; scope: Scope }[] = [];

/** For after each test. */
export async function endGames() {
  for (const game of running) game.stop();
  await Promise.all(running.splice(0).map(({ scope }) => scope.close(0)));
}

/** A camera that glides along x at 1 m/s. `more` may move it or record more. */
export function startGame(url: string, name: string, more = (_scope: Scope, _position, _frame: number) => {}) {
  const scope = connect({ url, name, simulated: true });
  const game = { scope, frames: 0, ticks: 0, steps: [] as number[], stop: () => clearInterval(timer) };
  const position = { x: 0, y: 2, z: 0 };
  const update = (dt: number) => {
    position.x += dt;
    more(scope, position, game.frames++);
    scope.camera('main').pose(position, { x: 0, y: 0, z: 0, w: 1 });
    game.steps.push(dt);
  };
  const timer = setInterval(() => {
    game.ticks++;
    scope.frame(0.02, update);
  }, 20);
  running.push(game);
  return game;
}
