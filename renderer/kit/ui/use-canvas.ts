import { type RefObject, useEffect, useRef } from 'react';
import { token } from './colors';
import { drawsInSoftware } from './gpu';

/** Sizes are in CSS pixels. */
export type Draw = (context: CanvasRenderingContext2D, width: number, height: number) => void;

/** Something to draw again for. */
export interface Changes {
  subscribe(listener: () => void): () => void;
}

/** Gives a canvas its size, clears it and draws. */
export function paintCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  draw: Draw,
  pixelRatio = devicePixelRatio,
): void {
  // This keeps the canvas on the CPU, which draws paths far quicker than an emulated GPU does.
  const context = canvas.getContext('2d', { willReadFrequently: drawsInSoftware() });
  if (!context || width === 0 || height === 0) return;
  const [pixelsWide, pixelsHigh] = [Math.round(width * pixelRatio), Math.round(height * pixelRatio)];
  if (canvas.width !== pixelsWide || canvas.height !== pixelsHigh)
    Object.assign(canvas, { width: pixelsWide, height: pixelsHigh });
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = `11px ${token('font')}`;
  context.textBaseline = 'middle';
  context.save();
  try {
    draw(context, width, height);
  } finally {
    context.restore();
  }
}

/** Once canvases have taken this long in one task, the rest wait for the next, so that the window answers between them. */
const PAINTING_MS = 20;

const unpainted = new Set<() => void>();
let paintedMs: number | undefined;

function startAfresh(): void {
  paintedMs = undefined;
  paintSome();
}

function paintSome(): void {
  for (const paint of unpainted) {
    if (paintedMs === undefined) setTimeout(startAfresh);
    paintedMs ??= 0;
    if (paintedMs > PAINTING_MS) return;
    const startMs = performance.now();
    unpainted.delete(paint);
    paint();
    paintedMs += performance.now() - startMs;
  }
}

/** A canvas that is drawn at each change, when it is resized and when `draw` is another, and at no other time. */
export function useCanvas(changes: Changes, draw: Draw): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    let size = { width: 0, height: 0 };
    const paint = (): void => paintCanvas(canvas, size.width, size.height, draw);
    const repaint = (): void => {
      unpainted.add(paint);
      paintSome();
    };
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size = contentRect;
      repaint();
    });
    observer.observe(canvas);
    const unsubscribe = changes.subscribe(repaint);
    return () => {
      observer.disconnect();
      unpainted.delete(paint);
      unsubscribe();
    };
  }, [changes, draw]);
  return ref;
}
