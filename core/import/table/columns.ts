import { InputError } from '../../../protocol/errors';
import { quoted } from '../lines';
import { isTimeUnit } from './clock';

const position = (axis: string): string[] => [
  `(p|t|pos|position|loc|location|translation|translate|trans|eye|origin)?${axis}`,
  `${axis}(pos|position|loc|location|coord)`,
  // EuRoC's p_RS_R_x.
  `prsr${axis}`,
];
const quaternion = (part: string): string[] => [`(rot|rotation)?(q|quat|quaternion|qrs)${part}`, `${part}(q|quat)`];
const numbered = (part: number): string[] => [`(q|quat|quaternion|rot|rotation|orientation)${part}`];
const rotation = (axis: string): string[] => [
  `(r|rot|rotation|rotate|ori|orient|orientation)${axis}`,
  `${axis}(rot|rotation)`,
  `(rot|rotation)?(euler|eulerangles?|angles?)${axis}`,
];
const target = (axis: string): string[] => [`(target|player)(pos|position|loc|location)?${axis}`];

/** What a column can mean, and its spellings from best to worst. The `columns` option takes the same meanings. */
const SPELLINGS = {
  time: [
    'time|t',
    '(game|world|sim)time',
    'timestamp|ts|(header)?stamp',
    '(elapsed|unix|epoch)(time)?|(real|wall|date)time|timesince.+|timeelapsed',
    // A name that is only a unit, such as `seconds`.
    '',
  ],
  frame: ['frame(no|num|number|index|idx|count|id)?|tick'],
  dt: ['dt|deltatime'],
  camera: ['camera(name)?|cam'],
  x: position('x'),
  y: position('y'),
  z: position('z'),
  qx: quaternion('x'),
  qy: quaternion('y'),
  qz: quaternion('z'),
  qw: quaternion('w'),
  q0: numbered(0),
  q1: numbered(1),
  q2: numbered(2),
  q3: numbered(3),
  q4: numbered(4),
  rx: rotation('x'),
  ry: rotation('y'),
  rz: rotation('z'),
  rw: [...rotation('w'), 'w'],
  yaw: ['(rot|rotation|euler)?yaw', 'heading|pan'],
  pitch: ['(rot|rotation|euler)?pitch', 'tilt'],
  roll: ['(rot|rotation|euler)?roll', 'bank'],
  vfov: ['[vy]fov|fov[vy]|vertical(fov|fieldofview)|fovvertical'],
  fov: ['fov(angle)?|fieldofview'],
  hfov: ['[hx]fov|fov[hx]|horizontal(fov|fieldofview)|fovhorizontal'],
  aspect: ['aspect(ratio)?'],
  near: ['near(clip)?(plane)?|znear'],
  far: ['far(clip)?(plane)?|zfar'],
  cut: ['cut'],
  targetX: target('x'),
  targetY: target('y'),
  targetZ: target('z'),
};

export type Role = keyof typeof SPELLINGS;

export interface Column {
  index: number;
  name: string;
  /** The unit that the name gives, as one of the keys of `UNITS`. */
  unit?: string;
}

export type Roles = Partial<Record<Role, Column>>;

/** Words before a name that only say whose it is. */
const OWNER = '(field)?(main)?(camera|cam|view)?(pose|transform){0,2}(world|global)?';
const PATTERNS = Object.entries(SPELLINGS).map(([role, spellings]): [Role, RegExp[]] => [
  role as Role,
  spellings.map((spelling) => new RegExp(spelling ? `^${OWNER}(${spelling})$` : '^$')),
]);

const UNITS = Object.entries({
  s: /^(s|secs?|seconds?)$/,
  ms: /^(ms|msecs?|millis|milliseconds?)$/,
  us: /^([uµμ]s|usecs?|micros|microseconds?)$/,
  ns: /^(ns|nsecs?|nanos|nanoseconds?)$/,
  frames: /^frames$/,
  degrees: /^(°|degs?|degrees?)$/,
  radians: /^(rads?|radians?)$/,
  m: /^(m|meters?|metres?)$/,
  cm: /^(cm|uu)$/,
  mm: /^mm$/,
});

/** `Camera.Pos X (cm)` is the key `cameraposx` and the unit `cm`. */
function parseName(name: string): { key: string; unit?: string } {
  const spaced = name.slice(0, 100).replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/[\p{L}\d]+|°/gu) ?? [];
  const unit = UNITS.find(([, spelling]) => spelling.test(words.at(-1) ?? ''))?.[0];
  if (unit) return { key: words.slice(0, -1).join(''), unit };
  const [, time, joinedUnit] = /^(time|timestamp)([mun]s)$/.exec(words.join('')) ?? [];
  return { key: time ?? words.join(''), unit: joinedUnit };
}

/** The unit in a cell such as `[ms]`. */
export function unitOf(cell: string): string | undefined {
  return parseName(cell).unit;
}

/** Finds what the columns mean. Of two that could mean the same, the better spelling wins, and then the first. */
export function findRoles(header: string[], given: Map<Role, string>): Roles {
  const columns = header.map((name, index) => ({ index, name, ...parseName(name) }));
  const roles: Roles = {};
  for (const [role, name] of given) {
    const column = columns.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (column) roles[role] = column;
  }
  const taken = Object.values(roles);
  const free = columns.filter((column) => !taken.includes(column) && (column.key || isTimeUnit(column.unit)));
  for (const [role, patterns] of PATTERNS) {
    if (given.has(role)) continue;
    for (const pattern of patterns) {
      const column = free.find(({ key }) => pattern.test(key));
      if (column) roles[role] ??= column;
    }
  }
  return roles;
}

/** Reads the `columns` option. */
export function parseGivenRoles(option = ''): Map<Role, string> {
  const given = new Map<Role, string>();
  for (const pair of option.split(',').filter((part) => part.trim())) {
    const [role, ...name] = pair.split('=').map((part) => part.trim());
    if (name.length === 0 || !Object.hasOwn(SPELLINGS, role)) {
      const known = Object.keys(SPELLINGS).join(', ');
      throw new InputError(`columns: ${quoted(pair)} is not MEANING=COLUMN, where the meaning is one of ${known}`);
    }
    given.set(role as Role, name.join('='));
  }
  return given;
}
