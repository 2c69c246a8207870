import { attach, detach } from 'camscope/agent/three';
import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';

/** A game with every kind of pass and mesh that could mislead the adapter. `?clock=` picks how it tells the time. */
const query = new URLSearchParams(location.search);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
const paint = new THREE.MeshBasicMaterial({ color: 'olive' });
function named(name, object, parent = scene) {
  parent.add(Object.assign(object, { name, castShadow: true }));
  return object;
}
named('sun', new THREE.DirectionalLight()).shadow.mapSize.set(16, 16);
named('ground', new THREE.Mesh(new THREE.PlaneGeometry(200, 200), paint)).rotation.x = -Math.PI / 2;
named(
  'sky',
  new THREE.Mesh(new THREE.SphereGeometry(150, 8, 6), new THREE.MeshBasicMaterial({ side: THREE.BackSide })),
);
const trees = named('trees', new THREE.InstancedMesh(new THREE.ConeGeometry(1, 5, 5), paint, 300));
for (let i = 0; i < 300; i++) {
  const at = new THREE.Vector3().setFromCylindricalCoords(25 + i / 10, i * 2.4, 2.5);
  trees.setMatrixAt(i, new THREE.Matrix4().setPosition(at));
}
const mirror = new Reflector(new THREE.PlaneGeometry(8, 4), { textureWidth: 16, textureHeight: 16, multisample: 0 });
named('mirror', mirror).position.set(0, 2, -20);
const probe = named('probe', new THREE.CubeCamera(1, 5, new THREE.WebGLCubeRenderTarget(4)));

const player = named('player', new THREE.Group());
const skin = new THREE.CylinderGeometry(0.4, 0.4, 1.8, 6).translate(0, 0.9, 0);
const { count } = skin.attributes.position;
skin.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(count * 4), 4));
skin.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(count).fill([1, 0, 0, 0]).flat(), 4));
const body = named('body', new THREE.SkinnedMesh(skin, paint), player);
body.bind(new THREE.Skeleton([named('hip', new THREE.Bone(), body)]));

const lens = () => new THREE.PerspectiveCamera(55, innerWidth / innerHeight, 0.1, 400);
const chase = named('chase', lens(), player);
chase.position.set(0, 3, 7);
chase.rotation.x = -0.25;
const tower = named('tower', lens());
tower.position.set(18, 14, 4);
tower.lookAt(0, 0, 0);

const composer = new EffectComposer(renderer);
const pass = new RenderPass(scene, chase);
composer.addPass(pass);
composer.addPass(new OutputPass());
const hud = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(0.1, 0.1), paint));
const hudCamera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
renderer.autoClear = false;

const globals = () => [requestAnimationFrame, performance.now, Date, Date.now, renderer.render];
const before = globals();
const scope = attach({ renderer, scene, camera: chase, target: player, name: 'forest', url: query.get('agent') });

const clock = new THREE.Clock();
const clocks = {
  timestamp: (timeMs) => timeMs / 1000,
  clock: () => clock.getElapsedTime(),
  date: () => Date.now() / 1000,
};
const updates = [];
function frame(timeMs) {
  const seconds = clocks[query.get('clock')](timeMs);
  updates.push(seconds);
  player.position.set(6 * Math.sin((seconds - updates[0]) / 3), 0, 0);
  if (updates.length % 8 === 2) probe.update(renderer, scene);
  composer.render();
  renderer.render(hud, hudCamera);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);

Object.assign(window, {
  updates,
  swap: () => Object.assign(pass, { camera: tower }) && undefined,
  detach() {
    detach(scope);
    return globals().map((value, i) => value === before[i]);
  },
});
