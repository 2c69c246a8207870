import { createYard } from '../../../examples/yard';

/** A camera that slides past a pillar, 0.3 m from it, with a near plane of 1 m. */
const { renderer, scene, camera, hero } = createYard();
camera.near = 1;
camera.updateProjectionMatrix();
let startMs: number;
renderer.setAnimationLoop((ms) => {
  startMs ??= ms;
  const travel = 2 - 2 * Math.cos((Math.min(ms - startMs, 2000) / 2000) * Math.PI);
  hero.position.set(0.8, 0.9, 14 - 1.5 * travel);
  camera.position.set(0.8, 2, 19 - 1.5 * travel);
  camera.lookAt(hero.position);
  renderer.render(scene, camera);
});
