import THREE from 'three55';

/** A game of 2013. Its three.js announces nothing, marks no kinds, has quads, and is told its target with each draw. */
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.appendChild(renderer.domElement);

const scene = new THREE.Scene();
const material = new THREE.MeshBasicMaterial();
const wall = new THREE.Mesh(new THREE.CubeGeometry(2, 2, 2), new THREE.MeshFaceMaterial(Array(6).fill(material)));
const ball = new THREE.Mesh(new THREE.SphereGeometry(1), material);
const line = new THREE.Line(new THREE.Geometry());
line.geometry.vertices.push(new THREE.Vector3(), new THREE.Vector3(1, 0, 0));
ball.position.x = 5;
const [camera, probe] = [60, 90].map((fov, i) => new THREE.PerspectiveCamera(fov, i || innerWidth / innerHeight));
camera.position.z = 8;
for (const [name, object] of Object.entries({ wall, ball, line, camera, probe }))
  scene.add(Object.assign(object, { name }));

function follow() {
  camera.position.copy(new THREE.Vector3(0, 0, camera.position.z + 0.01));
}

/** A module as webpack's dev build runs it. Its map says that it came from line 11. */
const map = btoa(
  JSON.stringify({ version: 3, sources: ['webpack://game/./src/sway.ts'], names: [], mappings: 'AAUA' }),
);
const links = [`sourceMappingURL=data:application/json;base64,${map}`, 'sourceURL=webpack-internal:///./src/sway.ts'];
// biome-ignore lint/security/noGlobalEval: that is how webpack runs it
const sway = globalThis.eval(['(function sway(camera) { camera.position.x += 0.01; })', ...links].join('\n//# '));

const reflection = new THREE.WebGLRenderTarget(16, 16);
// The game is found while it loads, and draws later.
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  follow();
  sway(camera);
  renderer.render(scene, probe, reflection);
  renderer.render(scene, camera);
});
