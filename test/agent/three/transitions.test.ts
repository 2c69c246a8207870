import * as THREE from 'three';
import { expect, test } from 'vitest';
import { Analyzer } from '../../../core/analysis/analyzer';
import { activeCamera } from '../../../protocol/frame';
import { box, startGame } from './game';

const SCREEN = { width: 200, height: 100 };

/**
 * A game that changes from camera `a` to camera `b`, 15° further round its hero, between its frames 50 and 75. `during`
 * draws those frames.
 */
function changeOfShot(during) {
  const hero = box('hero', 0);
  const [a, b] = [0, 15].map((degrees, i) => {
    const camera = Object.assign(new THREE.PerspectiveCamera(50, 2), { name: 'ab'[i] });
    camera.position.setFromCylindricalCoords(6, THREE.MathUtils.degToRad(degrees), 2);
    camera.lookAt(hero.position);
    return camera;
  });
  const game = startGame({ camera: a, target: hero });
  const { renderer, scene, scope } = game;
  scene.add(hero);
  renderer.domElement = SCREEN;
  function draw(camera, { offScreen = false, size = 1 } = {}) {
    renderer.getRenderTarget = () => (offScreen ? SCREEN : null);
    renderer.getViewport = () => new THREE.Vector4(0, 0, size * SCREEN.width, size * SCREEN.height);
    renderer.render(scene, camera);
  }
  let count = 0;
  game.loop(() => {
    const progress = (count++ - 50) / 25;
    if (progress > 0 && progress < 1) during({ draw, a, b, progress, scope });
    else draw(progress < 1 ? a : b);
  });
  game.tick(125);
  const frames = game.frames();
  // The test turns the game's clock, and not the wall's.
  const analyzer = new Analyzer({ rules: { 'time-step': { severity: 'off' } } });
  for (const frame of frames) analyzer.push(frame);
  expect(activeCamera(frames.at(-1)).name).toBe('b');
  return {
    rules: analyzer.finish().findings.map(({ rule }) => rule),
    cuts: frames.filter((frame) => activeCamera(frame)?.cut).length,
    during: frames.filter(({ transitions }) => transitions),
  };
}

const offScreen = { offScreen: true };
const mixTargets = ({ draw, a, b }) => [draw(a, offScreen), draw(b, offScreen)];

test('with no transition, the change of shot is a bad cut', () => {
  expect(changeOfShot(({ draw, a }) => draw(a))).toEqual({ rules: ['bad-cut'], cuts: 1, during: [] });
});

test.each([
  ['a mix of two render targets', mixTargets],
  ['a wipe with the scissor', ({ draw, a, b }) => [draw(a), draw(b)]],
  ['a fade of the new picture over the old', ({ draw, a, b }) => [draw(b, offScreen), draw(a)]],
  ['a fade of the old picture over the new', ({ draw, a, b }) => [draw(a, offScreen), draw(b)]],
])('%s, which the game does not declare, is an overlap of both cameras and no cut', (_, draw) => {
  const { rules, cuts, during } = changeOfShot(draw);
  expect([rules, cuts]).toEqual([[], 0]);
  expect(during.length).toBeGreaterThan(20);
  for (const { transitions, cameras } of during) {
    expect(transitions).toEqual([{ kind: 'overlap', from: 'a', to: 'b' }]);
    expect(cameras.map(({ name }) => name).sort()).toEqual(['a', 'b']);
  }
});

test('a viewport that grows to fill the screen is no cut', () => {
  const { rules, cuts } = changeOfShot(({ draw, a, b, progress }) => [draw(a), draw(b, { size: progress })]);
  expect([rules, cuts]).toEqual([[], 0]);
});

test('a camera that draws now and then, as for a monitor, is in no transition', () => {
  const monitor = ({ draw, a, b, progress }) => [Math.round(25 * progress) % 2 || draw(b, offScreen), draw(a)];
  expect(changeOfShot(monitor)).toEqual({ rules: ['bad-cut'], cuts: 1, during: [] });
});

test("the game's own word replaces the guess", () => {
  const { rules, cuts, during } = changeOfShot((parts) => {
    parts.scope.transition('cross-fade', 'a', 'b', parts.progress);
    mixTargets(parts);
  });
  expect([rules, cuts, during.length]).toEqual([[], 0, 24]);
  expect(during[4].transitions).toEqual([{ kind: 'cross-fade', from: 'a', to: 'b', progress: expect.closeTo(0.2) }]);
  expect(during[0].cameras).toHaveLength(2);
});
