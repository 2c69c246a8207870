/**
 * Mistakes that can be switched on, each named after the rule that should find it. A fault is a branch in the real
 * code: search for its name to see the mistake beside the right way.
 */
export const FAULTS = {
  'invalid-transform': 'The look-ahead normalises a velocity that can be zero',
  'time-step': 'The time spent loading the cutscene arrives as one step',
  pop: 'The boom springs back at once when a wall clears',
  jitter: 'Fresh noise moves the real camera in every frame',
  'jitter-target-clock': 'The player moves at 50 Hz and is not interpolated',
  'jitter-update-order': 'Cameras update before the player does',
  'jitter-uneven-dt': 'The scrolling camera takes every frame to be of average length',
  'jitter-rounding': 'The scrolling camera snaps to whole pixels and the player does not',
  oscillation: 'The follow spring has too little damping',
  'frame-rate-dependent': 'The follow camera covers a fixed share of the way in each frame',
  'long-way': 'Recentring subtracts two yaws and does not wrap the result',
  twist: 'Pitch has no limit, so the camera can pass over the player',
  roll: 'Each turn is added to the last orientation',
  'fast-turn': 'The drift of the close-up is in degrees, and is taken for radians',
  'fov-snap': "A hint's field of view is applied with no easing",
  occluded: 'The camera for the stairs stands behind a tree',
  'off-screen': 'The camera for the stairs does not turn',
  clipping: 'The boom is tested with a thin ray in place of a sphere',
  'out-of-world': 'The orthographic camera stands 200 m back',
  'too-far': "The follow camera's speed limit is far below the player's speed",
  'hint-thrash': 'Trigger volumes have no margin',
  'bad-cut': 'The corridor cuts to a camera that faces the same way',
  'control-flip': 'The control frame is not held across a cut',
  'fail-safe': 'The door shuts behind the player, in front of the camera',
  'over-budget': 'The whiskers are thousands of rays',
  'slide-in': 'The follow camera starts at the origin, and not at its goal',
  drift: 'The close-up adds a little to its height in each frame, and never takes it off',
} as const;

export type Fault = keyof typeof FAULTS | 'none';

export const FAULT_CHOICES = ['none', ...Object.keys(FAULTS)] as Fault[];

/** These mistakes do no harm while every frame is equally long. */
export const NEED_UNEVEN_FRAMES: readonly Fault[] = ['jitter-update-order', 'jitter-uneven-dt', 'frame-rate-dependent'];

export const isFault = (name: string): name is Fault => (FAULT_CHOICES as string[]).includes(name);
