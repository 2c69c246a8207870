import * as THREE from 'three';

/** A three.js game that knows nothing of Camscope: crates on a field, up to 50 of them moving, and a hero that the camera follows. */
const count = Number(new URLSearchParams(location.search).get('objects'));
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.1, 30);
const [box, paint] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
const side = Math.ceil(Math.sqrt(count));
const crates = Array.from({ length: count }, (_, i) => {
  const crate = new THREE.Mesh(box, paint);
  crate.position.set(((i % side) - side / 2) * 3, -1, (Math.floor(i / side) - side / 2) * 3);
  return crate;
});
const movers = crates.slice(0, Math.min(count / 10, 50));
const hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1), paint);
scene.add(hero, ...crates);
const sight = new THREE.Raycaster();
const behind = new THREE.Vector3(0, 2, 6);

renderer.setAnimationLoop((timeMs) => {
  const angle = timeMs / 3000;
  hero.position.set(10 * Math.cos(angle), 1, 10 * Math.sin(angle));
  for (const mover of movers) mover.rotation.y = angle;
  camera.position.copy(hero.position).add(behind);
  camera.lookAt(hero.position);
  sight.set(hero.position, behind.clone().normalize());
  for (let i = 0; i < 4; i++) sight.intersectObjects(movers);
  renderer.render(scene, camera);
});
