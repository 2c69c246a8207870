import { standardGame } from '../support/standard-frame';

const list = ({ x, y, z }) => [x, y, z];

/** The usual way, behind the same calls: build an object for each frame, and send it as JSON. */
function jsonScope(socket) {
  let frame = {};
  let time = 0;
  let depth = 0;
  let startMs = 0;
  return {
    camera(name, { target }) {
      let camera = {};
      return {
        pose(position, q) {
          camera = { name, target, position: list(position), rotation: [q.x, q.y, q.z, q.w] };
          frame.cameras.push(camera);
        },
        desired: (position) => (camera.desiredPosition = list(position)),
        lookAt: (position) => (camera.lookAt = list(position)),
        lens: (fov, aspect, near, far) => Object.assign(camera, { fov, aspect, near, far }),
      };
    },
    target: (name, { radius }) => ({
      at: (position) => frame.targets.push({ name, radius, position: list(position) }),
    }),
    value: (name) => ({ set: (value) => (frame.values[name] = value) }),
    rays: (name) => ({
      add: (from, to, hit, material) => frame.rays.push({ name, from: list(from), to: list(to), hit, material }),
    }),
    shapes: (name) => ({
      sphere: (center, radius) => frame.shapes.push({ name, kind: 'sphere', position: list(center), radius }),
    }),
    zone(name) {
      let zone = {};
      return {
        begin() {
          zone = { name, start: performance.now() - startMs, duration: 0, depth: depth++ };
          frame.zones.push(zone);
        },
        end() {
          zone.duration = performance.now() - startMs - zone.start;
          depth--;
        },
      };
    },
    frame(dt, update) {
      time += dt;
      startMs = performance.now();
      frame = { type: 'frame', time, dt, cameras: [], targets: [], values: {}, rays: [], shapes: [], zones: [] };
      update(dt);
      socket.send(JSON.stringify(frame));
    },
    close: () => socket.close(),
  };
}

/** The same game with no recording, with the agent, or with JSON. It is warmed up, as after some minutes of play. */
export async function contender(kind: 'game' | 'agent' | 'json', url: string, connect, Socket) {
  const socket = kind === 'json' ? new Socket(url) : undefined;
  const scope = socket ? jsonScope(socket) : connect({ url, enabled: kind === 'agent' });
  const turn = () => new Promise((resolve) => setTimeout(resolve, 2));
  while (socket ? socket.readyState !== 1 : kind === 'agent' && !scope.connected) await turn();
  const update = standardGame(scope);
  const tick = () => scope.frame(1 / 60, update);
  for (let i = 0; i < 18_000; i++) {
    tick();
    if (i % 12 === 0) await turn();
  }
  const play = (frames: number) =>
    new Promise<void>((resolve) => {
      let left = frames;
      const timer = setInterval(() => {
        tick();
        if (--left > 0) return;
        clearInterval(timer);
        resolve();
      }, 1000 / 60);
    });
  return { play, tick, close: () => scope.close(0) };
}
