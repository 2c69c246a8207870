import * as pc from 'playcanvas';
// @ts-expect-error: its package names no types
import Ammo from 'sync-ammo';
import { wanted } from '../keys';

/** A game that knows nothing of Camscope. Walk with W, A, S and D, and drag to turn the camera's rig. */
Object.assign(globalThis, { Ammo });
const app = new pc.Application(document.body.appendChild(document.createElement('canvas')));
app.setCanvasFillMode(pc.FILLMODE_FILL_WINDOW);
app.setCanvasResolution(pc.RESOLUTION_AUTO);
app.scene.ambientLight = new pc.Color(0.9, 0.9, 0.9);
app.start();

function add(name: string, size: pc.Vec3, position: pc.Vec3, color: string): pc.Entity {
  const entity = new pc.Entity(name);
  const material = Object.assign(new pc.StandardMaterial(), { diffuse: new pc.Color().fromString(color) });
  entity.addComponent('render', { type: 'box', material });
  entity.setLocalScale(size);
  entity.setPosition(position);
  app.root.addChild(entity);
  return entity;
}

const floor = add('floor', new pc.Vec3(40, 1, 40), new pc.Vec3(0, -0.5, 0), '#8fbc8f');
floor.addComponent('collision', { halfExtents: new pc.Vec3(20, 0.5, 20) });
floor.addComponent('rigidbody');
for (let i = 0; i < 8; i++) {
  const position = new pc.Vec3(16 * Math.sin((i * Math.PI) / 4), 2.5, 16 * Math.cos((i * Math.PI) / 4));
  add('pillar', new pc.Vec3(1, 5, 1), position, '#d2b48c');
}
const hero = add('hero', new pc.Vec3(0.8, 1.8, 0.8), new pc.Vec3(0, 0.9, 0), '#ff6347');

const [rig, camera] = [new pc.Entity('rig'), new pc.Entity('chase')];
camera.addComponent('camera', { fov: 80, horizontalFov: true, clearColor: new pc.Color().fromString('#b0c4de') });
app.root.addChild(rig);
rig.addChild(camera);
camera.setPosition(0, 3, 8);
camera.lookAt(0, 1, 0);
addEventListener('pointermove', ({ buttons, movementX }) => buttons && rig.rotate(0, -movementX / 4, 0));

app.on('update', (dt: number) => {
  const { right, ahead } = wanted();
  hero.translate(rig.getRotation().transformVector(new pc.Vec3(3 * dt * right, 0, -3 * dt * ahead)));
  const { x, y, z } = hero.getPosition();
  const footing = app.systems.rigidbody?.raycastFirst(new pc.Vec3(x, y, z), new pc.Vec3(x, y - 2, z));
  hero.setPosition(x, 0.9 + (footing?.point.y ?? 0), z);
  rig.setPosition(new pc.Vec3().lerp(rig.getPosition(), new pc.Vec3(x, 0, z), 1 - Math.exp(-8 * dt)));
});

export { app, camera, hero };
