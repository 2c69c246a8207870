export type Severity = 'info' | 'warning' | 'error';

export interface Threshold {
  label: string;
  default: number;
  unit: string;
  /** Why the default is what it is. */
  reason: string;
}

export interface RuleInfo {
  title: string;
  severity: Severity;
  /** What a game must record for the rule to run. */
  needs: string;
  thresholds: Record<string, Threshold>;
}

function limit(label: string, value: number, unit: string, reason: string): Threshold {
  return { label, default: value, unit, reason };
}

function rule<T extends Record<string, Threshold>>(
  title: string,
  needs: string,
  thresholds: T,
  severity: Severity = 'warning',
): RuleInfo & { thresholds: T } {
  return { title, severity, needs, thresholds };
}

const CATALOGUE = {
  'invalid-transform': rule(
    'Invalid transform',
    'a camera',
    { lengthError: limit('Quaternion length error', 1, '%', 'Rounding to two decimals stays under it.') },
    'error',
  ),
  'time-step': rule('Bad time step', 'two frames; `dt` and `wallDt` sharpen it', {
    seconds: limit('Long step', 0.3, 's', 'An ordinary hitch is shorter.'),
    outlier: limit('Times the usual step', 8, '×', 'A slow game or a sparse log is not an outlier.'),
    wallRatio: limit('Off the wall clock by', 1.8, '×', 'A 60 Hz step on a 30 or 120 Hz display is off by 2.'),
  }),
  'hint-thrash': rule('Hint thrash', '`hints`, or two cameras', {
    flips: limit('Flips', 3, 'flips', 'Stepping into a volume and out again is two.'),
    dwell: limit('Longest stay', 0.6, 's', 'A deliberate shot lasts longer.'),
  }),
  'slide-in': rule('Slide into place', 'a camera; a target sharpens it', {
    distance: limit('Slide', 2, 'm', 'A shorter one passes for the camera settling.'),
  }),
  twist: rule('Twist at the pole', '`rotation`', {
    rate: limit('Spin rate', 150, '°/s', 'A top-down view that is steered turns more slowly.'),
    pitch: limit('Pitch beyond', 70, '°', 'From here on, yaw shows mostly as a spin of the picture.'),
  }),
  'long-way': rule('The long way round', '`rotation`; `desiredPosition` or `desiredRotation` sharpens it', {
    sweep: limit(
      'Sweep',
      280,
      '°',
      'It ends within 80° of its start. With a goal that went the short way, 200° is enough.',
    ),
    seconds: limit('Longest transition', 2.5, 's', 'A slower sweep is taken for an orbit.'),
  }),
  'frame-rate-dependent': rule('Frame-rate-dependent motion', 'a moving camera and a frame time that varies', {
    dtSpread: limit(
      'Spread of frame times',
      15,
      '%',
      'With less, a step that ignores dt looks like one that does not.',
    ),
  }),
  oscillation: rule('Oscillation', 'a camera; `desiredPosition` or a target sharpens it', {
    distance: limit('Swing', 0.1, 'm', 'Head bob and sway are smaller.'),
    angle: limit('Swing of the view', 2, '°', 'Breathing and idle sway are smaller.'),
    overshoot: limit('Single overshoot', 15, '%', 'A deliberate "back" ease overshoots by 10%.'),
  }),
  clipping: rule(
    'Clipping',
    'a level mesh, or a target with a `radius`; `near`, `fov` and `rotation` for the near plane',
    {
      depth: limit('Depth', 0.005, 'm', 'A probe that rests on a wall touches it within rounding.'),
    },
  ),
  'out-of-world': rule('Out of the world', '`bounds` or a level mesh', {
    seconds: limit('Time outside', 0.2, 's', 'A fail-safe needs a few frames to act.'),
  }),
  drift: rule('Drift', 'a camera; `desiredPosition` or a target sharpens it', {
    distance: limit('Offset', 0.1, 'm', 'About a degree at 6 m, which shows against a crosshair.'),
    seconds: limit('Creeping for', 5, 's', 'A slow ease has arrived by then.'),
  }),
  unresponsive: rule(
    'No answer to the mouse',
    "the player's input, which an attached game records, and a view that it turns",
    {
      seconds: limit('Ignored for', 1.5, 's', 'A game may hold the view for a hit or a short animation.'),
    },
  ),
  pop: rule('Pop', 'positions at 4 Hz or more; `stages`, `rays` and `hints` give the cause', {
    distance: limit('Jump', 0.2, 'm', 'About one stair, and 2° of parallax at 6 m.'),
    angle: limit('Turn', 4, '°', 'About a fifteenth of a 60° view.'),
    aimingAngle: limit('Turn while aiming', 50, '°', 'A snap turn is at most 45°.'),
    easeRate: limit('Ease that is a jump', 25, '/s', 'More than half of such a move is over in 28 ms.'),
  }),
  jitter: rule('Jitter', 'positions at 20 Hz or more; a target and `dt` give the cause', {
    size: limit(
      'Size',
      0.08,
      '% of the view',
      'About a pixel at 1080p. Shaking with no known cause must be twice this.',
    ),
    rate: limit('Rough frames a second', 4, 'Hz', 'Footsteps and landings come less often.'),
  }),
  'fast-turn': rule('Fast turn', '`rotation`', {
    rate: limit('Turn rate', 200, '°/s', 'The whole view is replaced twice a second.'),
    seconds: limit('Lasting', 0.75, 's', 'A brisk half turn is over sooner.'),
  }),
  'fov-snap': rule('FOV snap', '`fov` or `orthoHeight`', {
    zoom: limit('Change of magnification', 5, '%', 'About 2.5° at a 60° field of view.'),
  }),
  roll: rule('Tilted horizon', '`rotation`', {
    angle: limit('Tilt', 4, '°', 'The horizon is an eighth of a wide screen higher at one side.'),
    seconds: limit('Lasting', 2, 's', 'A lean or a hit reaction is over sooner.'),
  }),
  occluded: rule('Target hidden', 'a target, and a level mesh or `rays` between it and the camera', {
    seconds: limit('Time hidden', 0.7, 's', 'Walking behind a pillar takes less.'),
  }),
  'off-screen': rule('Target off screen', 'a target, `rotation`, and `fov` or `orthoHeight`', {
    seconds: limit('Time off screen', 0.5, 's', 'A camera catches up with a dash sooner.'),
  }),
  'too-far': rule('Too far', '`desiredPosition`, or a target with a `radius` and `fov` or `orthoHeight`', {
    size: limit('Smallest target', 2, '% of the view', 'About 20 pixels at 1080p.'),
    lag: limit('Lag', 4, 'm', 'About the length of a follow boom.'),
    lagSeconds: limit('Lag in travel time', 0.8, 's', 'A fast vehicle leaves a good camera many metres behind.'),
    seconds: limit('Lasting', 1, 's', 'A camera needs a moment to catch up.'),
  }),
  'bad-cut': rule('Bad cut', 'a target or `lookAt`', {
    angle: limit('Least change of angle', 30, '°', 'The 30° rule of film editing.'),
    sizeChange: limit('Change of size that excuses it', 2, '×', 'A cut straight in to a close-up reads as a new shot.'),
  }),
  'control-flip': rule('Control flip', '`inputs` and `controlFrames`', {
    angle: limit('Swing', 45, '°', 'One notch of an eight-way stick.'),
    seconds: limit('Within', 0.15, 's', 'Less than a player needs to react.'),
  }),
  'fail-safe': rule('Fail-safe fired', '`events`, with one named `fail-safe` when it fires', {}),
  'over-budget': rule('Over budget', '`zones`, and a budget from the game or the config', {
    frames: limit('Slow frames among ten', 5, 'frames', 'A busy machine interrupts a few. With 1, every spike counts.'),
  }),
};

export type RuleName = keyof typeof CATALOGUE;
/** The values of one rule's thresholds. */
export type Limits<R extends RuleName> = Record<keyof (typeof CATALOGUE)[R]['thresholds'], number>;

/** Every rule: invalid data first, then mechanisms, then symptoms. */
export const RULES: Record<RuleName, RuleInfo> = CATALOGUE;
export const RULE_NAMES = Object.keys(CATALOGUE) as RuleName[];

/** These judge the machine that played, which a replay is not. */
export const OF_THE_MACHINE: RuleName[] = ['over-budget', 'time-step'];

/** A table of types that must have a row for every rule. */
export type ForEachRule<T extends Record<RuleName, object>> = T;
