/** Every camera of the game. `behaviours/` says what each one does. */
export const CAMERA_NAMES = [
  'follow',
  'rail',
  'stairs',
  'first-person',
  'tower',
  'cutscene',
  'duel',
  'side',
  'overlook',
  'close-up',
] as const;

export type CameraName = (typeof CAMERA_NAMES)[number];

/** The ways in which one camera can give way to another. */
export const HANDOVERS = ['blend', 'cut', 'cross-fade', 'wipe', 'morph'] as const;

export type Handover = (typeof HANDOVERS)[number];
