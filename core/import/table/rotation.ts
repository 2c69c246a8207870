import { InputError } from '../../../protocol/errors';
import type { Quat, Vec3 } from '../../../protocol/frame';
import type { Axis } from '../../../protocol/space';
import { axisVector } from '../../math/axis';
import { DEGREES_PER_RADIAN, fromAxisAngle, multiply } from '../../math/quaternion';
import type { EulerOrder, Preset } from '../presets';
import type { Reading } from '../reading';
import type { Column, Role, Roles } from './columns';

/** The columns that hold a rotation, and how their numbers make one. */
export interface RotationColumns {
  columns: Column[];
  toQuaternion(numbers: number[]): Quat;
}

/** The numbers of a column in the file's first rows. */
export type Sampler = (column: Column) => number[];

const QUATERNIONS: Role[][] = [
  ['qx', 'qy', 'qz', 'qw'],
  ['rx', 'ry', 'rz', 'rw'],
];
const NUMBERED: Role[][] = [
  ['q0', 'q1', 'q2', 'q3'],
  ['q1', 'q2', 'q3', 'q4'],
];

/** Three whole turns. */
const SUSPECT_RADIANS = 6 * Math.PI;

export function findRotation(
  roles: Roles,
  preset: Preset,
  sample: Sampler,
  reading: Reading,
): RotationColumns | undefined {
  const present = (names: Role[]): Column[] => names.flatMap((name) => roles[name] ?? []);
  const whole = (sets: Role[][]): Column[] | undefined => sets.map(present).find(({ length }) => length === 4);

  const named = whole(QUATERNIONS);
  if (named) return { columns: named, toQuaternion: (numbers) => numbers as Quat };

  const numbered = whole(NUMBERED);
  if (numbered) {
    // Papers number a quaternion from its scalar, q0. Engines print it last.
    const guess = /^q_?0$/i.test(numbered[0].name) ? 'wxyz' : 'xyzw';
    if (reading.assume('quaternionOrder', guess, 'the columns do not say which part is w') === 'wxyz') {
      numbered.push(...numbered.splice(0, 1));
    }
    return { columns: numbered, toQuaternion: (numbers) => numbers as Quat };
  }

  const missing = QUATERNIONS[0].filter((name) => !roles[name]);
  if (missing.length < 3) throw new InputError(`the quaternion has no ${missing.join(' or ')} column`);

  const byAxis = present(['rx', 'ry', 'rz']).length >= present(['yaw', 'pitch', 'roll']).length;
  const angles = byAxis ? [roles.rx, roles.ry, roles.rz] : [roles.yaw, roles.pitch, roles.roll];
  const columns = angles.filter((column) => column !== undefined);
  if (columns.length === 0) return undefined;
  const axes = [...(byAxis ? 'XYZ' : preset.yawPitchRoll)].filter((_, i) => angles[i]).map((a) => 'XYZ'.indexOf(a));
  const order = byAxis
    ? reading.assume('eulerOrder', preset.eulerOrder, `it is the order of ${preset.label}`)
    : reading.assume('eulerOrder', preset.yawPitchRoll, `it is yaw, then pitch, then roll in ${preset.label}`);
  const toRadians =
    angleUnit('angleUnit', columns, 2 * Math.PI, sample, reading) === 'degrees' ? 1 / DEGREES_PER_RADIAN : 1;
  const guessedRadians = toRadians === 1 && !reading.options.angleUnit && !columns.some(({ unit }) => unit);
  return {
    columns,
    toQuaternion(numbers) {
      if (guessedRadians && numbers.some((angle) => Math.abs(angle) > SUSPECT_RADIANS)) {
        reading.warn('later angles look too large for radians: if they are degrees, change the angle unit');
      }
      const radians: Vec3 = [0, 0, 0];
      for (const [i, axis] of axes.entries()) radians[axis] = numbers[i] * toRadians * (preset.eulerSigns?.[axis] ?? 1);
      return fromEuler(radians, order);
    },
  };
}

/** `fullRadians` is the most that such an angle can be in radians. */
export function angleUnit(
  option: 'angleUnit' | 'fovUnit',
  columns: Column[],
  fullRadians: number,
  sample: Sampler,
  reading: Reading,
): 'degrees' | 'radians' {
  const stated = columns.map(({ unit }) => unit).find((unit) => unit === 'degrees' || unit === 'radians');
  if (stated && !reading.options[option]) return stated;
  const largest = columns.flatMap(sample).reduce((most, angle) => Math.max(most, Math.abs(angle)), 0);
  const seen = `the largest in the first rows is ${Number(largest.toPrecision(3))}`;
  // The slack is for 2π written with few decimals.
  if (largest > fullRadians + 0.02) return reading.assume(option, 'degrees', seen);
  const { preset } = reading.options;
  if (option === 'angleUnit' && (preset === 'unity' || preset === 'unreal')) {
    return reading.assume(option, 'degrees', 'this engine gives angles in degrees');
  }
  return reading.assume(option, largest === 0 && !preset ? 'degrees' : 'radians', seen);
}

function fromEuler(radians: Vec3, order: EulerOrder): Quat {
  return [...order]
    .map((axis) => fromAxisAngle(axisVector(axis.toLowerCase() as Axis), radians['XYZ'.indexOf(axis)]))
    .reduce(multiply);
}
