import { attach } from 'camscope/agent/three';
import { Raycaster, Vector3 } from 'three';
import { createYard, url, walk } from '../yard';

const yard = createYard();
const { renderer, scene, camera, hero } = yard;
attach({ renderer, scene, camera, target: hero, name: 'animation-frame', url });

const ground = new Raycaster(new Vector3(), new Vector3(0, -1, 0), 0, 10);

function frame(timeMs: number): void {
  requestAnimationFrame(frame);
  walk(yard, timeMs / 1000);
  ground.ray.origin.copy(camera.position);
  ground.intersectObjects(scene.children);
  renderer.render(scene, camera);
}
requestAnimationFrame(frame);
