import { attach } from 'camscope/agent/three';
import { Timer } from 'three';
import { createYard, url, walk } from '../yard';

const yard = createYard();
const { renderer, scene, camera, hero } = yard;
const scope = attach({ renderer, scene, camera, target: hero, name: 'animation-loop', url });

// The scope takes the rest of the agent's calls too.
const heroZone = scope.zone('hero');
const settings = { pace: 1 };
scope.tune('hero', settings, { pace: { min: 0, max: 3 } });

const timer = new Timer();
let seconds = 0;
renderer.setAnimationLoop(() => {
  heroZone.begin();
  seconds += timer.update().getDelta() * settings.pace;
  walk(yard, seconds);
  heroZone.end();
  renderer.render(scene, camera);
});
