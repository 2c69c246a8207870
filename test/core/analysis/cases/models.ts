import { BoxGeometry, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { Analyzer } from '../../../../core/analysis/analyzer';
import { add, lerp, scale, subtract } from '../../../../core/math/vector';
import { DEFAULT_SPACE } from '../../../../protocol/space';

const HELLO = { type: 'hello', protocol: 1, name: 'game', space: DEFAULT_SPACE };
export const RADIANS = Math.PI / 180;
export const LENS = { fov: 60, aspect: 16 / 9, near: 0.1, far: 500 };
export const BOOM = [0, 2, 6];

/** The conditions of one run: its frame rate, how its frames vary, and its random numbers. */
export function conditions(seed, hz, clock) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + (most - least) * random();
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const stretch = {
    even: () => 1,
    noisy: () => between(0.6, 1.4),
    vsync: () => (random() < 0.3 ? 2 : 1),
    alternating: (frame) => (frame % 2 ? 0.6 : 1.4),
    phases: (_, time) => (Math.floor(time / 0.6) % 2 ? 2 : 0.8),
    hitches: () => (random() < 1 / hz ? between(0.06, 0.15) * hz : 1),
  }[clock];
  return { hz, clock, random, between, pick, nextDt: (frame, time) => stretch(frame, time) / hz };
}

export const UNEVEN = ['noisy', 'vsync', 'alternating'];
export const CLOCKS = ['even', ...UNEVEN, 'phases', 'hitches'];

/** Runs `update(time, dt)`, which returns a camera, with `subject` and `frame` for the rest of the frame. */
export function play(run, seconds, update, notes = []) {
  const messages = [HELLO, ...notes];
  for (let time = 0, count = 0; time < seconds; count++) {
    const dt = run.nextDt(count, time);
    time += dt;
    const { subject, frame, ...camera } = update(time, dt);
    messages.push({
      type: 'frame',
      time,
      dt,
      cameras: [{ name: 'main', ...LENS, ...(subject && { target: 'player' }), ...camera }],
      ...(subject && { targets: [{ name: 'player', position: subject, radius: 0.5 }] }),
      ...frame,
    });
  }
  return messages;
}

export function analyse(messages, config?) {
  const analyzer = new Analyzer(config);
  for (const message of messages) analyzer.push(message);
  return analyzer.finish();
}

export const mapFrames = (messages, change) => messages.map((each) => (each.type === 'frame' ? change(each) : each));

/** Only times and poses. */
export const bare = (messages) =>
  mapFrames(messages, ({ time, cameras: [{ name, position, rotation }] }) => ({
    type: 'frame',
    time,
    cameras: [{ name, position, rotation }],
  }));

export const withoutGoal = (messages) =>
  mapFrames(messages, (frame) => ({
    ...frame,
    cameras: frame.cameras.map((c) => ({ ...c, desiredPosition: undefined })),
  }));

export const rounded = (messages, decimals) =>
  JSON.parse(
    JSON.stringify(messages, (_, value) => (typeof value === 'number' ? Number(value.toFixed(decimals)) : value)),
  );

export function lookAt(eye, point) {
  const matrix = new Matrix4().lookAt(new Vector3(...eye), new Vector3(...point), new Vector3(0, 1, 0));
  return new Quaternion().setFromRotationMatrix(matrix).toArray();
}

export const facing = (yaw, pitch = 0, roll = 0) =>
  new Quaternion().setFromEuler(new Euler(pitch * RADIANS, yaw * RADIANS, roll * RADIANS, 'YXZ')).toArray();

export const aimed = (position, subject) => ({ position, rotation: lookAt(position, subject), subject });

export const around = (centre, yaw, radius = 6, height = 2) =>
  add(centre, [radius * Math.sin(yaw * RADIANS), height, radius * Math.cos(yaw * RADIANS)]);

const clamp01 = (value) => Math.min(1, Math.max(0, value));

export const EASES = {
  linear: (t) => t,
  smooth: (t) => t * t * (3 - 2 * t),
  cubicOut: (t) => 1 - (1 - t) ** 3,
  quintInOut: (t) => (t < 0.5 ? 16 * t ** 5 : 1 - 16 * (1 - t) ** 5),
};
export const tween = (ease, start, seconds) => (time) => ease(clamp01((time - start) / seconds));

/** Each follower is `(goal, dt) => position`, and starts at its first goal. */
export function exponential(rate) {
  let at: number[];
  return (goal, dt) => {
    at = lerp(at ?? goal, goal, 1 - Math.exp(-rate * dt));
    return at;
  };
}

export function perFrame(share) {
  let at: number[];
  return (goal) => {
    at = lerp(at ?? goal, goal, share);
    return at;
  };
}

export function spring(frequency, damping) {
  let at: number[];
  let velocity = [0, 0, 0];
  return (goal, dt) => {
    at ??= goal;
    const steps = Math.ceil(dt * 2000);
    for (let i = 0; i < steps; i++) {
      const pull = subtract(scale(subtract(goal, at), frequency ** 2), scale(velocity, 2 * damping * frequency));
      velocity = add(velocity, scale(pull, dt / steps));
      at = add(at, scale(velocity, dt / steps));
    }
    return at;
  };
}

export const goodFollower = (run) =>
  run.pick(
    () => (goal) => goal,
    () => exponential(run.between(3, 15)),
    () => spring(run.between(5, 16), run.between(0.8, 1.3)),
  )();

/** A player who starts, stops, turns on the spot and jumps, at random. */
export function wanderer(run, speed = run.between(2, 8)) {
  let position = [0, 1, 0];
  let velocity = [0, 0, 0];
  let until = 0;
  let jumpedAt = -1;
  return (time, dt) => {
    if (time >= until) {
      until = time + run.between(0.3, 1.5);
      velocity = run.random() < 0.25 ? [0, 0, 0] : around([0, 0, 0], run.between(0, 360), speed, 0);
      if (run.random() < 0.3 && time - jumpedAt > 0.8) jumpedAt = time;
    }
    const air = Math.min(0.7, time - jumpedAt);
    position = add(position, scale(velocity, dt));
    return [position[0], 1 + 9.8 * air * (0.7 - air), position[2]];
  };
}

/** A smooth random signal of about unit size, made of frequencies up to `hertz`. */
export function drift(run, hertz) {
  const waves = [1, 2, 3, 4, 5].map(() => [run.between(0.1, 1) * hertz * 2 * Math.PI, run.between(0, 7)]);
  return (time) => waves.reduce((sum, [rate, phase]) => sum + Math.sin(rate * time + phase), 0) / 2.2;
}

/** Yaw and pitch from a hand on a mouse: flicks and slow pans, in whole counts, reported at the mouse's own rate. */
export function mouse(run) {
  const [reportRate, count] = [run.pick(125, 500, 1000), run.pick(0.022, 0.07, 0.12)];
  const moves = [];
  for (let time = 0.2; time < 30; ) {
    const seconds = run.between(0.15, 0.9);
    const reach = Math.min(150, 500 * seconds);
    moves.push({ at: tween(EASES.smooth, time, seconds), yaw: run.between(-reach, reach), pitch: run.between(-8, 8) });
    time += seconds + run.between(0.05, 0.5);
  }
  const tremor = drift(run, 9);
  return (time) => {
    const reported = Math.floor(time * reportRate) / reportRate;
    const total = (key) => moves.reduce((sum, move) => sum + move[key] * move.at(reported), 0.05 * tremor(reported));
    return ['yaw', 'pitch'].map((key) => Math.round(total(key) / count) * count);
  };
}

export function box(name, centre, size, more = {}) {
  const geometry = new BoxGeometry(...size);
  const positions = [...geometry.attributes.position.array].map((value, i) => value + centre[i % 3]);
  return { type: 'mesh', name, positions, indices: [...geometry.index.array], material: 'stone', ...more };
}

export const FLOOR = box('floor', [0, -0.5, 0], [400, 1, 400]);

export const HOME = [0, 1, 0];
/** As recorded, with no goal, or as a bare log. */
export const anyDetail = (run, messages) => run.pick((all) => all, withoutGoal, bare)(messages);
