import type { Vec3 } from '../../protocol/frame';
import { DEFAULT_SPACE, type Space } from '../../protocol/space';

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
  fovAxis?: 'horizontal';
}

export const PRESET_NAMES = ['threejs', 'unity', 'unreal', 'godot', 'blender', 'opencv', 'ros', 'airsim'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

const Z_UP: Space = { ...DEFAULT_SPACE, up: 'z', forward: 'x' };
const ZYX = { eulerOrder: 'ZYX', yawPitchRoll: 'ZYX' } as const;

export const PRESETS: Record<PresetName, Preset> = {
  threejs: { label: 'three.js', space: DEFAULT_SPACE, eulerOrder: 'XYZ', yawPitchRoll: 'YXZ' },
  unity: {
    label: 'Unity',
    space: { ...DEFAULT_SPACE, handedness: 'left', forward: 'z' },
    eulerOrder: 'YXZ',
    yawPitchRoll: 'YXZ',
  },
  unreal: {
    label: 'Unreal',
    space: { ...Z_UP, handedness: 'left', unitsPerMeter: 100 },
    ...ZYX,
    eulerSigns: [-1, -1, 1],
    fovAxis: 'horizontal',
  },
  godot: { label: 'Godot', space: DEFAULT_SPACE, eulerOrder: 'YXZ', yawPitchRoll: 'YXZ' },
  blender: {
    label: 'Blender',
    space: { ...Z_UP, forward: '-z', cameraUp: 'y' },
    // Blender calls this XYZ, since it names turns about the world's axes.
    eulerOrder: 'ZYX',
    yawPitchRoll: 'ZXY',
    fovAxis: 'horizontal',
  },
  opencv: { label: 'OpenCV camera, Z up', space: { ...Z_UP, forward: 'z', cameraUp: '-y' }, ...ZYX },
  ros: { label: 'ROS', space: Z_UP, ...ZYX },
  airsim: { label: 'AirSim', space: { ...Z_UP, up: '-z' }, ...ZYX, fovAxis: 'horizontal' },
};

export function describeSpace({ up, handedness, forward, unitsPerMeter }: Space): string {
  const units = unitsPerMeter === 1 ? 'metres' : `${unitsPerMeter} units a metre`;
  return `${up.toUpperCase()} up, ${handedness}-handed, looking along ${forward.toUpperCase()}, ${units}`;
}
