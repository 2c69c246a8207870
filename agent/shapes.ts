import { RecordKind } from '../protocol/records';
import type { Quaternion, ShapesHandle, Vector3 } from './api';
import type { Recorder } from './recorder';

/** Bits of a shape's mask, in the order of its table. */
const REQUIRED = 0b111;
const RADIUS = 1 << 3;
const SIZE = 1 << 4;
const ROTATION = 1 << 5;
const TO = 1 << 6;
const NORMAL = 1 << 8;
const TEXT = 1 << 9;
const LAYER = 1 << 10;

export function createShapes(recorder: Recorder, name: string, layer: string | undefined): ShapesHandle {
  const { writer } = recorder;
  const label = writer.keep(name);

  /** `second` is the size, the other end or the normal, as `mask` says. */
  function add(
    kind: string,
    mask: number,
    position: Vector3,
    radius: number,
    second: Vector3,
    rotation?: Quaternion,
    text = '',
  ): void {
    try {
      const kindId = recorder.text(kind);
      const textId = mask & TEXT ? recorder.text(text) : 0;
      const layerId = layer === undefined ? 0 : recorder.text(layer);
      if (!recorder.beginRow(RecordKind.shape, label)) return;
      writer.id(kindId);
      writer.point(position);
      if (mask & RADIUS) writer.single(radius);
      if (mask & (SIZE | NORMAL)) writer.direction(second);
      if (rotation) writer.rotation(rotation);
      if (mask & TO) writer.point(second);
      if (mask & TEXT) writer.id(textId);
      if (layer !== undefined) writer.id(layerId);
      writer.commit(RecordKind.shape, REQUIRED | mask | (rotation ? ROTATION : 0) | (layer === undefined ? 0 : LAYER));
    } catch (error) {
      recorder.failed(name, error);
    }
  }

  return {
    sphere: (center, radius) => add('sphere', RADIUS, center, radius, center),
    box: (center, size, rotation) => add('box', SIZE, center, 0, size, rotation),
    capsule: (from, to, radius) => add('capsule', RADIUS | TO, from, radius, to),
    cylinder: (from, to, radius) => add('cylinder', RADIUS | TO, from, radius, to),
    plane: (point, normal, radius) => add('plane', RADIUS | NORMAL, point, radius, normal),
    line: (from, to) => add('line', TO, from, 0, to),
    label: (position, text) => add('label', TEXT, position, 0, position, undefined, text),
  };
}
