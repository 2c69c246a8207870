import fc from 'fast-check';
import * as THREE from 'three';
import * as OLD from 'three118';
import { expect, test } from 'vitest';
import { inverse, Pose } from '../../../agent/kit/matrix';
import { TimeOrder } from '../../../core/model/order';
import { World } from '../../../core/model/world';
import { box, startGame } from './game';

/** Plays on, and gives the name of the solid at each point of the x axis, as the checks see it. */
function solidsAt(game, ...xs) {
  game.tick(200);
  const world = new World();
  for (const message of new TimeOrder().merge(game.notes('mesh'), game.frames())) world.add(message);
  const { level } = world;
  return xs.map((x) => level.solidAround([x, 0, 0], (surface) => surface.blocksCamera)?.name);
}

test('a pose and an inverse agree with those of three', () => {
  const part = fc.integer({ min: -30, max: 30 }).map((n) => (n + 0.5) / 10);
  const triple = fc.tuple(part, part, part).map((parts) => new THREE.Vector3(...parts));
  fc.assert(
    fc.property(triple, triple, triple, (at, angles, size) => {
      const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler().setFromVector3(angles));
      const matrix = new THREE.Matrix4().compose(at, turn, size);
      const { position, rotation, scale } = new Pose().set(matrix.elements);
      const again = new THREE.Matrix4().compose(position, turn.set(...Object.values(rotation)), scale);
      expect(again.elements).toEqual(matrix.elements.map((n) => expect.closeTo(n, 6)));
      expect([...inverse(matrix.elements)]).toEqual(matrix.invert().elements.map((n) => expect.closeTo(n, 6)));
    }),
  );
});

test('meshes are followed as they move, stretch and leave, also instanced, batched and mirrored', () => {
  const game = startGame();
  const [door, mirrored] = [box('door', 5), box('mirrored', 10)];
  door.rotation.x = 1;
  mirrored.scale.x = -1;
  const crates = Object.assign(new THREE.InstancedMesh(door.geometry, door.material, 2), { name: 'crate' });
  const batch = Object.assign(new THREE.BatchedMesh(2, 100, 100, door.material), { name: 'batch' });
  const at = (x) => new THREE.Matrix4().setPosition(x, 0, 0);
  for (const i of [0, 1]) crates.setMatrixAt(i, at(20 + 5 * i));
  batch.setMatrixAt(batch.addInstance(batch.addGeometry(door.geometry)), at(40));
  game.scene.add(door, mirrored, crates, batch, box('sky', 60, { side: THREE.BackSide }));
  game.loop(game.draw);
  expect(solidsAt(game, 5, 10, 25, 40, 60)).toEqual(['door', 'mirrored', 'crate', 'batch', undefined]);
  expect(game.meshes().door).not.toHaveProperty('time');
  door.position.x = 7;
  door.scale.y = 3;
  crates.setMatrixAt(1, at(30));
  mirrored.removeFromParent();
  expect(solidsAt(game, 5, 7, 10, 25, 30)).toEqual([undefined, 'door', undefined, undefined, 'crate 2']);
  expect(game.notes('warning')).toEqual([]);
});

test('the game can say what blocks, and the budget keeps what is nearest', () => {
  const said = { hull: { blocksCamera: true }, gizmo: false };
  const game = startGame({ maxTriangles: 24, classify: ({ name }) => said[name] });
  const hull = Object.assign(box('hull', 4), { visible: false });
  game.scene.add(box('far', 90), box('gizmo', 1), hull, box('leaves', 2, { alphaTest: 0.5 }));
  game.loop(game.draw);
  expect(solidsAt(game, 4, 2)).toEqual(['hull', undefined]);
  expect(Object.keys(game.meshes()).sort()).toEqual(['hull', 'leaves']);
  expect(game.notes('warning')[0].text).toContain('maxTriangles');
});

test('the first cast is recorded too, and detach gives the Raycaster back', async () => {
  const { intersectObject } = THREE.Raycaster.prototype;
  const game = startGame();
  game.scene.add(box('wall', 5.5));
  game.loop(game.draw);
  game.tick(20);
  new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(1, 0, 0), 0, 10).intersectObject(game.scene);
  await undefined;
  game.tick();
  expect(game.frames().at(-1).rays).toMatchObject([{ to: [10, 0, 0], hit: 0.5, material: 'wall' }]);
  expect(THREE.Raycaster.prototype.intersectObject).not.toBe(intersectObject);
  game.detach();
  expect(THREE.Raycaster.prototype.intersectObject).toBe(intersectObject);
});

test('a plane that a shader leaves mostly clear is no wall, and no part of the level', () => {
  const game = startGame();
  const grid = new THREE.Mesh(new THREE.PlaneGeometry(300, 300), new THREE.ShaderMaterial({ transparent: true }));
  game.scene.add(Object.assign(grid, { name: 'grid' }), box('wall', 5));
  game.loop(game.draw);
  game.tick(50);
  expect(Object.keys(game.meshes())).toEqual(['wall']);
});

test("r118's Geometry is read like any other", () => {
  const game = startGame({}, OLD);
  const wall = Object.assign(new OLD.Mesh(new OLD.BoxGeometry(), new OLD.MeshBasicMaterial()), { name: 'wall' });
  wall.position.x = 5;
  game.scene.add(wall);
  game.loop(game.draw);
  expect(wall.geometry.isGeometry).toBe(true);
  expect(solidsAt(game, 4.4, 4.6)).toEqual([undefined, 'wall']);
  expect(game.notes('warning')).toEqual([]);
});

test('a ray has its true length, whatever that of its direction, and the name of the mesh that it hit', async () => {
  const game = startGame();
  const house = Object.assign(new THREE.Group(), { name: 'house' }).add(box('Mesh_12', -9), box('', 5.5));
  game.scene.add(house);
  game.loop(game.draw);
  game.tick(20);
  new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(5, 0, 0), 0, 10).intersectObject(game.scene);
  await undefined;
  game.tick();
  const [{ to, hit, material }] = game.frames().at(-1).rays;
  expect([to, hit]).toEqual([[10, 0, 0], 0.5]);
  expect(Math.min(...game.meshes()[material].positions.filter((_, i) => i % 3 === 0))).toBe(5);
});

test('a mesh with no name goes by its ancestor, its material, its texture or its looks', () => {
  const game = startGame();
  const map = new THREE.Texture({ src: 'http://127.0.0.1/art/bricks.png?v=2' });
  const shed = Object.assign(new THREE.Group(), { name: 'shed' }).add(new THREE.Group().add(box('Object_7', 3)));
  game.scene.add(shed, box('mesh_0', 6, { name: 'granite' }), box('', 9, { map }), box('', 12, { color: 'red' }));
  game.loop(game.draw);
  expect(solidsAt(game, 3, 6, 9, 12)).toEqual(['shed', 'granite', 'bricks', 'red box']);
});
