import * as THREE from 'three';
import { wanted } from '../keys';
import { createYard } from '../yard';

/** A game that knows nothing of Camscope. Walk with W, A, S and D, and drag to turn the camera's rig. */
const { renderer, scene, camera, hero } = createYard();
const rig = new THREE.Group().add(camera);
rig.name = 'rig';
scene.add(rig);
addEventListener('pointermove', ({ buttons, movementX }) => buttons && rig.rotateY(-movementX / 200));

const timer = new THREE.Timer();
const footing = new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(0, -1, 0), 0, 2);
renderer.setAnimationLoop((timeMs) => {
  const dt = Math.min(timer.update(timeMs).getDelta(), 0.1);
  const { right, ahead } = wanted();
  hero.position.addScaledVector(new THREE.Vector3(right, 0, -ahead).applyQuaternion(rig.quaternion), 3 * dt);
  footing.ray.origin.copy(hero.position);
  hero.position.y = 0.9 + (footing.intersectObject(scene)[0]?.point.y ?? 0);
  rig.position.lerp(hero.position.clone().setY(0), 1 - Math.exp(-8 * dt));
  renderer.render(scene, camera);
});

export { camera, hero, renderer, scene };
