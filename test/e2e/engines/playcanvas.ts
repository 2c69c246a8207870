import { attach } from 'camscope/agent/playcanvas';
import { applyTuning } from 'camscope/tuning';
import { Vec3 } from 'playcanvas';
import { app, camera, hero } from '../../../examples/playcanvas/main';

camera.rotateLocal(0, 0, 3);
// A game's own kind of entity may keep anything under the name of a component that it lacks.
Object.assign(app.root.findByName('floor'), { camera, screen: 'menu' });

Object.assign(window, {
  attach: (options) => attach({ app, ...options }),
  hero,
  applyTuning,
  cameraOf: () => camera,
  heroAt: () => hero.getPosition().toArray(),
  screenOf(point) {
    const { x, y } = camera.camera.worldToScreen(new Vec3(...point));
    return [(2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight];
  },
  boxOf(name) {
    const { aabb } = app.root.findByName(name).render.meshInstances[0];
    return [...aabb.getMin().toArray(), ...aabb.getMax().toArray()];
  },
});
