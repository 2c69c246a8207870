import { attach } from 'camscope/agent/three';
import { applyTuning } from 'camscope/tuning';
import { Box3, Vector3 } from 'three';
import { camera, hero, renderer, scene } from '../../../examples/three/main';

camera.zoom = 1.2;
camera.rotateZ(0.05);
camera.setViewOffset(300, 200, 10, 30, 240, 160);

Object.assign(window, {
  attach: (options) => attach({ renderer, scene, camera, ...options }),
  hero,
  applyTuning,
  cameraOf: () => camera,
  heroAt: () => hero.position.toArray(),
  screenOf: (point) => new Vector3(...point).project(camera).toArray().slice(0, 2),
  boxOf(name) {
    const { min, max } = new Box3().setFromObject(scene.getObjectByName(name));
    return [...min, ...max];
  },
});
