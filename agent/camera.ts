import { RecordKind } from '../protocol/records';
import type { CameraHandle } from './api';
import { keepRotation, keepVector } from './batch-writer';
import type { Recorder } from './recorder';

/** Bits of a camera's mask, in the order of its table. */
const NAME_AND_POSITION = 0b11;
const ROTATION = 1 << 2;
const FOV = 1 << 3;
const ORTHO_HEIGHT = 1 << 4;
const ASPECT = 1 << 5;
const NEAR = 1 << 6;
const FAR = 1 << 7;
const TARGET = 1 << 8;
const DESIRED_POSITION = 1 << 9;
const DESIRED_ROTATION = 1 << 10;
const LOOK_AT = 1 << 11;
const ACTIVE = 1 << 12;
const CUT = 1 << 13;
const AIMING = 1 << 14;
const SHAKE_POSITION = 1 << 15;
const SHAKE_ROTATION = 1 << 16;
const BLEND = 0b111 << 17;
const VIEWPORT = 1 << 20;
const LENS_SHIFT = 1 << 21;

/** Where each field waits for the end of the frame. */
const At = {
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

/** A camera's calls come in any order, so it gathers them and writes one record when the frame ends. */
export function createCamera(recorder: Recorder, active: ActiveCamera, name: string, target?: string): CameraHandle {
  const { writer } = recorder;
  const numbers = new Float64Array(At.end);
  let frameMask = 0;
  let lensMask = 0;
  /** A cut waits for the next pose, which may be frames away. */
  let cutting = false;
  let steering = false;
  let blendFrom = '';
  let blendTo = '';

  function setLens(kind: number, size: number, aspect?: number, near?: number, far?: number): void {
    try {
      numbers[At.lensSize] = size;
      if (aspect !== undefined) numbers[At.aspect] = aspect;
      if (near !== undefined) numbers[At.near] = near;
      if (far !== undefined) numbers[At.far] = far;
      lensMask = kind | (aspect === undefined ? 0 : ASPECT) | (near === undefined ? 0 : NEAR);
      lensMask |= far === undefined ? 0 : FAR;
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  function write(mask: number): void {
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

  recorder.holders.push(() => {
    const held = [lensMask, cutting, steering, target, active.name] as const;
    const kept = numbers.slice();
    return () => {
      [lensMask, cutting, steering, target, active.name] = held;
      numbers.set(kept);
    };
  });

  recorder.finishers.push(() => {
    const mask = frameMask | lensMask | (target === undefined ? 0 : TARGET) | (active.name === name ? ACTIVE : 0);
    frameMask = 0;
    if (!(mask & NAME_AND_POSITION) || !recorder.admit(RecordKind.camera, name)) return;
    try {
      write(mask | (cutting ? CUT : 0) | (steering ? AIMING : 0));
      cutting = false;
    } catch (error) {
      recorder.failed(name, error);
    }
  });

  return {
    pose(position, rotation) {
      if (!recorder.expectFrame(name)) return;
      try {
        keepVector(numbers, At.position, position);
        if (rotation) keepRotation(numbers, At.rotation, rotation);
        frameMask |= NAME_AND_POSITION | (rotation ? ROTATION : 0);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    lens: (fovYDegrees, aspect, near, far) => setLens(FOV, fovYDegrees, aspect, near, far),
    orthographic: (height, aspect, near, far) => setLens(ORTHO_HEIGHT, height, aspect, near, far),
    desired(position, rotation) {
      if (!recorder.expectFrame(name)) return;
      try {
        keepVector(numbers, At.desiredPosition, position);
        if (rotation) keepRotation(numbers, At.desiredRotation, rotation);
        frameMask |= DESIRED_POSITION | (rotation ? DESIRED_ROTATION : 0);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    lookAt(point) {
      if (!recorder.expectFrame(name)) return;
      try {
        keepVector(numbers, At.lookAt, point);
        frameMask |= LOOK_AT;
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    follow(newTarget) {
      target = newTarget ?? undefined;
    },
    activate() {
      active.name = name;
    },
    cut() {
      cutting = true;
    },
    aiming(on) {
      if (on === undefined) frameMask |= AIMING;
      else steering = on;
    },
    stage(stage, position, rotation, fovYDegrees) {
      if (!recorder.admit(RecordKind.stage, name)) return;
      try {
        const cameraId = writer.text(name);
        const stageId = writer.text(stage);
        writer.begin();
        writer.id(cameraId);
        writer.id(stageId);
        writer.point(position);
        if (rotation) writer.rotation(rotation);
        if (fovYDegrees !== undefined) writer.single(fovYDegrees);
        writer.commit(RecordKind.stage, 0b111 | (rotation ? 0b1000 : 0) | (fovYDegrees === undefined ? 0 : 0b10000));
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    blend(from, to, weight) {
      if (!recorder.expectFrame(name)) return;
      try {
        blendFrom = from;
        blendTo = to;
        numbers[At.blendWeight] = weight;
        frameMask |= BLEND;
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    shake(offset, rotation) {
      if (!recorder.expectFrame(name)) return;
      try {
        keepVector(numbers, At.shakePosition, offset);
        if (rotation) keepRotation(numbers, At.shakeRotation, rotation);
        frameMask |= SHAKE_POSITION | (rotation ? SHAKE_ROTATION : 0);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    viewport(x, y, width, height) {
      if (!recorder.expectFrame(name)) return;
      try {
        numbers[At.viewport] = x;
        numbers[At.viewport + 1] = y;
        numbers[At.viewport + 2] = width;
        numbers[At.viewport + 3] = height;
        frameMask |= VIEWPORT;
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    lensShift(x, y) {
      if (!recorder.expectFrame(name)) return;
      try {
        numbers[At.lensShift] = x;
        numbers[At.lensShift + 1] = y;
        frameMask |= LENS_SHIFT;
      } catch (error) {
        recorder.failed(name, error);
      }
    },
    guide(guide, x, y, width, height) {
      if (!recorder.admit(RecordKind.guide, name)) return;
      try {
        const cameraId = writer.text(name);
        const guideId = writer.text(guide);
        writer.begin();
        writer.id(cameraId);
        writer.id(guideId);
        writer.single(x);
        writer.single(y);
        writer.single(width);
        writer.single(height);
        writer.commit(RecordKind.guide, 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}
