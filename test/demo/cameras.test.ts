import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chase, MOTIONS, moverAt } from '../../demo/camera/motion';
import { CAMERA_NAMES } from '../../demo/camera/names';
import { shakeOf } from '../../demo/camera/shake';
import { liveName, mainShot } from '../../demo/camera/state';
import { headOf } from '../../demo/game/player';
import { hashed } from '../../demo/math/noise';
import { gap, minus, size, vec, ZERO } from '../../demo/math/vector';
import { World } from '../../demo/world/collision';
import { HINT_NAMES } from '../../demo/world/hints';
import { doorPosition } from '../../demo/world/level';
import { offlineGame } from './play';

const FORWARD = { move: { x: 0, y: 1 } };
const boomLength = (state) => gap(mainShot(state.cameras).position, headOf(state.player));

test.each([1, 3, 12, 20])('an edit of the follow distance to %d m moves the camera there', (distance) => {
  const { state, settings, play } = offlineGame();
  play(0.5);
  settings.follow.distance = distance;
  play(3);
  expect(boomLength(state)).toBeCloseTo(distance, 2);
});

test.each(MOTIONS)('%s motion trails a steady goal alike at any frame rate', (motion) => {
  const lagAfter = (stepOf) => {
    const mover = moverAt(ZERO);
    let time = 0;
    for (let frame = 0; time < 10; frame++) {
      time += stepOf(frame);
      chase(mover, vec(time, 0, 0), { motion, lag: 0.25, damping: 1, maxSpeed: 40 }, stepOf(frame));
    }
    return time - mover.position.x;
  };
  for (const stepOf of [() => 1 / 5, () => 1 / 240, (frame) => (1.5 + hashed(1, frame)) / 60]) {
    expect(lagAfter(stepOf)).toBeCloseTo(motion === 'pid' ? 0 : 0.25, 4);
  }
});

test('a blend that is interrupted, twice, keeps its speed', () => {
  const { state, play, run, place } = offlineGame();
  place(46, 0, -4);
  play(1);
  const positions = [];
  for (const [camera, seconds] of [
    ['duel', 0.7],
    ['follow', 0.5],
    ['duel', 3],
  ]) {
    run('Force camera', camera);
    play(seconds, {}, () => positions.push(mainShot(state.cameras).position));
  }
  const steps = positions.slice(1).map((position, i) => minus(position, positions[i]));
  const longest = Math.max(...steps.map(size));
  expect(longest).toBeGreaterThan(0.05);
  expect(Math.max(...steps.slice(1).map((step, i) => gap(step, steps[i])))).toBeLessThan(longest / 8);
  expect(state.cameras.layers.map((layer) => layer.camera)).toEqual(['duel']);
});

test('a held stick keeps its meaning across a cut, until it is let go', () => {
  const { state, play, place } = offlineGame();
  place(0, 0, -41);
  play(0.5);
  play(1.4, FORWARD);
  expect(liveName(state.cameras)).toBe('stairs');
  const held = state.control.yaw;
  play(0.8, FORWARD);
  expect(state.control.yaw).toBe(held);
  expect(Math.abs(state.cameras.yaw - held)).toBeGreaterThan(0.6);
  play(0.1);
  expect(state.control.yaw).toBe(state.cameras.yaw);
});

test('the cutscene locks the controls and plays the path in the settings; shake leaves the camera alone', () => {
  const { state, settings, play, place } = offlineGame();
  const key = { position: [46, 9, -25], rotation: [0, 1, 0, 0], fov: 30 };
  settings.cutscene = { version: 1, duration: 4, keys: [key] };
  place(46, 0, -29);
  play(0.2);
  const { feet } = state.player;
  let strongest = 0;
  play(3, FORWARD, () => {
    strongest = Math.max(strongest, size(shakeOf(state).offset));
    expect(mainShot(state.cameras)).toMatchObject({ position: vec(46, 9, -25), fov: 30 });
  });
  expect(state.player.feet).toEqual(feet);
  expect(strongest).toBeGreaterThan(0.02);
  play(1);
  expect(liveName(state.cameras)).toBe('duel');
});

test.each([
  ['obelisk', [45, 0, -2], -1],
  ['vista', [47, 0, 2], 1],
])('the %s moves a camera at rest along the line to it', (name, at, sign) => {
  const restWith = (strength) => {
    const { state, settings, play, place } = offlineGame();
    for (const pole of ['obelisk', 'vista']) settings.aids[pole].points[0].strength = pole === name ? strength : 0;
    place(...at);
    play(2);
    return gap(mainShot(state.cameras).position, settings.aids[name].points[0].position);
  };
  expect(sign * (restWith(0) - restWith(8))).toBeGreaterThan(0.3);
});

test("the influence map's nearest point has most say in where the camera stands", () => {
  const { state, settings, play, place } = offlineGame();
  const { points } = settings.aids.garden;
  for (const { position, camera } of points) {
    place(position.x, 0, position.z);
    play(0.1);
    const gaps = points.map((point) => gap(mainShot(state.cameras).position, point.camera));
    expect(points[gaps.indexOf(Math.min(...gaps))].camera).toBe(camera);
  }
});

test('placing the player lands on the ground there, and cuts', () => {
  const { state, play, place, events } = offlineGame();
  play(0.2);
  place(25, 6, -50);
  play(1 / 60);
  expect(gap(state.player.feet, vec(25, 4, -50))).toBeLessThan(1e-6);
  expect(state.cameras.cut).toBe(true);
  expect(boomLength(state)).toBeLessThan(6);
  expect(events.filter((event) => event.name === 'fail-safe')).toEqual([]);
});

test('every camera and every hint can be forced, and released', () => {
  const { state, play, run } = offlineGame();
  for (const camera of CAMERA_NAMES) {
    run('Force camera', camera);
    play(0.3);
    expect(liveName(state.cameras)).toBe(camera);
    expect(boomLength(state)).not.toBeNaN();
  }
  run('Force camera', 'none');
  for (const hint of [...HINT_NAMES, 'none']) {
    run('Force hint', hint);
    play(0.3);
    expect(state.hints.winner).toBe(hint === 'none' ? 'outdoors' : hint);
  }
});

test.each([
  [vec(14, 5, -32.5), 'the player stayed hidden'],
  [vec(13, 2, -36.4), 'the near plane touched wood'],
  [vec(0, 70, -50), 'the camera left the world'],
  [vec(-40, 30, -70), 'the player was too far away'],
  [vec(Number.NaN, 0, 0), 'the transform is not valid'],
])('a camera at %j is rescued: %s', (position, problem) => {
  const { state, settings, play, place, events } = offlineGame();
  settings.stairs.position = position;
  place(6, 0, -50);
  play(2.3);
  expect(events.find((event) => event.name === 'fail-safe')?.text).toBe(problem);
  expect(liveName(state.cameras)).toBe('follow');
  expect(boomLength(state)).toBeLessThan(6.1);
});

test('under wild play, from anywhere, the view stays valid and out of the walls', () => {
  const axis = fc.integer({ min: -1, max: 1 });
  const stick = fc.record({ x: axis, y: axis });
  const controls = fc.record({
    move: stick,
    look: stick,
    jump: fc.boolean(),
    peer: fc.constantFrom(false, false, true),
  });
  // biome-ignore format: a row of places
  const start = fc.constantFrom([11, 0, 4], [3, 0, -12], [0, 0, -28], [6, 0, -50], [24, 4, -50], [52, 2.2, -44], [42, 0, -16], [30, 0, 18]);
  fc.assert(
    fc.property(start, fc.array(controls, { minLength: 6, maxLength: 6 }), (at, moves) => {
      const { state, play, place } = offlineGame();
      const world = new World(() => doorPosition(state.props.door.shut));
      place(...at);
      const check = () => {
        const { position, rotation } = mainShot(state.cameras);
        expect(size(position) + rotation.w).not.toBeNaN();
        expect(world.nearest(position, 0.17, 'camera')).toBeUndefined();
      };
      for (const move of moves) play(1, move, check, 30);
    }),
    { numRuns: 40 },
  );
});
