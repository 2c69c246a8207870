import { type RefObject, useEffect } from 'react';
import { clamp } from '../../../core/math/scalar';
import type { Session } from '../session/session';

export interface GestureOptions {
  /** The margins of the element, in pixels, inside which time runs. */
  left?: number;
  right?: number;
  /** Where the plain wheel scrolls a list, zooming needs Ctrl. */
  plainWheelZooms?: boolean;
}

/** Drag moves the cursor, Shift-drag marks a range, another button pans, and the wheel zooms. */
export function useTimeGestures(
  session: Session,
  ref: RefObject<HTMLElement | null>,
  { left = 0, right = 0, plainWheelZooms = false }: GestureOptions,
): void {
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const secondsPerPixel = (): number => {
      const { start, end } = session.playhead.view;
      return (end - start) / (element.clientWidth - left - right);
    };
    const timeAt = ({ clientX }: MouseEvent): number => {
      const { start, end } = session.playhead.view;
      const time = start + (clientX - element.getBoundingClientRect().left - left) * secondsPerPixel();
      return clamp(time, start, end);
    };
    let drag: ((event: PointerEvent) => void) | undefined;

    const press = (down: PointerEvent): void => {
      const anchor = timeAt(down);
      let lastX = down.clientX;
      element.setPointerCapture(down.pointerId);
      drag = (event) =>
        session.move((playhead) => {
          const time = timeAt(event);
          if (down.button !== 0) playhead.pan((lastX - event.clientX) * secondsPerPixel());
          else playhead.seekTime(time);
          lastX = event.clientX;
          if (down.button !== 0 || !down.shiftKey) return;
          playhead.selection =
            time === anchor ? undefined : { start: Math.min(time, anchor), end: Math.max(time, anchor) };
        });
      drag(down);
    };
    const wheel = (event: WheelEvent): void => {
      const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (!sideways && !plainWheelZooms && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      session.move((playhead) =>
        sideways
          ? playhead.pan((event.deltaX || event.deltaY) * secondsPerPixel())
          : playhead.zoom(1.002 ** event.deltaY, timeAt(event)),
      );
    };

    const abort = new AbortController();
    const options = { signal: abort.signal, passive: false };
    element.addEventListener('pointerdown', press, options);
    element.addEventListener('pointermove', (event) => drag?.(event), options);
    element.addEventListener('lostpointercapture', () => (drag = undefined), options);
    element.addEventListener('pointerup', () => (drag = undefined), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    element.addEventListener('wheel', wheel, options);
    return () => abort.abort();
  }, [session, ref, left, right, plainWheelZooms]);
}
