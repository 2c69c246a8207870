import * as THREE from 'three';
import { expect, test } from 'vitest';
import { box, startGame } from './game';

/** A hero walks past a row of posts. The camera trails it, or with `isFirstPerson`, is its eyes and has a gun. */
function startWalk(options = {}, isFirstPerson = false) {
  const game = startGame(options);
  const walk = { ...game, hero: box('hero', 0), target: () => game.frames().at(-1).targets?.[0] };
  const posts = Array.from({ length: 30 }, (_, i) => box(`post ${i}`, 2 * i).translateZ(-3));
  game.scene.add(walk.hero, ...posts, game.camera);
  if (isFirstPerson) game.camera.add(walk.hero.removeFromParent().translateZ(-0.5));
  let x = 0;
  game.loop(() => {
    x += 0.05;
    if (!isFirstPerson) walk.hero.position.x = x;
    game.camera.position.set(x, 1, isFirstPerson ? 2 : 6);
    game.draw();
  });
  return walk;
}

test('the guess is what keeps its place in the view', () => {
  const walk = startWalk();
  walk.tick(200);
  expect(walk.target()).toMatchObject({ name: 'hero', position: [expect.closeTo(walk.hero.position.x), 0, 0] });
});

test('first person has no target', () => {
  const walk = startWalk({}, true);
  walk.tick(400);
  expect(walk.frames().flatMap(({ targets }) => targets ?? [])).toEqual([]);
});

test('a person can pick another target, none, or the guess again', () => {
  const walk = startWalk();
  const pick = (name) => {
    walk.order({ type: 'target', name });
    walk.tick(150);
    return walk.target()?.name;
  };
  expect([pick('post 20'), pick(null), pick(undefined)]).toEqual(['post 20', undefined, 'hero']);
});

test('a target that is removed is not reported, and one that is mounted in its place is followed', () => {
  const hero = box('hero', 0);
  const walk = startWalk({ target: hero });
  walk.hero.removeFromParent();
  walk.scene.add(hero);
  walk.tick(20);
  expect(walk.target().name).toBe('hero');
  hero.removeFromParent();
  walk.tick(20);
  expect(walk.target()).toBeUndefined();
  walk.scene.add(walk.hero);
  walk.tick(60);
  expect(walk.target().position[0]).toBeCloseTo(walk.hero.position.x);
});

test('a function gives a target that loads late', () => {
  const late = {};
  const walk = startWalk({ target: () => late.model });
  walk.tick(100);
  expect(walk.target()).toBeUndefined();
  late.model = walk.scene.getObjectByName('post 3');
  walk.tick();
  expect(walk.target()).toMatchObject({ name: 'post 3', position: [6, 0, -3] });
});

test('a target as large as a house is a hint that the unit is no metre', () => {
  const giant = new THREE.Mesh(new THREE.BoxGeometry(60, 180, 40), new THREE.MeshBasicMaterial());
  const game = startGame({ target: giant });
  game.scene.add(giant);
  game.loop(game.draw);
  game.tick(30);
  expect(game.notes('warning')).toMatchObject([{ text: expect.stringContaining('data-units-per-meter="100"') }]);
});
