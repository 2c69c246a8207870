import type { Vec3 } from '../../protocol/frame';
import { type Axis, DEFAULT_SPACE, type Space } from '../../protocol/space';

/** Each turn is about the object's own axis, as left by the turns before it. This is how three.js names orders. */
export const EULER_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'] as const;
export type EulerOrder = (typeof EULER_ORDERS)[number];

/** An engine's conventions. */
export interface Preset {
  label: string;
  space: Space;
  eulerOrder: EulerOrder;
  /** The axes of yaw, pitch and roll, in that order. */
  yawPitchRoll: EulerOrder;
  /** -1 where the engine's angle about x, y or z runs against its own quaternions. */
  eulerSigns?: Vec3;
  /** The axes that the x, y and z of the engine's angles turn about, where those are not x, y and z. */
  eulerAxes?: EulerOrder;
  /** The camera's own axis that a roll turns about once it is pitched, where the unrotated camera is not level. */
  rollAxis?: Axis;
  /** Where the engine gives angles in one unit only. */
  angleUnit?: 'degrees' | 'radians';
  fovAxis?: 'horizontal';
  /** The aspect ratio at which the engine states a horizontal field of view, whatever the screen's. */
  fovAspect?: string;
}

/** Of presets that fit a file equally well, the earlier is offered first. */
export const PRESET_NAMES = [
  'threejs',
  'unity',
  'unreal',
  'godot',
  'babylon',
  'playcanvas',
  'blender',
  'ros',
  'source',
  'opencv',
  'kitti',
  'airsim',
  'euroc',
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const UNITS_PER_METER = { m: 1, cm: 100, mm: 1000, in: 1 / 0.0254, ft: 1 / 0.3048 };

const Z_UP: Space = { ...DEFAULT_SPACE, up: 'z', forward: 'x' };
const LEFT_HANDED: Space = { ...DEFAULT_SPACE, handedness: 'left', forward: 'z' };
const ZYX = { eulerOrder: 'ZYX', yawPitchRoll: 'ZYX' } as const;
const YXZ = { eulerOrder: 'YXZ', yawPitchRoll: 'YXZ' } as const;

export const PRESETS: Record<PresetName, Preset> = {
  threejs: { label: 'three.js', space: DEFAULT_SPACE, eulerOrder: 'XYZ', yawPitchRoll: 'YXZ' },
  unity: { label: 'Unity', space: LEFT_HANDED, ...YXZ, angleUnit: 'degrees' },
  unreal: {
    label: 'Unreal',
    space: { ...Z_UP, handedness: 'left', unitsPerMeter: UNITS_PER_METER.cm },
    ...ZYX,
    eulerSigns: [-1, -1, 1],
    angleUnit: 'degrees',
    fovAxis: 'horizontal',
  },
  godot: { label: 'Godot', space: DEFAULT_SPACE, ...YXZ },
  babylon: { label: 'Babylon.js', space: LEFT_HANDED, ...YXZ, angleUnit: 'radians' },
  playcanvas: {
    label: 'PlayCanvas',
    space: DEFAULT_SPACE,
    eulerOrder: 'ZYX',
    yawPitchRoll: 'YXZ',
    angleUnit: 'degrees',
  },
  blender: {
    label: 'Blender',
    space: { ...Z_UP, forward: '-z', cameraUp: 'y' },
    // Blender calls this XYZ, since it names turns about the world's axes.
    eulerOrder: 'ZYX',
    yawPitchRoll: 'ZXY',
    rollAxis: '-z',
    fovAxis: 'horizontal',
  },
  ros: { label: 'ROS', space: Z_UP, ...ZYX },
  source: {
    label: 'Source',
    space: { ...Z_UP, unitsPerMeter: UNITS_PER_METER.in },
    ...ZYX,
    // A QAngle's x, y and z are pitch, yaw and roll.
    eulerAxes: 'YZX',
    angleUnit: 'degrees',
    fovAxis: 'horizontal',
    fovAspect: '4:3',
  },
  opencv: { label: 'OpenCV camera, Z up', space: { ...Z_UP, forward: 'z', cameraUp: '-y' }, ...ZYX },
  kitti: { label: 'KITTI (OpenCV camera, Y down)', space: { ...DEFAULT_SPACE, up: '-y', forward: 'z' }, ...YXZ },
  airsim: { label: 'AirSim', space: { ...Z_UP, up: '-z' }, ...ZYX, fovAxis: 'horizontal' },
  // Its poses are those of the drone's IMU, which stands on end beside the camera.
  euroc: { label: 'EuRoC', space: { ...Z_UP, forward: 'z', cameraUp: 'x' }, ...ZYX },
};

export function describeSpace({ up, handedness, forward, unitsPerMeter }: Space): string {
  const units = unitsPerMeter === 1 ? 'metres' : `${Number(unitsPerMeter.toPrecision(6))} units a metre`;
  return `${up.toUpperCase()} up, ${handedness}-handed, looking along ${forward.toUpperCase()}, ${units}`;
}
