import { RecordKind } from '../protocol/records';
import type {
  AidHandle,
  ControlFrameHandle,
  HintHandle,
  InputHandle,
  RaysHandle,
  Scope,
  StateHandle,
  TargetHandle,
  ValueHandle,
  Vector3,
} from './api';
import type { Recorder } from './recorder';
import { createShapes } from './shapes';

/**
 * Handles that write one record a call. Masks follow the tables in `protocol/tables.ts`.
 * Each has its own `try`, since a shared wrapper would box every number on its way through.
 */

export function createTarget(recorder: Recorder, name: string, radius: number | undefined): TargetHandle {
  const { writer } = recorder;
  const label = writer.keep(name);
  return {
    at(position) {
      try {
        if (!recorder.beginRow(RecordKind.target, label)) return;
        writer.point(position);
        if (radius !== undefined) writer.single(radius);
        writer.commit(RecordKind.target, radius === undefined ? 0b11 : 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createValue(recorder: Recorder, name: string): ValueHandle {
  const { writer } = recorder;
  const label = writer.keep(name);

  function setOther(value: Exclude<Parameters<ValueHandle['set']>[0], number>): void {
    const textId = typeof value === 'string' ? recorder.text(value) : 0;
    if (!recorder.beginRow(RecordKind.value, label)) return;
    if (typeof value === 'boolean') {
      writer.flag(value);
      writer.commit(RecordKind.value, 0b101);
    } else if (typeof value === 'string') {
      writer.id(textId);
      writer.commit(RecordKind.value, 0b1001);
    } else {
      writer.exact(value.x);
      writer.exact(value.y);
      if (value.z !== undefined) writer.exact(value.z);
      writer.commit(RecordKind.value, value.z === undefined ? 0b11_0001 : 0b111_0001);
    }
  }

  return {
    set(value) {
      try {
        if (typeof value !== 'number') setOther(value);
        else if (recorder.beginRow(RecordKind.value, label)) {
          writer.exact(value);
          writer.commit(RecordKind.value, 0b11);
        }
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createState(recorder: Recorder, name: string): StateHandle {
  const value = createValue(recorder, name);
  let present: string | undefined;
  recorder.holders.push(() => {
    const held = present;
    return () => (present = held);
  });
  recorder.finishers.push(() => {
    if (present !== undefined) value.set(present);
  });
  return {
    set(state) {
      present = state;
    },
  };
}

export function createRays(recorder: Recorder, name: string): RaysHandle {
  const { writer } = recorder;
  const label = writer.keep(name);
  const fraction = new Float64Array(1);

  function write(from: Vector3, to: Vector3, blocked: boolean, material?: string): void {
    try {
      const named = typeof material === 'string';
      const materialId = named ? recorder.text(material) : 0;
      if (!recorder.beginRow(RecordKind.ray, label)) return;
      writer.point(from);
      writer.point(to);
      if (blocked) writer.singles(fraction, 0, 1);
      if (named) writer.id(materialId);
      writer.commit(RecordKind.ray, 0b111 | (blocked ? 0b1000 : 0) | (named ? 0b10000 : 0));
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  return {
    // Small enough to be inlined into the game, so that the fraction is not boxed.
    add(from, to, hit, material) {
      const blocked = typeof hit === 'number';
      if (blocked) fraction[0] = hit;
      write(from, to, blocked, material);
    },
  };
}

export function createHint(recorder: Recorder, name: string, declaredPriority: number): HintHandle {
  const { writer } = recorder;
  const label = writer.keep(name);
  return {
    volume: createShapes(recorder, name, 'volume'),
    candidate(winning, priority = declaredPriority) {
      try {
        if (!recorder.beginRow(RecordKind.hint, label)) return;
        writer.exact(priority);
        writer.flag(winning);
        writer.commit(RecordKind.hint, 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createInput(recorder: Recorder, name: string): InputHandle {
  const { writer } = recorder;
  const label = writer.keep(name);
  return {
    set(x, y) {
      try {
        if (!recorder.beginRow(RecordKind.input, label)) return;
        writer.single(x);
        writer.single(y);
        writer.commit(RecordKind.input, 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createControlFrame(recorder: Recorder, name: string): ControlFrameHandle {
  const { writer } = recorder;
  const label = writer.keep(name);
  return {
    set(position, forward) {
      try {
        if (!recorder.beginRow(RecordKind.controlFrame, label)) return;
        writer.point(position);
        writer.direction(forward);
        writer.commit(RecordKind.controlFrame, 0b111);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createAid(recorder: Recorder, name: string): AidHandle {
  const { writer } = recorder;
  const label = writer.keep(name);

  function writePoint(mask: number, point: Vector3, force: Vector3): void {
    try {
      if (!recorder.beginRow(RecordKind.aid, label)) return;
      writer.point(point);
      if (mask & 0b100) writer.direction(force);
      writer.commit(RecordKind.aid, mask);
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  return {
    force: (position, force) => writePoint(0b111, position, force),
    at: (origin) => writePoint(0b10_0001, origin, origin),
    weight(point, weight) {
      try {
        if (!recorder.beginRow(RecordKind.aid, label)) return;
        writer.single(point);
        writer.single(weight);
        writer.commit(RecordKind.aid, 0b1_1001);
      } catch (error) {
        recorder.failed(name, error);
      }
    },
  };
}

export function createTransition(recorder: Recorder): Scope['transition'] {
  const { writer } = recorder;
  return (kind, from, to, progress, angleDegrees) => {
    if (!recorder.admit(RecordKind.transition, 'transition')) return;
    try {
      const kindId = writer.text(kind);
      const fromId = writer.text(from);
      const toId = writer.text(to);
      writer.begin();
      writer.id(kindId);
      writer.id(fromId);
      writer.id(toId);
      if (progress !== undefined) writer.single(progress);
      if (angleDegrees) writer.single(angleDegrees);
      writer.commit(RecordKind.transition, (progress === undefined ? 0b111 : 0b1111) | (angleDegrees ? 0b1_0000 : 0));
    } catch (error) {
      recorder.failed('transition', error);
    }
  };
}
