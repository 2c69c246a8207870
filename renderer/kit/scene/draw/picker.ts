import { clamp } from '../../../../core/math/scalar';
import type { Vec3 } from '../../../../protocol/frame';
import { type Glyph, type Handle, Pen } from './pen';
import type { Pixel, Projection } from './projection';

/** How near the pointer must be, in pixels. */
const REACH = 6;
/** More than any mark's radius, so that what can be dragged wins over whatever it is drawn on. */
const DRAG_LEAD = 100;

/** Draws nothing, and finds the drawing that is nearest to a pixel. A mark wins over the lines that end at it. */
export class Picker extends Pen {
  found: Handle | undefined;
  private best = REACH;

  constructor(
    view: Projection,
    private readonly pointer: Pixel,
  ) {
    super(view);
  }

  lines(lines: Vec3[][]): void {
    if (!this.handle) return;
    const [x, y] = this.pointer;
    this.eachSegment(lines, ([ax, ay], [bx, by]) => {
      const [dx, dy] = [bx - ax, by - ay];
      const t = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      this.offer(Math.hypot(ax + dx * t - x, ay + dy * t - y));
    });
  }

  mark(at: Vec3, _glyph: Glyph, radius: number): void {
    const pixel = this.view.pixel(at);
    if (!pixel) return;
    const away = Math.hypot(pixel[0] - this.pointer[0], pixel[1] - this.pointer[1]);
    if (away < radius + REACH / 2) this.offer(away - radius - REACH);
  }

  /** Fills are convex, so the pointer is inside one if it is on the same side of every edge. Any line near it wins. */
  fill(corners: Vec3[]): void {
    const pixels = corners.map((corner) => this.view.pixel(corner));
    if (!this.handle || !pixels.every((pixel) => pixel !== undefined)) return;
    const [x, y] = this.pointer;
    const sides = pixels.map(([ax, ay], i) => {
      const [bx, by] = pixels[(i + 1) % pixels.length];
      return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    });
    if (sides.some((side) => side > 1e-6) !== sides.some((side) => side < -1e-6)) this.offer(REACH);
  }

  label(): void {}

  legend(): void {}

  private offer(away: number): void {
    if (!this.handle || away > REACH) return;
    const rank = this.handle.drag ? away - DRAG_LEAD : away;
    if (rank > this.best) return;
    this.best = rank;
    this.found = this.handle;
  }
}
