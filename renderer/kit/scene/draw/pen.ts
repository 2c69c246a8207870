import type { Vec3 } from '../../../../protocol/frame';
import type { Thing } from '../../session/session';
import type { Pixel, Projection, Ray } from './projection';

export interface Ink {
  color: string;
  /** In pixels. */
  width?: number;
  alpha?: number;
  dashed?: boolean;
}

export type Glyph = 'dot' | 'ring' | 'diamond' | 'cross' | 'plus' | 'square' | 'alert';

/** What the pointer does to a drawing. */
export interface Handle {
  /** A click selects it. */
  thing?: Thing;
  /** A click moves the cursor there. */
  time?: number;
  /** In place of what a click would do. */
  click?(): void;
  /** The same in each picture, for one that lights up under the pointer. */
  id?: string;
  /** The pointer went down on it. */
  grab?(ray: Ray): void;
  /** Makes it draggable. It is called with the ray under the pointer as that moves, and `drop` when it is let go. */
  drag?(ray: Ray, snaps: boolean): void;
  drop?(): void;
}

/** Of labels that would overlap, the one of higher rank is drawn. */
export const Rank = { detail: 0, name: 1, notice: 2, chosen: 3 } as const;

/**
 * What layers draw with. Places are in the standard space, and sizes in pixels. What is not finite is left out.
 * One kind of pen paints, and another finds what is under the pointer, so that all that is drawn can be clicked.
 */
export abstract class Pen {
  /** What is drawn next belongs to this. */
  handle: Handle | undefined;
  /** Multiplies the alpha of all that is drawn next. */
  opacity = 1;

  constructor(readonly view: Projection) {}

  /** Separate lines in one ink, each through its points. */
  abstract lines(lines: Vec3[][], ink: Ink): void;

  abstract fill(corners: Vec3[], ink: Ink): void;

  /** A sign that faces the viewer, and has the same size at any distance. */
  abstract mark(at: Vec3, glyph: Glyph, radius: number, ink: Ink): void;

  /** `clearance` is the pixels to keep between the text and its point. */
  abstract label(at: Vec3, text: string, color: string, rank: number, clearance?: number): void;

  /** A scale of colours, for the corner of the picture. */
  abstract legend(title: string, colors: string[], least: string, greatest: string): void;

  line(points: Vec3[], ink: Ink): void {
    this.lines([points], ink);
  }

  protected eachSegment(lines: Vec3[][], visit: (from: Pixel, to: Pixel) => void): void {
    for (const points of lines) {
      for (let i = 1; i < points.length; i++) {
        const segment = this.view.segment(points[i - 1], points[i]);
        if (segment) visit(segment[0], segment[1]);
      }
    }
  }
}
