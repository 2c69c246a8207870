import { connect } from 'camscope/agent';
import { camera } from '../../../examples/three/main';

/** A three.js game that makes the agent's calls itself. */
const scope = connect({
  name: 'own calls',
  url: document.querySelector('script').src.replace('http', 'ws').replace('auto.js', 'agent'),
});
requestAnimationFrame(function frame() {
  scope.frame(0.01, () => scope.camera('own').pose(camera.position));
  requestAnimationFrame(frame);
});
