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
  'close-up',
] as const;

export type CameraName = (typeof CAMERA_NAMES)[number];
