/** What a column's name says: its meaning, whose it is, and its unit. */

const position = (axis: string): string[] => [
  `(p|t|pos|position|loc|location|translation|translate|trans|coord|coordinate)?${axis}`,
  `${axis}(pos|position|loc|location|coord|coordinate)`,
  // EuRoC's p_RS_R_x.
  `prsr${axis}`,
];
const quaternion = (part: string): string[] => [
  `(rot|rotation|orientation)?(q|quat|quaternion|qrs)${part}`,
  `${part}(q|quat|quaternion)`,
];
const numbered = (part: number): string[] => [`(q|quat|quaternion|rot|rotation|orientation)${part}`];
const rotation = (axis: string): string[] => [
  `(r|rot|rotation|rotate|ori|orient|orientation)${axis}`,
  `${axis}(rot|rotation|angle|euler)`,
  `(rot|rotation)?(euler|eulerangles?|(view|eye)?ang(les?)?|degrees)${axis}`,
];
const angle = (name: string): string => `(rot|rotation|euler|orientation|angles?)?${name}(angle)?`;
const forward = (axis: string): string[] => [
  `(forward|fwd|front|lookdir(ection)?|viewdir(ection)?)(vec|vector)?${axis}`,
];
const up = (axis: string): string[] => [`up(vec|vector)?${axis}`];
const lookAt = (axis: string): string[] => [`(lookat|looktarget)(point|pos|position)?${axis}`];
const target = (axis: string): string[] => [`(target|player)(pos|position|loc|location)?${axis}`];

/** The spellings of a pose's parts, from best to worst. A device's name may stand with any of them. */
const OF_A_POSE = {
  x: position('x'),
  y: position('y'),
  z: position('z'),
  qx: quaternion('[xi]'),
  qy: quaternion('[yj]'),
  qz: quaternion('[zk]'),
  qw: quaternion('w'),
  q0: numbered(0),
  q1: numbered(1),
  q2: numbered(2),
  q3: numbered(3),
  q4: numbered(4),
  rx: [...rotation('x'), '(rot|rotation)i'],
  ry: [...rotation('y'), '(rot|rotation)j'],
  rz: [...rotation('z'), '(rot|rotation)k'],
  rw: [...rotation('w'), 'w'],
  yaw: [angle('yaw'), 'heading|pan'],
  pitch: [angle('pitch'), 'tilt'],
  roll: [angle('roll'), 'bank'],
  forwardX: forward('x'),
  forwardY: forward('y'),
  forwardZ: forward('z'),
  lookAtX: lookAt('x'),
  lookAtY: lookAt('y'),
  lookAtZ: lookAt('z'),
  upX: up('x'),
  upY: up('y'),
  upZ: up('z'),
};

/** What a column can mean. The `columns` option takes the same meanings. */
const SPELLINGS = {
  time: [
    'time|t',
    '(game|world|sim|time)time(asdouble)?',
    'timestamp|ts|(header)?stamp',
    '(elapsed|unix|epoch)(time)?|(real|wall|date)time|timesince.+|timeelapsed',
    // A name that is only a unit, such as `seconds`.
    '',
  ],
  /** The second half of a ROS stamp. It is known by the column before it. */
  nanoseconds: [],
  frame: ['(time)?frame(no|num|number|index|idx|count|id)?|tick', 'ticks'],
  dt: ['dt|(time)?deltatime'],
  camera: ['camera(name)?|cam'],
  ...OF_A_POSE,
  // A matrix is known by its numbers, since its names count from 0 or from 1.
  r11: [],
  r12: [],
  r13: [],
  r21: [],
  r22: [],
  r23: [],
  r31: [],
  r32: [],
  r33: [],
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
} satisfies Record<string, string[]>;

export type Role = keyof typeof SPELLINGS;
export const ROLES = Object.keys(SPELLINGS) as Role[];
export const isOfPose = (role: Role): boolean => Object.hasOwn(OF_A_POSE, role);

export interface Meaning {
  role: Role;
  /** Of two columns that could mean the same, the lower wins. */
  rank: number;
  /** Whose it is, such as `left_hand`. It is empty where the name says nobody's, or the camera's. */
  device: string;
}

export interface Name {
  words: string[];
  /** One of the keys of `UNITS`. */
  unit?: string;
  meanings: Meaning[];
}

/** Words before a name that only say that it is the camera's. */
const OWNER = '(field)?(main)?(camera|cam|view)?(pose|transform){0,2}(world|global)?';
const PATTERNS = ROLES.flatMap((role) =>
  SPELLINGS[role].map((spelling, rank) => ({
    role,
    rank,
    pattern: new RegExp(spelling ? `^${OWNER}(${spelling})$` : '^$'),
  })),
);
const POSE_PATTERNS = PATTERNS.filter(({ role }) => isOfPose(role));
const ANY_OF_A_POSE = new RegExp(`^(${Object.values(OF_A_POSE).flat().join('|')})$`);

/** Words that change nothing, wherever they stand. */
const FILLER = /^(local|world|global|transform|pose|field|main)$/;
/** A pose in a parent's space is taken only where there is none in the world's. */
const LOCAL_RANK = 10;
/** A device and what is measured of it, with nothing between them: `HMDPX`, `droneposx`. */
const QUANTITY = '(?:pos|position|rot|rotation|quat|euler|eulerangles)[xyzw]?';
const GLUED = new RegExp(
  `^(?:(hmd|head|headset|eye|origin|local)([pqr]?[xyzw]|yaw|pitch|roll)|(.{3,}?)(${QUANTITY}))$`,
);
/** Nobody names a device in more, and each further word is more ways to read the name. */
const MAX_WORDS = 8;

const UNITS = Object.entries({
  s: /^(s|secs?|seconds?)$/,
  ms: /^(ms|msecs?|millis|milliseconds?)$/,
  us: /^([uµμ]s|usecs?|micros|microseconds?)$/,
  ns: /^(ns|nsecs?|nanos|nanosecs?|nanoseconds?)$/,
  frames: /^frames$/,
  degrees: /^(°|degs?|degrees?)$/,
  radians: /^(rads?|radians?)$/,
  m: /^(m|meters?|metres?)$/,
  cm: /^(cm|uu|centimet(er|re)s?)$/,
  mm: /^(mm|millimet(er|re)s?)$/,
  in: /^(in|inch|inches)$/,
  ft: /^(ft|foot|feet)$/,
});

/** `Camera.Pos X (cm)` is the words `camera`, `pos` and `x`, and the unit `cm`. */
function split(name: string): Omit<Name, 'meanings'> {
  const spaced = name.slice(0, 100).replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, '$1$2 ');
  const words: string[] = spaced.toLowerCase().match(/[\p{L}\d]+|°/gu) ?? [];
  const unit = UNITS.find(([, spelling]) => spelling.test(words.at(-1) ?? ''))?.[0];
  if (unit) return { words: words.slice(0, -1), unit };
  const [, time, joinedUnit] = /^(time|timestamp)([mun]s)$/.exec(words.join('')) ?? [];
  return time ? { words: [time], unit: joinedUnit } : { words };
}

/** The unit in a cell such as `[ms]`. */
export function unitOf(cell: string): string | undefined {
  return split(cell).unit;
}

export function parseName(name: string): Name {
  const { words, unit } = split(name);
  const spelled = (key: string, patterns = PATTERNS, device = '', worse = 0): Meaning[] =>
    patterns.filter(({ pattern }) => pattern.test(key)).map(({ role, rank }) => ({ role, rank: rank + worse, device }));
  const plain = spelled(words.join(''));
  if (plain.length > 0) return { words, unit, meanings: plain };

  const unglued = words.flatMap((word) => GLUED.exec(word)?.slice(1).filter(Boolean) ?? word);
  const kept = unglued.filter((word) => !FILLER.test(word));
  const worse = unglued.includes('local') ? LOCAL_RANK : 0;
  const unowned = kept.length > 0 ? spelled(kept.join(''), PATTERNS, '', worse) : [];
  if (unowned.length > 0 || kept.length > MAX_WORDS) return { words, unit, meanings: unowned };

  const owned = deviceSplits(kept).find(({ key }) => ANY_OF_A_POSE.test(key));
  return { words, unit, meanings: owned ? spelled(owned.key, POSE_PATTERNS, owned.device, worse) : [] };
}

/** Each way to take a device's name out of these words: the shortest first, from before the rest, after it, or within it. */
function deviceSplits(words: string[]): { device: string; key: string }[] {
  return words.slice(1).flatMap((_, less) => {
    const count = less + 1;
    const last = words.length - count;
    const starts = [0, last, ...Array.from({ length: last - 1 }, (__, i) => i + 1)];
    return starts.map((start) => ({
      device: words.slice(start, start + count).join('_'),
      key: [...words.slice(0, start), ...words.slice(start + count)].join(''),
    }));
  });
}
