import { halfHeightOf } from '../../../../core/math/lens';
import { rotate } from '../../../../core/math/quaternion';
import { add } from '../../../../core/math/vector';
import type { Vec3 } from '../../../../protocol/frame';
import { token } from '../../ui/colors';
import { prism, rectangle } from './figures';
import type { Pen } from './pen';
import { Rank } from './pen';
import type { Eye } from './projection';

/** How long a frustum is on screen, so that it suits a desk and a flight alike. */
export const FRUSTUM_PIXELS = 40;

export function markInvalid(pen: Pen, at: Vec3, text: string): void {
  const ink = { color: token('error'), width: 2 };
  pen.mark(at, 'ring', 10, ink);
  pen.mark(at, 'cross', 4.5, ink);
  pen.label(at, text, ink.color, Rank.chosen, 14);
}

/** The corners of what a camera sees at some depth. */
export function section(eye: Eye, aspect: number, depth: number): Vec3[] {
  const half = eye.orthoHeight ? eye.orthoHeight / 2 : depth * halfHeightOf(eye.fovYDegrees);
  const [xShift = 0, yShift = 0] = eye.lensShift ?? [];
  const middle = add(eye.position, rotate(eye.rotation, [-xShift * half * aspect, -yShift * half, 0]));
  return rectangle(middle, eye.rotation, half * aspect, half, -depth);
}

/** A short frustum. A wide lens gets a shorter one, so that it takes no more room. */
export function frustum(pen: Pen, eye: Eye, aspect: number, pixels: number): { lines: Vec3[][]; face: Vec3[] } {
  const spread = eye.orthoHeight ? 1 : Math.max(1, aspect * halfHeightOf(eye.fovYDegrees));
  const face = section(eye, aspect, pen.view.meters(pixels, eye.position) / spread);
  return { lines: prism(section(eye, aspect, 0), face), face };
}
