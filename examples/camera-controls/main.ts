import CameraControls from 'camera-controls';
import { attach, watchCameraControls } from 'camscope/agent/three';
import * as THREE from 'three';
import { createYard, url } from '../yard';

CameraControls.install({ THREE });
const { renderer, scene, camera, hero } = createYard();
const controls = new CameraControls(camera, renderer.domElement);
controls.setTarget(...hero.position.toArray());
controls.colliderMeshes = scene.getObjectsByProperty('name', 'pillar');

const scope = attach({ renderer, scene, camera, name: 'camera-controls', url });
watchCameraControls(scope, controls);

const timer = new THREE.Timer();
renderer.setAnimationLoop((timeMs) => {
  controls.update(timer.update(timeMs).getDelta());
  renderer.render(scene, camera);
});
