import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera';
import { Ray } from '@babylonjs/core/Culling/ray';
import { Engine } from '@babylonjs/core/Engines/engine';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial';
import { Color3, Color4, Vector3 } from '@babylonjs/core/Maths/math';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder';
import type { Mesh } from '@babylonjs/core/Meshes/mesh';
import { Scene } from '@babylonjs/core/scene';
import { wanted } from '../keys';

/** A game that knows nothing of Camscope. Walk with W, A, S and D, and drag to orbit. */
const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'width: 100%; height: 100%';
const engine = new Engine(canvas);
const scene = new Scene(engine);
scene.clearColor = Color4.FromHexString('#b0c4deff');
new HemisphericLight('sky', new Vector3(0.2, 1, -0.4), scene);

function add(name: string, width: number, height: number, color: string): Mesh {
  const mesh = CreateBox(name, { width, height, depth: width }, scene);
  mesh.material = Object.assign(new StandardMaterial(name, scene), { diffuseColor: Color3.FromHexString(color) });
  return mesh;
}

add('floor', 40, 1, '#8fbc8f').position.y = -0.5;
for (let i = 0; i < 8; i++)
  add('pillar', 1, 5, '#d2b48c').position.set(16 * Math.sin((i * Math.PI) / 4), 2.5, 16 * Math.cos((i * Math.PI) / 4));
const hero = add('hero', 0.8, 1.8, '#ff6347');
hero.position.y = 0.9;

const camera = new ArcRotateCamera('orbit', -Math.PI / 2, 1.35, 8, Vector3.Zero(), scene);
camera.lockedTarget = hero;
camera.minZ = 0.1;
camera.upperBetaLimit = 1.5;
camera.attachControl();

engine.runRenderLoop(() => {
  const dt = Math.min(engine.getDeltaTime() / 1000, 0.1);
  const { right, ahead } = wanted();
  hero.position.addInPlaceFromFloats(3 * dt * right, 0, 3 * dt * ahead);
  const footing = scene.pickWithRay(new Ray(hero.position, Vector3.Down(), 2), (mesh) => mesh !== hero);
  hero.position.y = 0.9 + (footing?.pickedPoint?.y ?? 0);
  scene.render();
});

export { camera, hero, scene };
