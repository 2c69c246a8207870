import type { Vec3 } from '../../../../protocol/frame';
import { token } from '../../ui/colors';
import { type Label, paintLabels, paintLegend } from './labels';
import { type Glyph, type Ink, Pen } from './pen';
import type { Pixel, Projection } from './projection';

/** Paints on a 2D canvas, over the level: its lines are smooth with no multisampling, and no wall hides them. */
export class Painter extends Pen {
  private readonly labels: Label[] = [];
  private scale: Parameters<Pen['legend']> | undefined;

  constructor(
    view: Projection,
    private readonly context: CanvasRenderingContext2D,
  ) {
    super(view);
    context.lineJoin = 'bevel';
  }

  lines(lines: Vec3[][], ink: Ink): void {
    const { context } = this;
    let end: Pixel | undefined;
    context.beginPath();
    this.eachSegment(lines, (from, to) => {
      if (from[0] !== end?.[0] || from[1] !== end[1]) context.moveTo(from[0], from[1]);
      context.lineTo(to[0], to[1]);
      end = to;
    });
    if (end) this.dip(ink).stroke();
  }

  fill(corners: Vec3[], ink: Ink): void {
    const pixels = corners.map((corner) => this.view.pixel(corner));
    if (!pixels.every((pixel) => pixel !== undefined)) return;
    this.context.beginPath();
    for (const [x, y] of pixels) this.context.lineTo(x, y);
    this.dip(ink).fill();
  }

  mark(at: Vec3, glyph: Glyph, r: number, ink: Ink): void {
    const pixel = this.view.pixel(at);
    if (!pixel || !this.view.contains(pixel, r) || !(r > 0)) return;
    const [x, y] = pixel;
    const context = this.dip(ink);
    const trace = (...offsets: number[]): void => {
      context.moveTo(x + offsets[0] * r, y + offsets[1] * r);
      for (let i = 2; i < offsets.length; i += 2) context.lineTo(x + offsets[i] * r, y + offsets[i + 1] * r);
    };
    context.beginPath();
    if (glyph === 'dot' || glyph === 'ring') context.arc(x, y, r, 0, 2 * Math.PI);
    else if (glyph === 'diamond') trace(0, -1, 1, 0, 0, 1, -1, 0, 0, -1);
    else if (glyph === 'square') context.rect(x - r, y - r, 2 * r, 2 * r);
    else if (glyph === 'alert') trace(0, -1.1, 1.1, 0.85, -1.1, 0.85);
    else {
      const [a, b] = glyph === 'plus' ? [1, 0] : [1, 1];
      trace(-a, -b, a, b);
      trace(b, -a, -b, a);
    }
    if (glyph === 'dot' || glyph === 'square' || glyph === 'alert') context.fill();
    else context.stroke();
    if (glyph !== 'alert') return;
    context.fillStyle = token('ground');
    context.fillRect(x - 0.75, y - 0.45 * r, 1.5, 0.7 * r);
    context.fillRect(x - 0.75, y + 0.42 * r, 1.5, 1.5);
  }

  label(at: Vec3, text: string, color: string, rank: number, clearance = 8): void {
    const pixel = this.view.pixel(at);
    if (pixel && this.view.contains(pixel))
      this.labels.push({ pixel, text, color, rank, clearance, alpha: this.opacity });
  }

  legend(...scale: Parameters<Pen['legend']>): void {
    this.scale ??= scale;
  }

  /** Text goes over everything else. */
  finish(withText = true): void {
    this.context.setLineDash([]);
    if (withText) paintLabels(this.context, this.labels, this.view);
    this.context.globalAlpha = 1;
    if (withText && this.scale) paintLegend(this.context, this.view.height, ...this.scale);
  }

  private dip({ color, width = 1, alpha = 1, dashed }: Ink): CanvasRenderingContext2D {
    const { context } = this;
    context.strokeStyle = color;
    context.fillStyle = color;
    context.lineWidth = width;
    context.globalAlpha = alpha * this.opacity;
    context.setLineDash(dashed ? [4, 3] : []);
    return context;
  }
}
