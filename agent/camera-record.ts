import { RecordKind } from '../protocol/records';
import type { Quaternion, Vector3 } from './api';
import { keepRotation, keepVector } from './batch-writer';
import type { Recorder } from './recorder';

/** Bits of a camera's mask, in the order of its table. */
export const NAME_AND_POSITION = 0b11;
export const ROTATION = 1 << 2;
export const FOV = 1 << 3;
export const ORTHO_HEIGHT = 1 << 4;
const ASPECT = 1 << 5;
const NEAR = 1 << 6;
const FAR = 1 << 7;
const TARGET = 1 << 8;
export const DESIRED_POSITION = 1 << 9;
export const DESIRED_ROTATION = 1 << 10;
export const LOOK_AT = 1 << 11;
const ACTIVE = 1 << 12;
const CUT = 1 << 13;
export const AIMING = 1 << 14;
export const SHAKE_POSITION = 1 << 15;
export const SHAKE_ROTATION = 1 << 16;
export const BLEND = 0b111 << 17;
export const VIEWPORT = 1 << 20;
export const LENS_SHIFT = 1 << 21;

/** Where each field waits for the end of the frame. */
export const At = {
  position: 0,
  rotation: 3,
  lensSize: 7,
  aspect: 8,
  near: 9,
  far: 10,
  desiredPosition: 11,
  desiredRotation: 14,
  lookAt: 18,
  shakePosition: 21,
  shakeRotation: 24,
  blendWeight: 28,
  viewport: 29,
  lensShift: 33,
  end: 35,
} as const;

/** The name of the camera that was activated last. The cameras of one scope share it. */
export interface ActiveCamera {
  name?: string;
}

/** A camera's calls come in any order, so this gathers them and writes one record when the frame ends. */
export class CameraRecord {
  frameMask = 0;
  /** A cut waits for the next pose, which may be frames away. */
  cutting = false;
  steering = false;
  blendFrom = '';
  blendTo = '';
  private lensMask = 0;
  private readonly numbers = new Float64Array(At.end);

  constructor(
    private readonly recorder: Recorder,
    private readonly active: ActiveCamera,
    private readonly name: string,
    public target: string | undefined,
  ) {
    recorder.holders.push(() => this.hold());
    recorder.finishers.push(() => this.finish());
  }

  /** A point for this frame, and perhaps the rotation whose numbers follow it. */
  keepPose(at: number, bits: number, point: Vector3, rotationBit = 0, rotation?: Quaternion): void {
    const { recorder, numbers, name } = this;
    if (!recorder.expectFrame(name)) return;
    try {
      keepVector(numbers, at, point);
      if (rotation) keepRotation(numbers, at + 3, rotation);
      this.frameMask |= bits | (rotation ? rotationBit : 0);
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  /** The first `count` of these numbers, for this frame. */
  keepNumbers(at: number, bits: number, count: number, a: number, b?: number, c?: number, d?: number): void {
    const { recorder, numbers, name } = this;
    if (!recorder.expectFrame(name)) return;
    try {
      for (let i = 0; i < count; i++) numbers[at + i] = (i === 0 ? a : i === 1 ? b : i === 2 ? c : d) as number;
      this.frameMask |= bits;
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  setLens(kind: number, size: number, aspect?: number, near?: number, far?: number): void {
    const { numbers } = this;
    try {
      numbers[At.lensSize] = size;
      if (aspect !== undefined) numbers[At.aspect] = aspect;
      if (near !== undefined) numbers[At.near] = near;
      if (far !== undefined) numbers[At.far] = far;
      this.lensMask = kind | (aspect === undefined ? 0 : ASPECT) | (near === undefined ? 0 : NEAR);
      this.lensMask |= far === undefined ? 0 : FAR;
    } catch (error) {
      this.recorder.failed(this.name, error);
    }
  }

  private hold(): () => void {
    const { lensMask, cutting, steering, target, numbers, active } = this;
    const [kept, activeName] = [numbers.slice(), active.name];
    return () => {
      Object.assign(this, { lensMask, cutting, steering, target });
      active.name = activeName;
      numbers.set(kept);
    };
  }

  private finish(): void {
    const { recorder, name } = this;
    const mask =
      this.frameMask |
      this.lensMask |
      (this.target === undefined ? 0 : TARGET) |
      (this.active.name === name ? ACTIVE : 0);
    this.frameMask = 0;
    if (!(mask & NAME_AND_POSITION) || !recorder.admit(RecordKind.camera, name)) return;
    try {
      this.write(mask | (this.cutting ? CUT : 0) | (this.steering ? AIMING : 0));
      this.cutting = false;
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  private write(mask: number): void {
    const { name, target, numbers, blendFrom, blendTo } = this;
    const { writer } = this.recorder;
    const nameId = writer.text(name);
    const targetId = target === undefined ? 0 : writer.text(target);
    const fromId = mask & BLEND ? writer.text(blendFrom) : 0;
    const toId = mask & BLEND ? writer.text(blendTo) : 0;
    writer.begin();
    writer.id(nameId);
    writer.exacts(numbers, At.position, 3);
    if (mask & ROTATION) writer.singles(numbers, At.rotation, 4);
    if (mask & (FOV | ORTHO_HEIGHT)) writer.singles(numbers, At.lensSize, 1);
    if (mask & ASPECT) writer.singles(numbers, At.aspect, 1);
    if (mask & NEAR) writer.singles(numbers, At.near, 1);
    if (mask & FAR) writer.singles(numbers, At.far, 1);
    if (mask & TARGET) writer.id(targetId);
    if (mask & DESIRED_POSITION) writer.exacts(numbers, At.desiredPosition, 3);
    if (mask & DESIRED_ROTATION) writer.singles(numbers, At.desiredRotation, 4);
    if (mask & LOOK_AT) writer.exacts(numbers, At.lookAt, 3);
    if (mask & ACTIVE) writer.flag(true);
    if (mask & CUT) writer.flag(true);
    if (mask & AIMING) writer.flag(true);
    if (mask & SHAKE_POSITION) writer.singles(numbers, At.shakePosition, 3);
    if (mask & SHAKE_ROTATION) writer.singles(numbers, At.shakeRotation, 4);
    if (mask & BLEND) {
      writer.id(fromId);
      writer.id(toId);
      writer.singles(numbers, At.blendWeight, 1);
    }
    if (mask & VIEWPORT) writer.singles(numbers, At.viewport, 4);
    if (mask & LENS_SHIFT) writer.singles(numbers, At.lensShift, 2);
    writer.commit(RecordKind.camera, mask);
  }
}
