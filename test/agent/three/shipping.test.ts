import CameraControls from 'camera-controls';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { attach, watchCameraControls, watchOrbitControls } from '../../../agent/three/index';
import { applyTuning } from '../../../agent/tuning/index';
import { shippingCode, tuningCode } from '../../../core/tuning/code';
import { bundle } from '../../bench/tools';
import { consoleWarnings } from '../../support/hub';
import { startGame } from './game';

CameraControls.install({ THREE });
afterEach(() => void Reflect.deleteProperty(globalThis, Symbol.for('camscope.tuning')));

const file = (values) => ({ version: 1, values });
const VALUES = { 'camera/fov': 90, 'camera/controls/maxDistance': 1.9, 'follow/offset': [1, 2, 3], 'follow/on': false };

function world(Controls, camera = new THREE.PerspectiveCamera()) {
  vi.stubGlobal('DOMRect', class {});
  camera.position.set(0, 0, 8);
  const renderer = { render: (...objects) => objects.map((object) => object.updateMatrixWorld()) };
  const follow = { offset: new THREE.Vector3(), on: true };
  return { renderer, scene: new THREE.Scene(), camera, controls: new Controls(camera), follow };
}

describe.each([
  ['OrbitControls', OrbitControls, watchOrbitControls],
  ['camera-controls', CameraControls, watchCameraControls],
])('with %s', (_, Controls, watch) => {
  function declared() {
    const live = startGame();
    const { controls, follow } = world(Controls, live.camera);
    watch(live.scope, controls);
    live.scope.tune('follow', follow);
    return { ...live, controls, tunables: live.notes('tunable') };
  }
  const run = (code, names) => new Function(...Object.keys(names), code)(...Object.values(names));

  test.each(
    Object.entries({
      'attach with its controls': ({ follow, ...game }) => {
        const scope = attach({ ...game, enabled: false });
        scope.tune('follow', follow);
        scope.loadTuning(file(VALUES));
      },
      'attach with controls that come after the file': ({ follow, controls, ...game }) => {
        const scope = attach({ ...game, enabled: false });
        scope.loadTuning(JSON.stringify(file(VALUES)));
        watch(scope, controls);
        scope.tune('follow', follow);
      },
      'the code to ship': (game) => {
        const code = shippingCode(VALUES, declared().tunables).replace(/^import .*$/gm, '');
        run(code, { ...game, applyTuning, tuning: file(VALUES) });
      },
      'the copied TypeScript': (game) => {
        const code = tuningCode(VALUES, declared().tunables);
        expect(code).toContain('controls.maxDistance = 1.9;');
        run(code, game);
      },
    }),
  )('a release has what was saved, by %s', (__, ship) => {
    const game = world(Controls);
    const { offset } = game.follow;
    ship(game);
    game.controls.update(0.016);
    expect(game.camera.projectionMatrix.elements[5]).toBeCloseTo(1);
    expect(game.camera.position.length()).toBeCloseTo(1.9);
    expect([offset.toArray(), game.follow.on]).toEqual([[1, 2, 3], false]);
  });

  test('an edit of a limit moves the camera with no input', () => {
    const { order, controls, camera } = declared();
    order({ type: 'edit', id: 1, path: 'camera/controls/maxDistance', value: 3 });
    order({ type: 'edit', id: 2, path: 'camera/controls/maxPolarAngle', value: 1 });
    controls.update(0.016);
    expect(new THREE.Spherical().setFromVector3(camera.position)).toMatchObject({
      radius: expect.closeTo(3),
      phi: expect.closeTo(1),
    });
  });
});

test('a release leaves the game alone until it loads a file, and then tunes cameras as they draw', async () => {
  const warnings = consoleWarnings();
  const { controls: _, ...game } = world(OrbitControls);
  const { render } = game.renderer;
  const scope = attach({ ...game, enabled: false });
  expect(game.renderer.render).toBe(render);
  scope.loadTuning(file({ 'camera 2/fov': 30, 'camera/controls/maxDistance': 2 }));
  const second = new THREE.PerspectiveCamera();
  for (let i = 0; i < 130; i++) await game.renderer.render(game.scene, second);
  expect([game.camera.fov, second.fov]).toEqual([50, 30]);
  expect(warnings).toEqual([
    expect.stringContaining('camera/controls/maxDistance of the tuning file found no controls'),
  ]);
  await scope.close();
  expect(game.renderer.render).toBe(render);
});

test('applyTuning says what it could not apply, applies the rest, and never throws', () => {
  const warnings = consoleWarnings();
  const { camera, follow } = world(OrbitControls);
  camera.name = 'Main';
  const odd = {
    'follow/on': 1,
    'follow/offset': [1],
    'follow/__proto__/polluted': 1,
    'follow/constructor': { keys: [] },
  };
  applyTuning(file({ ...odd, 'Main/controls/maxDistance': 2, 'Main/near': 0.5, 'elsewhere/a': 1 }), { camera, follow });
  for (const bad of ['{', null, { version: 2, values: { 'Main/near': 1 } }]) applyTuning(bad, { camera });
  expect([camera.near, follow.on, follow.offset.x, warnings.length]).toEqual([0.5, true, 0, 8]);
});

test("beside the agent, applyTuning hides neither the code's value nor a person's edit", () => {
  const { scope, order, notes } = startGame();
  const follow = { distance: 6, lag: 1 };
  applyTuning(file({ 'follow/distance': 7.5 }), { follow });
  scope.tune('follow', follow);
  expect(notes('tunable').find(({ path }) => path === 'follow/distance')).toMatchObject({ initial: 6, value: 7.5 });
  order({ type: 'edit', id: 1, path: 'follow/lag', value: 3 });
  applyTuning(file({ 'follow/lag': 2 }), { follow });
  expect(follow).toEqual({ distance: 7.5, lag: 3 });
});

test('applyTuning brings in under 2 KB, minified and not compressed', async () => {
  expect((await bundle('agent/tuning/index.ts', 'es')).length).toBeLessThan(2000);
});

test("a game's names get into the copied code only as names", () => {
  const path = 'a"); stolen(); //\n/new/b"];stolen();["';
  const tunables = [{ type: 'tunable', path, value: [1, 2], owner: 'constructor', components: ['x};stolen();{', 'y'] }];
  const key = 'b"];stolen();["';
  const aStolen = { '': { '\n': { new: { [key]: {} } } } };
  new Function('aStolen', tuningCode({ [path]: [3, 4] }, tunables))(aStolen);
  expect(aStolen['']['\n'].new[key]).toEqual({ 'x};stolen();{': 3, y: 4 });
});
