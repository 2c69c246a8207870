import { type RefObject, useEffect, useRef } from 'react';
import type { Session } from '../session/session';
import { token } from './colors';
import { drawsInSoftware } from './gpu';

/** Sizes are in CSS pixels. */
export type Draw = (context: CanvasRenderingContext2D, width: number, height: number) => void;

/** A canvas that is drawn when the session changes, when it is resized and when `draw` is another, and at no other time. */
export function useCanvas(session: Pick<Session, 'subscribe'>, draw: Draw): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    // This keeps the canvas on the CPU, which draws paths far quicker than an emulated GPU does.
    const context = canvas?.getContext('2d', { willReadFrequently: drawsInSoftware() });
    if (!canvas || !context) return;
    let width = 0;
    let height = 0;
    const paint = (): void => {
      if (width === 0 || height === 0) return;
      const [pixelsWide, pixelsHigh] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
      if (canvas.width !== pixelsWide || canvas.height !== pixelsHigh)
        Object.assign(canvas, { width: pixelsWide, height: pixelsHigh });
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      context.clearRect(0, 0, width, height);
      context.font = `11px ${token('font')}`;
      context.textBaseline = 'middle';
      context.save();
      try {
        draw(context, width, height);
      } finally {
        context.restore();
      }
    };
    const observer = new ResizeObserver(([{ contentRect }]) => {
      ({ width, height } = contentRect);
      paint();
    });
    observer.observe(canvas);
    const unsubscribe = session.subscribe(paint);
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, [session, draw]);
  return ref;
}
