import { createYard, url, walk } from '../yard';

const yard = createYard();
const { renderer, scene, camera } = yard;

// A release build replaces the condition with `false`, and drops the import with it.
if (import.meta.env.DEV) {
  import('camscope/agent/three').then(({ attach }) => attach({ renderer, scene, camera, name: 'release-build', url }));
}

renderer.setAnimationLoop((timeMs) => {
  walk(yard, timeMs / 1000);
  renderer.render(scene, camera);
});
