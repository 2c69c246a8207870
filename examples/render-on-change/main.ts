import { attach, watchOrbitControls } from 'camscope/agent/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { createYard, url } from '../yard';

const { renderer, scene, camera } = createYard();
const controls = new OrbitControls(camera, renderer.domElement);
controls.addEventListener('change', () => renderer.render(scene, camera));
renderer.render(scene, camera);

const scope = attach({ renderer, scene, camera, name: 'render-on-change', url });
watchOrbitControls(scope, controls);
