import type { Scope } from 'camscope/agent';
import { DEGREE, facing, heading, type Rotation, wrapped } from '../math/angles';
import { approach, clamp, damp, resting } from '../math/damping';
import { capped, minus, mix, plus, size, type Vec, vec } from '../math/vector';
import { World } from '../world/collision';
import { BOUNDS, doorPosition, LEVEL, START } from '../world/level';
import type { Input } from './input';
import { centerOf, headOf, movePlayer, type Player, standingAt } from './player';

export interface Game {
  state: { frame: number; time: number; player: Player; yaw: number; position: Vec; rotation: Rotation };
  step(dt: number, input: Input): void;
}

const HINTS = [
  { name: 'corridor', priority: 2, distance: 3.5, center: vec(0, 2, -31), size: vec(5, 4, 26) },
  { name: 'arena', priority: 1, distance: 10, center: vec(46, 2, -8), size: vec(24, 4, 24) },
];

export function createGame(scope: Scope): Game {
  const world = new World(doorPosition(0));
  const settings = { distance: 6, collide: true, fov: 55 };
  scope.tune('follow', settings, {
    distance: { min: 1, max: 20, unit: 'm' },
    collide: {},
    fov: { min: 20, max: 100, unit: '°' },
  });
  scope.bounds(BOUNDS.min, BOUNDS.max);
  for (const { name, material, blocks, geometry } of LEVEL) {
    const positions = geometry.getAttribute('position').array;
    if (material) scope.mesh(name, { positions, material, blocksCamera: blocks.includes('camera') });
  }
  const camera = scope.camera('follow', { target: 'player' });
  const target = scope.target('player', { radius: 0.5 });
  const speed = scope.value('player/speed', { unit: 'm/s' });
  const sight = scope.rays('sight');
  const probes = scope.shapes('probes');
  const zones = { player: scope.zone('player'), camera: scope.zone('camera') };
  const hints = HINTS.map((hint) => ({
    ...hint,
    handle: scope.hint(hint.name, { priority: hint.priority, overrides: { distance: hint.distance } }),
  }));

  const player = standingAt(START);
  const state = { frame: 0, time: 0, player, yaw: 0, position: START, rotation: facing(START, START) };
  const boom = resting(settings.distance);
  const turn = resting(0);
  let pivot = headOf(player);

  function step(dt: number, input: Input): void {
    state.frame++;
    state.time += dt;
    zones.player.begin();
    const wish = plus(
      plus(vec(0, 0, 0), heading(state.yaw), input.move.y),
      heading(state.yaw - 90 * DEGREE),
      input.move.x,
    );
    movePlayer(player, world, plus(vec(0, 0, 0), capped(wish, 1), 4.5), input.jump, dt);
    zones.player.end();

    zones.camera.begin();
    let distance = settings.distance;
    for (const hint of hints) {
      const offset = minus(player.feet, hint.center);
      hint.handle.volume.box(hint.center, hint.size);
      if (Math.abs(offset.x) > hint.size.x / 2 || Math.abs(offset.z) > hint.size.z / 2) continue;
      hint.handle.candidate(true);
      distance = hint.distance;
    }
    const behind = clamp(wrapped(player.yaw - state.yaw), -1, 1) * size(player.velocity) * 0.3;
    state.yaw += damp(turn, behind - input.look.x * 2, 0.2, dt) * dt;
    pivot = mix(pivot, headOf(player), approach(dt, 0.15));
    const back = heading(state.yaw, -18 * DEGREE);
    const goal = plus(pivot, back, -distance);
    const hit = settings.collide ? world.sweep(pivot, goal, 0.3) : undefined;
    const room = distance * (hit?.fraction ?? 1);
    damp(boom, room, 0.4, dt);
    if (hit) boom.value = Math.min(boom.value, room);
    state.position = plus(pivot, back, -boom.value);
    state.rotation = facing(goal, pivot);
    zones.camera.end();

    camera.pose(state.position, state.rotation);
    camera.lens(settings.fov, 16 / 9, 0.1, 300);
    camera.desired(goal);
    camera.lookAt(pivot);
    target.at(centerOf(player));
    speed.set(size(player.velocity));
    sight.add(pivot, goal, hit?.fraction, hit?.material);
    probes.sphere(state.position, 0.3);
  }
  return { state, step };
}
