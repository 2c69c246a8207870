import { type ComponentProps, type RefObject, useEffect, useRef, useState } from 'react';
import { clamp } from '../../../core/math/scalar';

/** How far a map can be zoomed, against the whole of it. */
const ZOOM = { least: 0.25, most: 40 };
/** The wheel doubles the zoom in so many of its pixels. */
const WHEEL_PER_DOUBLING = 300;
/** Pixels that the pointer must go for a press to be a drag, and not a click. */
const DRAG_FROM = 4;

export interface Zoom {
  ref: RefObject<SVGSVGElement | null>;
  /** For the picture: its view box, and what pans and zooms it. */
  props: ComponentProps<'svg'>;
  pixelsPerUnit: number;
  zoomBy(factor: number): void;
  /** Brings a place into view, if it is not there. */
  reveal(x: number, y: number): void;
  fit(): void;
}

/** Pans and zooms an SVG picture that is `width` by `height` of its own units. */
export function useZoom(width: number, height: number): Zoom {
  const ref = useRef<SVGSVGElement>(null);
  const whole = { x: width / 2, y: height / 2, zoom: 1 };
  const [view, setView] = useState(whole);
  const [room, setRoom] = useState({ width: 1, height: 1 });
  const press = useRef<{ clientX: number; clientY: number; from: typeof view }>(undefined);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const pixelsPerUnit = view.zoom * Math.min(room.width / width, room.height / height) || 1;
  const [across, down] = [room.width / pixelsPerUnit, room.height / pixelsPerUnit];
  /** What is so many pixels from the middle stays where it is. */
  const zoomBy = (factor: number, right = 0, below = 0): void => {
    const zoom = clamp(view.zoom * factor, ZOOM.least, ZOOM.most);
    const shift = (1 - view.zoom / zoom) / pixelsPerUnit;
    setView({ x: view.x + right * shift, y: view.y + below * shift, zoom });
  };
  const props: ComponentProps<'svg'> = {
    viewBox: `${view.x - across / 2} ${view.y - down / 2} ${across} ${down}`,
    onWheel({ deltaY, clientX, clientY, currentTarget }) {
      const box = currentTarget.getBoundingClientRect();
      zoomBy(2 ** (-deltaY / WHEEL_PER_DOUBLING), clientX - box.x - box.width / 2, clientY - box.y - box.height / 2);
    },
    onPointerDown({ clientX, clientY }) {
      press.current = { clientX, clientY, from: view };
    },
    onPointerMove({ clientX, clientY, buttons, pointerId, currentTarget }) {
      if (buttons === 0) press.current = undefined;
      if (!press.current) return;
      const { from } = press.current;
      const [right, below] = [clientX - press.current.clientX, clientY - press.current.clientY];
      if (Math.hypot(right, below) < DRAG_FROM && !currentTarget.hasPointerCapture(pointerId)) return;
      currentTarget.setPointerCapture(pointerId);
      setView({ ...from, x: from.x - right / pixelsPerUnit, y: from.y - below / pixelsPerUnit });
    },
  };
  const reveal = (x: number, y: number): void => {
    if (Math.abs(x - view.x) > across / 2 || Math.abs(y - view.y) > down / 2) setView({ ...view, x, y });
  };
  return { ref, props, pixelsPerUnit, zoomBy, reveal, fit: () => setView(whole) };
}
