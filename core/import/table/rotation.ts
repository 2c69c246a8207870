import type { Quat, Vec3 } from '../../../protocol/frame';
import type { Axis, Space } from '../../../protocol/space';
import { axisVector } from '../../math/axis';
import { conjugate, DEGREES_PER_RADIAN, fromAxisAngle, fromBasis, multiply } from '../../math/quaternion';
import { cross, length, normalize, subtract } from '../../math/vector';
import type { Preset } from '../presets';
import type { Reading } from '../reading';
import { type Column, ColumnsError } from './columns';
import type { Layout } from './layout';
import type { Role } from './names';
import type { Sampler } from './numbers';
import { MATRIX } from './shapes';

/** The columns that hold a rotation, and how their numbers make one. */
export interface RotationColumns {
  columns: Column[];
  /** They are a direction or a point, which may be a game's own values too. */
  areValues?: boolean;
  toQuaternion(numbers: number[], position: Vec3): Quat;
}

const QUATERNION: Role[] = ['qx', 'qy', 'qz', 'qw'];
const ABOUT_AXES: Role[] = ['rx', 'ry', 'rz'];
const YAW_PITCH_ROLL: Role[] = ['yaw', 'pitch', 'roll'];
const FORWARD: Role[] = ['forwardX', 'forwardY', 'forwardZ'];
const LOOK_AT: Role[] = ['lookAtX', 'lookAtY', 'lookAtZ'];
const UP: Role[] = ['upX', 'upY', 'upZ'];

/** The ways to write a rotation. Of those that a table has whole, the first is taken. */
const FORMS: [form: 'quaternion' | 'numbered' | 'angles' | 'matrix' | 'directions' | 'lookAt', roles: Role[]][] = [
  ['quaternion', QUATERNION],
  ['quaternion', [...ABOUT_AXES, 'rw']],
  ['numbered', ['q0', 'q1', 'q2', 'q3']],
  ['numbered', ['q1', 'q2', 'q3', 'q4']],
  ['angles', ABOUT_AXES],
  ['angles', YAW_PITCH_ROLL],
  ['matrix', MATRIX],
  ['directions', [...FORWARD, ...UP]],
  ['directions', FORWARD],
  ['lookAt', [...LOOK_AT, ...UP]],
  ['lookAt', LOOK_AT],
];

/** Three whole turns. */
const SUSPECT_RADIANS = 6 * Math.PI;

export function findRotation(
  layout: Layout,
  preset: Preset,
  sample: Sampler,
  reading: Reading,
): RotationColumns | undefined {
  const { roles, chosen } = layout;
  const present = (names: Role[]): Column[] => names.flatMap((name) => roles[name] ?? []);
  // What the user has chosen outranks what was found by name.
  const asked = FORMS.filter(([, names]) => names.some((name) => chosen.includes(name)));
  const forms = asked.length > 0 ? asked : FORMS;
  const whole = forms.find(([, names]) => present(names).length === names.length);
  const missing = QUATERNION.filter((name) => !roles[name]);
  const isBegun = asked.length > 0 ? asked[0][1] === QUATERNION : missing.length < 3;
  if (isBegun && missing.length > 0 && whole?.[0] !== 'quaternion' && whole?.[0] !== 'numbered') {
    throw new ColumnsError(`the quaternion has no ${missing.join(' or ')} column`);
  }
  // An angle that is left out is 0.
  const [partial] = forms
    .filter(([form, names]) => form === 'angles' && present(names).length > 0)
    .sort(([, a], [, b]) => present(b).length - present(a).length);
  const [form, names] = whole ?? partial ?? [];
  if (!form || !names) {
    const lacking = asked.at(-1)?.[1].filter((name) => !roles[name]);
    if (lacking) throw new ColumnsError(`the rotation has no ${lacking.join(' or ')} column`);
    return undefined;
  }
  const columns = present(names);
  switch (form) {
    case 'quaternion':
      return { columns, toQuaternion: (numbers) => numbers as Quat };
    case 'numbered':
      return isScalarFirst(columns, layout, sample, reading)
        ? { columns, toQuaternion: ([w, x, y, z]) => [x, y, z, w] }
        : { columns, toQuaternion: (numbers) => numbers as Quat };
    case 'angles':
      return { columns, toQuaternion: anglesReader(names, layout, preset, sample, reading) };
    case 'matrix':
      return { columns, toQuaternion: (m) => fromBasis([m[0], m[3], m[6]], [m[1], m[4], m[7]], [m[2], m[5], m[8]]) };
    case 'directions':
      return { columns, areValues: true, toQuaternion: directionsReader(preset.space) };
    case 'lookAt': {
      const facing = directionsReader(preset.space);
      const toQuaternion = ([x, y, z, ...up]: number[], position: Vec3): Quat =>
        facing([...subtract([x, y, z], position), ...up]);
      return { columns, areValues: true, toQuaternion };
    }
  }
}

function isScalarFirst(columns: Column[], { trajectory }: Layout, sample: Sampler, reading: Reading): boolean {
  if (trajectory === 'TUM' && !reading.options.quaternionOrder) return false;
  // Papers number a quaternion from its scalar, q0. Engines print it last. With no names, w is the part that starts at 1.
  const startsAtOne = columns[0].meanings.length === 0 && Math.abs(sample(columns[0])[0]) > 0.99;
  const guess = /q_?0$/i.test(columns[0].name) || startsAtOne ? 'wxyz' : 'xyzw';
  return reading.assume('quaternionOrder', guess, 'the columns do not say which part is w') === 'wxyz';
}

function anglesReader(
  names: Role[],
  { roles }: Layout,
  preset: Preset,
  sample: Sampler,
  reading: Reading,
): RotationColumns['toQuaternion'] {
  const byAxis = names === ABOUT_AXES;
  const columns = names.flatMap((name) => roles[name] ?? []);
  /** For each column, the letter of its axis. */
  const letters = [...(byAxis ? (preset.eulerAxes ?? 'XYZ') : preset.yawPitchRoll)].filter((_, i) => roles[names[i]]);
  const order = byAxis
    ? reading.assume('eulerOrder', preset.eulerOrder, `it is the order of ${preset.label}`)
    : reading.assume('eulerOrder', preset.yawPitchRoll, `it is yaw, then pitch, then roll in ${preset.label}`);
  const unit = angleUnit('angleUnit', columns, 2 * Math.PI, sample, reading, preset);
  const guessedRadians = unit === 'radians' && !reading.options.angleUnit && !columns.some((column) => column.unit);
  const [, pitch, roll] = preset.yawPitchRoll;
  const rollsPitched = !byAxis && order.indexOf(roll) > order.indexOf(pitch);
  const turns = [...order].map((letter) => ({
    column: letters.indexOf(letter),
    axis: axisVector((rollsPitched && letter === roll && preset.rollAxis) || (letter.toLowerCase() as Axis)),
    toRadians: (preset.eulerSigns?.['XYZ'.indexOf(letter)] ?? 1) / (unit === 'degrees' ? DEGREES_PER_RADIAN : 1),
  }));
  return (numbers) => {
    if (guessedRadians && numbers.some((angle) => Math.abs(angle) > SUSPECT_RADIANS)) {
      reading.warn('later angles look too large for radians: if they are degrees, change the angle unit');
    }
    return turns
      .map(({ column, axis, toRadians }) => fromAxisAngle(axis, (numbers[column] ?? 0) * toRadians))
      .reduce(multiply);
  };
}

/** From the way that the camera looks and, if it is given, the top of its view. Without that it is level. */
function directionsReader(space: Space): (numbers: number[]) => Quat {
  const [ownForward, ownUp] = [space.forward, space.cameraUp ?? space.up].map(axisVector);
  const basisOf = (forward: Vec3, up: Vec3): Quat => {
    // Straight up or down, any side will do.
    const side = [up, ownForward, ownUp].map((other) => cross(forward, other)).find((each) => length(each) > 0);
    const [x, y] = [normalize(forward), normalize(side ?? [Number.NaN, 0, 0])];
    return fromBasis(x, y, cross(x, y));
  };
  const unturned = conjugate(basisOf(ownForward, ownUp));
  return (numbers) => {
    const up = numbers.length > 3 ? (numbers.slice(3) as Vec3) : axisVector(space.up);
    return multiply(basisOf(numbers.slice(0, 3) as Vec3, up), unturned);
  };
}

/** `fullRadians` is the most that such an angle can be in radians. */
export function angleUnit(
  option: 'angleUnit' | 'fovUnit',
  columns: Column[],
  fullRadians: number,
  sample: Sampler,
  reading: Reading,
  preset?: Preset,
): 'degrees' | 'radians' {
  const stated = columns.map(({ unit }) => unit).find((unit) => unit === 'degrees' || unit === 'radians');
  if (stated && !reading.options[option]) return stated;
  const angles = columns.flatMap(sample);
  const largest = angles.reduce((most, angle) => Math.max(most, Math.abs(angle)), 0);
  const seen = `the largest in the first rows is ${Number(largest.toPrecision(3))}`;
  if (preset?.angleUnit === 'degrees')
    return reading.assume(option, 'degrees', `${preset.label} gives angles in degrees`);
  // A yaw may run on past a whole turn.
  if (preset?.angleUnit === 'radians')
    return reading.assume(option, largest > SUSPECT_RADIANS ? 'degrees' : 'radians', seen);
  // The slack is for 2π written with few decimals.
  if (largest > fullRadians + 0.02) return reading.assume(option, 'degrees', seen);
  return reading.assume(option, largest === 0 && !reading.options.preset ? 'degrees' : 'radians', seen);
}
