import { Vector3 } from '@babylonjs/core/Maths/math';
import { attach } from 'camscope/agent/babylon';
import { applyTuning } from 'camscope/tuning';
import { camera, hero, scene } from '../../../examples/babylon/main';

camera.fovMode = 1;
camera.fov = 1.4;

Object.assign(window, {
  attach: (options) => attach({ scene, ...options }),
  hero,
  applyTuning,
  cameraOf: () => camera,
  heroAt: () => hero.position.asArray(),
  screenOf: (point) =>
    Vector3.TransformCoordinates(new Vector3(...point), scene.getTransformMatrix())
      .asArray()
      .slice(0, 2),
  boxOf(name) {
    const { minimumWorld, maximumWorld } = scene.getMeshByName(name).getBoundingInfo().boundingBox;
    return [...minimumWorld.asArray(), ...maximumWorld.asArray()];
  },
});
