import * as THREE from 'three';
import { wanted } from '../keys';
import { createYard } from '../yard';

/**
 * A game with a fault to find. Click, then look with the mouse and walk with W, A, S and D. Look up past the zenith, and the
 * world is upside down. To mend it, clamp `camera.rotation.x` in `look`, and press Replay in Camscope.
 */
const { renderer, scene, camera, hero } = createYard();
const EYE_HEIGHT = 1.7;
const YARD_RADIUS = 12;
scene.remove(hero);
camera.rotation.set(0, 0, 0, 'YXZ');
camera.position.set(0, EYE_HEIGHT, 0);

function look({ movementX, movementY }: MouseEvent): void {
  if (!document.pointerLockElement) return;
  camera.rotation.y -= movementX / 200;
  camera.rotation.x -= movementY / 200;
}

function walk(dt: number): void {
  const { right, ahead } = wanted();
  const step = new THREE.Vector3(right, 0, -ahead).applyAxisAngle(camera.up, camera.rotation.y);
  camera.position.addScaledVector(step, 5 * dt);
}

function bringBackStray(): void {
  if (Math.hypot(camera.position.x, camera.position.z) > YARD_RADIUS) camera.position.set(0, EYE_HEIGHT, 0);
}

addEventListener('click', () => document.body.requestPointerLock());
addEventListener('mousemove', look);
const timer = new THREE.Timer();
renderer.setAnimationLoop((timeMs) => {
  walk(Math.min(timer.update(timeMs).getDelta(), 0.1));
  bringBackStray();
  renderer.render(scene, camera);
});
