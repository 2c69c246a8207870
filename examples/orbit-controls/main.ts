import { attach, watchOrbitControls } from 'camscope/agent/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { createYard, url } from '../yard';

const { renderer, scene, camera, hero } = createYard();
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(hero.position);
controls.enableDamping = true;
controls.maxPolarAngle = 1.5;

const scope = attach({ renderer, scene, camera, name: 'orbit-controls', url });
watchOrbitControls(scope, controls);

renderer.setAnimationLoop(() => {
  controls.update();
  renderer.render(scene, camera);
});
