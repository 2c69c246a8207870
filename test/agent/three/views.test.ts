import * as THREE from 'three';
import { expect, test, vi } from 'vitest';
import { box, startGame } from './game';

const eye = (name, x) => {
  const camera = Object.assign(new THREE.PerspectiveCamera(), { name });
  camera.position.x = x;
  camera.updateMatrixWorld();
  return camera;
};

test('an ArrayCamera is recorded as the cameras that it holds', () => {
  const game = startGame();
  game.renderer.domElement = { width: 200, height: 100 };
  const [left, right] = [eye('left', -1), eye('right', 1)];
  left.viewport = new THREE.Vector4(0, 0, 150, 100);
  right.viewport = new THREE.Vector4(150, 0, 50, 50);
  const both = new THREE.ArrayCamera([left, right]);
  game.loop(() => game.renderer.render(game.scene, both));
  game.tick(5);
  expect(game.frames().at(-1).cameras).toMatchObject([
    { name: 'left', position: [-1, 0, 0], viewport: [0, 0, 0.75, 1] },
    { name: 'right', position: [1, 0, 0], viewport: [0.75, 0.5, 0.25, 0.5] },
  ]);
});

test('a view offset narrows and shifts the lens', () => {
  const game = startGame();
  game.camera.fov = 90;
  game.camera.setViewOffset(200, 200, 100, 0, 100, 100);
  game.loop(game.draw);
  game.tick(5);
  const [{ fov, lensShift }] = game.frames().at(-1).cameras;
  expect(Math.tan((fov * Math.PI) / 360)).toBeCloseTo(0.5);
  expect(lensShift).toEqual([-1, -1]);
});

test("a headset's frames are recorded, paused and stepped", async () => {
  const waiting = [];
  class XRSession {
    requestAnimationFrame(callback) {
      return waiting.push(callback);
    }
  }
  vi.stubGlobal('XRSession', XRSession);
  const game = startGame();
  const session = new XRSession();
  const head = new THREE.ArrayCamera([eye('left', -0.03), eye('right', 0.03)]);
  game.renderer.xr = { isPresenting: true };
  game.renderer.getRenderTarget = () => ({ width: 4000, height: 1000 });
  session.requestAnimationFrame(function frame() {
    session.requestAnimationFrame(frame);
    head.position.x++;
    game.renderer.render(game.scene, head);
  });
  async function tick(count) {
    for (let i = 0; i < count; i++) {
      const ms = game.wait(11);
      for (const callback of waiting.splice(0)) callback(ms, {});
      await undefined;
    }
    return game.frames().map(({ cameras }) => cameras.map(({ position }) => position[0]));
  }
  expect(await tick(3)).toEqual([[1], [2], [3]]);
  game.order({ type: 'control', paused: true, scale: 1, slow: 'dt' });
  expect(await tick(5)).toHaveLength(3);
  game.order({ type: 'step', count: 1 });
  expect(await tick(5)).toEqual([[1], [2], [3], [4]]);
});

test("a rig that turns is told from the camera's own motion", () => {
  const game = startGame();
  const rig = Object.assign(new THREE.Group(), { name: 'boom arm' }).add(game.camera);
  game.scene.add(rig);
  game.camera.position.z = 4;
  game.loop(game.draw);
  game.tick(3);
  rig.rotation.y = Math.PI / 2;
  game.tick();
  game.camera.position.z = 1;
  game.tick();
  const xs = game
    .frames()
    .map(({ stages }) => stages.map(({ name, position }) => `${name} ${Math.round(position[0])}`));
  expect(xs.slice(-3)).toEqual([
    ['boom arm 0', 'camera 0'],
    ['boom arm 4', 'camera 4'],
    ['boom arm 4', 'camera 1'],
  ]);
});

test('a simulated game is recorded in its own frames, with all of its level at once', () => {
  const game = startGame({ simulated: true });
  game.scene.add(box('wall', 5));
  for (let x = 0; x < 4; x++) {
    game.scope.frame(0.25, () => {
      game.camera.position.x = x;
      game.draw();
    });
  }
  expect(game.frames().map(({ dt, cameras }) => [dt, cameras[0].position[0]])).toEqual(
    [0, 1, 2, 3].map((x) => [0.25, x]),
  );
  expect(Object.keys(game.meshes())).toEqual(['wall']);
});

test('objects that are not understood give one warning, and the game plays on', () => {
  const game = startGame();
  const odd = box('odd', 3);
  Object.defineProperty(odd, 'material', {
    get() {
      throw new Error('not as three has it');
    },
  });
  game.scene.add(odd);
  let updates = 0;
  game.loop(() => {
    updates++;
    game.draw();
  });
  game.tick(100);
  expect([game.errors, game.notes('warning').length, game.frames().length]).toEqual([[], 1, updates]);
  expect(updates).toBeGreaterThan(97);
});
