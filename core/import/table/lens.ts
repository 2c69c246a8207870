import { DEGREES_PER_RADIAN } from '../../math/quaternion';
import { amountOf } from '../options';
import type { Preset } from '../presets';
import type { Reading } from '../reading';
import type { Column, Roles } from './columns';
import type { Sampler } from './numbers';
import { angleUnit } from './rotation';

export interface FovColumn {
  column: Column;
  /** The aspect ratio of a row that has none, where the conversion needs one. */
  aspect?: number;
  toVerticalDegrees(fov: number, aspect: number | undefined): number;
}

/** `standard` says that the header is Camscope's own, whose `fov` is vertical degrees in any space. */
export function findFov(
  roles: Roles,
  preset: Preset,
  standard: boolean,
  sample: Sampler,
  reading: Reading,
): FovColumn | undefined {
  const column = (standard && roles.fov) || (roles.vfov ?? roles.fov ?? roles.hfov);
  if (!column) return undefined;
  const { fovAxis, fovUnit } = reading.options;
  // No lens is as narrow as π degrees throughout, and none can be wider than π radians.
  const plainDegrees = !fovUnit && (standard || sample(column).some((fov) => fov > Math.PI + 0.02));
  const radians = !plainDegrees && angleUnit('fovUnit', [column], Math.PI, sample, reading) === 'radians';
  const toDegrees = radians ? DEGREES_PER_RADIAN : 1;

  let axis = column === roles.hfov ? 'horizontal' : 'vertical';
  if (fovAxis || (column === roles.fov && !standard)) {
    axis = reading.assume('fovAxis', preset.fovAxis ?? 'vertical', `it is how ${preset.label} measures it`);
  }
  if (axis === 'vertical') return { column, toVerticalDegrees: (fov) => fov * toDegrees };
  const reason = 'a horizontal field of view needs one, and no column has it';
  if (preset.fovAspect) {
    const stated = amountOf(reading.assume('aspect', preset.fovAspect, `${preset.label} states it for such a screen`));
    return { column, toVerticalDegrees: (fov) => verticalOf(fov * toDegrees, stated) };
  }
  const assumed = roles.aspect ? undefined : amountOf(reading.assume('aspect', '16:9', reason));
  return {
    column,
    aspect: assumed,
    toVerticalDegrees: (fov, aspect = Number.NaN) => verticalOf(fov * toDegrees, aspect),
  };
}

function verticalOf(horizontalDegrees: number, aspect: number): number {
  const half = horizontalDegrees / DEGREES_PER_RADIAN / 2;
  return 2 * Math.atan2(Math.sin(half), Math.cos(half) * aspect) * DEGREES_PER_RADIAN;
}
