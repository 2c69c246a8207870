import type { Vec3 } from '../../protocol/frame';
import type { Axis } from '../../protocol/space';

export function axisVector(axis: Axis): Vec3 {
  const vector: Vec3 = [0, 0, 0];
  vector['xyz'.indexOf(axis.slice(-1))] = axis.length === 1 ? 1 : -1;
  return vector;
}
