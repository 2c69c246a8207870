import type { ThingKind } from '../../../core/timeline/page';

/** No pure red or green: those mean blocked and clear. Neighbours differ in lightness as well as hue. */
const PALETTE = [
  '#5aa9ff',
  '#ffb454',
  '#c792ff',
  '#4fd6c2',
  '#ff8fb8',
  '#c3d45a',
  '#8f9cff',
  '#e09a6b',
  '#6fd0f5',
  '#e6d27a',
  '#d67ad9',
  '#9cc7a4',
];

/** Where each kind starts in the palette, so that the first camera, target and hint all differ. */
const OFFSETS: Record<ThingKind, number> = {
  camera: 0,
  target: 9,
  hint: 2,
  rays: 8,
  shapes: 3,
  zone: 0,
  stage: 3,
  state: 6,
  aid: 3,
};

export function paletteColor(index: number): string {
  return PALETTE[index % PALETTE.length];
}

export function colorOf(kind: ThingKind, rank: number): string {
  return rank < 0 ? token('text-dim') : paletteColor(OFFSETS[kind] + rank);
}

const tokens = new Map<string, string>();

/** A design token of `tokens.css`, for drawing on a canvas. */
export function token(name: string): string {
  const value = tokens.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  tokens.set(name, value);
  return value;
}
