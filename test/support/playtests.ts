import { BoxGeometry } from 'three';
import type { Vec3 } from '../../protocol/frame';
import { DEFAULT_SPACE } from '../../protocol/space';

export function boxAt(name: string, [x, y, z]: Vec3, [width, height, depth]: Vec3) {
  const { attributes, index } = new BoxGeometry(width, height, depth).translate(x, y, z);
  return { type: 'mesh', name, positions: [...attributes.position.array], indices: [...index.array] };
}

/** A ground that all levels share, and pillars that depend on `seed`. They stand clear of z = 0, where people walk. */
export function levelOf(seed: number, count = 8) {
  const pillars = Array.from({ length: count }, (_, i) =>
    boxAt(`pillar ${i}`, [5 * i + seed, 2, (i % 2 ? 1 : -1) * (8 + ((i * seed) % 7))], [2, 4, 2]),
  );
  return [boxAt('ground', [20, -0.5, 0], [120, 1, 60]), ...pillars];
}

/** Writes the log of one play, at 30 frames a second. The camera starts at (0, 2, 0). */
export class Play {
  readonly messages: object[];
  position: Vec3 = [0, 2, 0];
  /** More of each frame's camera. */
  lens = {};
  frame = 0;

  constructor(name: string, level: object[] = [], space: object = DEFAULT_SPACE) {
    this.messages = [{ type: 'hello', protocol: 1, name, space }, ...level];
  }

  /** Moves by so much, easing in and out. `offset` is added to each frame. */
  go(by: Vec3, seconds: number, offset = (_frame: number) => 0) {
    const [from, frames] = [this.position, Math.round(30 * seconds)];
    for (let i = 1; i <= frames; i++) {
      const share = (1 - Math.cos((Math.PI * i) / frames)) / 2;
      this.position = from.map((part, axis) => part + share * by[axis]) as Vec3;
      this.record(offset(i));
    }
    return this;
  }

  to(x: number, seconds: number) {
    return this.go([x - this.position[0], 0, 0], seconds);
  }

  wait(seconds: number) {
    return this.go([0, 0, 0], seconds);
  }

  /** For one frame, the camera is somewhere else. */
  pop(by = 0.6) {
    this.record(by);
    return this;
  }

  /** So many times, each after a wait. */
  pops(count: number, wait: number, by?: number) {
    for (let i = 0; i < count; i++) this.wait(wait).pop(by);
    return this.wait(0.5);
  }

  cut(position: Vec3) {
    this.position = position;
    this.record(0, { cut: true });
    return this;
  }

  send(messages: object[]) {
    this.messages.push(...messages.map((message) => ({ ...message, time: (this.frame - 1) / 30 })));
    return this;
  }

  private record(offset: number, more = {}) {
    const [x, y, z] = this.position;
    const camera = { name: 'main', position: [x + offset, y, z], ...this.lens, ...more };
    this.messages.push({ type: 'frame', frame: this.frame, time: this.frame++ / 30, cameras: [camera] });
  }
}
