import type { Scope } from '../../agent/api';

const vector = () => ({ x: 0, y: 0, z: 0 });

function orbit(into, time, phase, radius) {
  into.x = radius * Math.sin(0.7 * time + phase) + 3 * time;
  into.y = 2 + 0.5 * Math.sin(1.3 * time + phase);
  into.z = radius * Math.cos(0.7 * time + phase);
  return into;
}

/**
 * The frame that sizes and speeds are quoted for: 2 cameras, 1 target, 32 values, 16 rays, 4 spheres and 12 nested
 * zones. Every position moves, with all 64 bits in use, and each ray has an end of its own.
 */
export function standardGame(scope: Scope) {
  const cameras = ['follow', 'cutscene'].map((name) => scope.camera(name, { target: 'player' }));
  const player = scope.target('player', { radius: 0.5 });
  const values = Array.from({ length: 32 }, (_, i) => scope.value(`system/value${i}`));
  const rays = scope.rays('sight');
  const probes = scope.shapes('probes');
  const zones = Array.from({ length: 12 }, (_, i) => scope.zone(`zone${i}`));
  const [eye, point, hero] = [vector(), vector(), vector()];
  const rotation = { x: 0, y: 0, z: 0, w: 1 };
  let time = 0;

  return (dt: number) => {
    time += dt;
    player.at(orbit(hero, time, 0, 1));
    for (let i = 1; i >= 0; i--) {
      rotation.y = Math.sin((0.7 * time + i) / 2);
      rotation.w = Math.cos((0.7 * time + i) / 2);
      cameras[i].pose(orbit(eye, time, i, 7), rotation);
      cameras[i].desired(orbit(point, time, i + 0.1, 7));
      cameras[i].lookAt(orbit(point, time, i, 0.9));
      cameras[i].lens(60, 16 / 9, 0.1, 500);
    }
    for (let i = 0; i < 32; i++) values[i].set(10 * Math.sin(time * (0.3 + i / 10) + i));
    for (let i = 0; i < 16; i++) {
      const depth = Math.sin(time + i);
      if (depth > 0.5) rays.add(eye, orbit(point, time, i, 2), depth - 0.1, 'stone');
      else rays.add(eye, orbit(point, time, i, 2));
    }
    for (let i = 0; i < 4; i++) probes.sphere(orbit(point, time, i + 0.5, 5), 0.3);
    for (let i = 0; i < 12; i += 3) {
      zones[i].begin();
      zones[i + 1].begin();
      zones[i + 2].begin();
      zones[i + 2].end();
      zones[i + 1].end();
      zones[i].end();
    }
  };
}
