import { attach } from 'camscope/agent/phaser';
import { applyTuning } from 'camscope/tuning';
import { game, yard } from '../../../examples/phaser/main';

game.events.once('postrender', () => yard.cameras.main.setRotation(0.05));

Object.assign(window, {
  attach: (options) => attach({ game, ...options }),
  applyTuning,
  cameraOf: () => yard.cameras.main,
  heroAt: () => [yard.hero.x, yard.hero.y, 0],
  screenOf([x, y]) {
    const [origin, across, down] = [
      [0, 0],
      [innerWidth, 0],
      [0, innerHeight],
    ].map((at) => yard.cameras.main.getWorldPoint(...at));
    const share = (side) => side.subtract(origin).dot({ x: x - origin.x, y: y - origin.y }) / side.lengthSq();
    return [2 * share(across) - 1, 1 - 2 * share(down)];
  },
  boxOf(name) {
    const tiles = yard.children.getByName(name).filterTiles(({ index }) => index >= 0);
    const [xs, ys] = [
      tiles.flatMap((tile) => [tile.getLeft(), tile.getRight()]),
      tiles.flatMap((tile) => [tile.pixelY, tile.bottom]),
    ];
    return [Math.min(...xs), Math.min(...ys), 0, Math.max(...xs), Math.max(...ys), 0];
  },
});
Object.defineProperty(window, 'hero', { get: () => yard.hero });
