import { connect } from 'camscope/agent';
import { Color, Fog, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { createGame } from './game/game';
import { newPilot, steer } from './game/pilot';
import { centerOf } from './game/player';
import { gap } from './math/vector';
import { hero } from './page/figures';
import { watchKeys } from './page/keys';
import { scenery } from './page/scenery';

const query = new URLSearchParams(location.search);
const url = new URL('/agent', location.href.replace(/^http/, 'ws'));
const token = query.get('token');
if (token) url.searchParams.set('token', token);

const scope = connect({ name: 'demo', url: url.href });
const { state, step } = createGame(scope);
let pilot = query.has('still') ? undefined : newPilot();
const readKeys = watchKeys((code) => {
  if (code === 'KeyM') scope.mark('That felt wrong');
  else pilot = undefined;
});

const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas') ?? undefined, stencil: true });
const figure = hero();
const scene = new Scene().add(scenery(), figure);
scene.background = new Color(0xbfe0f2);
scene.fog = new Fog(0xbfe0f2, 30, 110);
const camera = new PerspectiveCamera(55, 1, 0.1, 300);

function show(name: string, text: string): void {
  document.querySelector(`[data-testid="${name}"]`)?.replaceChildren(text);
}

let last: number | undefined;
renderer.setAnimationLoop((now) => {
  const elapsed = last === undefined ? 1 / 60 : Math.min((now - last) / 1000, 0.1);
  last = now;
  scope.frame(elapsed, (dt) => step(dt, pilot ? steer(pilot, state.player.feet, state.yaw, dt) : readKeys()));
  figure.position.copy(state.player.feet);
  figure.rotation.y = state.player.yaw;
  camera.position.copy(state.position);
  camera.quaternion.set(state.rotation.x, state.rotation.y, state.rotation.z, state.rotation.w);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  if (renderer.domElement.width !== innerWidth || renderer.domElement.height !== innerHeight)
    renderer.setSize(innerWidth, innerHeight, false);
  renderer.render(scene, camera);
  show('frame', String(state.frame));
  show('time', state.time.toFixed(3));
  show('distance', gap(state.position, centerOf(state.player)).toFixed(2));
  show('link', scope.connected ? 'connected' : 'not connected');
});
