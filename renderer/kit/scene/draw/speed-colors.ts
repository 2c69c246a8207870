/** Slow to fast. It rises in lightness, so it reads without colour too, and has neither the red nor the green of rays. */
export const SPEED_COLORS = [
  '#5560d8',
  '#6f66e0',
  '#8f6be0',
  '#b070d8',
  '#d077c4',
  '#ea84a8',
  '#fa9a8a',
  '#ffb673',
  '#ffd56e',
  '#fff29a',
];
