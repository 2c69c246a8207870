import type { Vec3 } from '../../../protocol/frame';
import { median } from '../../math/statistics';
import { distance } from '../../math/vector';
import { PRESETS, type PresetName, UNITS_PER_METER } from '../presets';
import type { Reading } from '../reading';
import type { Table } from './header';
import type { Layout } from './layout';
import { samplerOf } from './numbers';

/** What a table gives away of the engine that wrote it. */

const ENGINES = ['unity', 'unreal', 'godot', 'babylon', 'playcanvas', 'blender', 'airsim'] as const;

export function guessPreset(table: Table, { roles, trajectory }: Layout): [PresetName, reason: string] {
  if (trajectory === 'TUM') return ['opencv', 'it is the convention of TUM trajectories'];
  if (roles.r11) return ['kitti', 'KITTI and its like write a pose as a matrix'];
  const names = table.unpacker.header.join(' ').toLowerCase();
  if (/\bpos_x pos_y pos_z q_w\b/.test(names) && names.includes('timestamp'))
    return ['airsim', 'AirSim writes this header'];
  if (/\bp_rs_r_x/.test(names)) return ['euroc', 'EuRoC writes this header'];
  if (/field\.pose/.test(names) || roles.nanoseconds) return ['ros', 'robotics data sets use this header'];
  const engine = ENGINES.find((name) => roles.x?.words.includes(name));
  if (engine) return [engine, 'the header names it'];
  if (/localposition|eulerangles|\btime\.(time|delta|frame|real|unscaled|fixed)/.test(names))
    return ['unity', 'the header has the names of its properties'];
  if (names.includes('rotation_euler')) return ['blender', 'the header has the names of its properties'];
  if (/loc/i.test(roles.x?.name ?? '') && roles.pitch) return ['unreal', 'Unreal speaks of location, pitch and yaw'];
  if (table.unpacker.hasLabelledParts) return ['unreal', 'Unreal prints a vector as X=1 Y=2 Z=3'];
  const tilts = roles.rw
    ? []
    : [roles.rx, roles.rz].flatMap((column) => (column ? samplerOf(table.sample)(column) : []));
  if (
    tilts.some((angle) => angle > 270) &&
    tilts.every((angle) => angle >= 0 && angle <= 360 && Math.abs(angle - 180) >= 90)
  )
    return ['unity', 'it gives a slight tilt as an angle just under 360'];
  return ['threejs', 'a table does not say which way is up'];
}

/** Centimetres from the floor to the eyes of someone who sits or stands. */
const HEAD_HEIGHT = { least: 50, most: 250 };
/** Units a second. In metres, no head keeps up such a speed; in centimetres, every head does. */
const RESTLESS = 3;

/** `path` is that of the first rows. */
export function unitsPerMeter(
  { roles, device }: Layout,
  preset: PresetName,
  path: { time: number; position: Vec3 }[],
  reading: Reading,
): number | undefined {
  const unit = roles.x?.unit ?? '';
  if (Object.hasOwn(UNITS_PER_METER, unit)) return UNITS_PER_METER[unit as keyof typeof UNITS_PER_METER];
  const { up, unitsPerMeter: usual } = PRESETS[preset].space;
  if (!/head|hmd/.test(device) || usual !== 1 || reading.options.unitsPerMeter !== undefined) return undefined;
  const height = median(path.map(({ position }) => Math.abs(position['xyz'.indexOf(up.slice(-1))])));
  const speeds = path
    .slice(1)
    .map(({ time, position }, i) => distance(position, path[i].position) / (time - path[i].time));
  if (!(height > HEAD_HEIGHT.least && height < HEAD_HEIGHT.most && median(speeds) > RESTLESS)) return undefined;
  const reason = `the head is about ${Math.round(height)} units up, which suits centimetres`;
  reading.assume('unitsPerMeter', '100', reason, ['1', '100', '1000']);
  reading.doubt('unitsPerMeter');
  return UNITS_PER_METER.cm;
}
