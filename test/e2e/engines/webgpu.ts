import { pass } from 'three/tsl';
import * as THREE from 'three/webgpu';

/** With `?effects`, the scene is drawn inside the render of a post-processing pass. Without, it has an inset. */
const renderer = new THREE.WebGPURenderer({ forceWebGL: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const wall = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()), { name: 'wall' });
const scene = new THREE.Scene().add(wall);
const [chase, map] = ['chase', 'map'].map((name) => Object.assign(new THREE.PerspectiveCamera(50, 1.5), { name }));
chase.position.z = 5;
map.position.z = 20;
const pipeline = new THREE.RenderPipeline(renderer, pass(scene, chase));

function drawWithInset() {
  renderer.setViewport(0, 0, innerWidth, innerHeight);
  renderer.render(scene, chase);
  renderer.setViewport(0, 0, innerWidth / 4, innerHeight / 4);
  renderer.render(scene, map);
}
renderer.setAnimationLoop(location.search === '?effects' ? () => pipeline.render() : drawWithInset);
