import { type MouseEvent, type ReactNode, useCallback, useEffect, useRef } from 'react';
import { clamp } from '../../../core/math/scalar';
import type { ArrangedZone } from '../../../core/profile/zones';
import type { Domain } from '../../kit/charts/scale';
import type { Session } from '../../kit/session/session';
import { fixed } from '../../kit/ui/format';
import { type Draw, useCanvas } from '../../kit/ui/use-canvas';
import { depthAt, endOf, paintFlames, type Shown } from './flames';

const MIN_SPAN_MS = 0.001;
/** A microsecond of a frame then fills the chart, and no game's clock is finer. */
const MOST_ZOOM = 10_000;
/** A press that moves further is a pan, and leaves the selection alone. */
const CLICK_PIXELS = 4;

/** The zones of one frame. The wheel zooms, a drag pans, a click selects a zone, and a double click fits it or all. */
export function FlameChart({ session, zones }: { session: Session; zones(): readonly ArrangedZone[] }): ReactNode {
  /** The part that is shown, as fractions of the frame, so that it stays in place from frame to frame. */
  const zoom = useRef<Domain>([0, 1]);
  const pressedX = useRef(0);
  const windowOf = useCallback((): Shown & { whole: number } => {
    const whole = zones().reduce((most, zone) => Math.max(most, endOf(zone) || 0), MIN_SPAN_MS);
    return { low: zoom.current[0] * whole, span: (zoom.current[1] - zoom.current[0]) * whole, whole };
  }, [zones]);

  const draw = useCallback<Draw>(
    (...canvas) => paintFlames(session, zones(), windowOf(), ...canvas),
    [session, zones, windowOf],
  );
  const canvas = useCanvas(session, draw);

  const show = useCallback(
    (low: number, span: number): void => {
      const size = clamp(span, 1 / MOST_ZOOM, 1);
      const start = clamp(low, 0, 1 - size);
      zoom.current = [start, start + size];
      if (canvas.current) canvas.current.dataset.zoom = fixed(1 / size, 1);
      session.changed();
    },
    [session, canvas],
  );
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const [low, high] = zoom.current;
      const at = event.offsetX / element.clientWidth;
      const span = (high - low) * 1.002 ** event.deltaY;
      show(low + at * (high - low - span), span);
    };
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => element.removeEventListener('wheel', onWheel);
  }, [canvas, show]);

  const zoneAt = ({ nativeEvent: { offsetX, offsetY }, currentTarget }: MouseEvent): ArrangedZone | undefined => {
    const { low, span } = windowOf();
    const at = low + (offsetX / currentTarget.clientWidth) * span;
    const depth = depthAt(offsetY);
    return zones().find((zone) => zone.depth === depth && zone.start <= at && at <= endOf(zone));
  };
  const onMove = (event: MouseEvent<HTMLCanvasElement>): void => {
    const [low, high] = zoom.current;
    const zone = zoneAt(event);
    if (event.buttons) show(low - (event.movementX / event.currentTarget.clientWidth) * (high - low), high - low);
    event.currentTarget.title = zone ? `${zone.name}: ${fixed(zone.duration, 3)} ms` : '';
  };
  const select = (event: MouseEvent): void => {
    if (Math.abs(event.clientX - pressedX.current) > CLICK_PIXELS) return;
    const zone = zoneAt(event);
    session.select(zone && { kind: 'zone', name: zone.name });
  };
  const fitTo = (event: MouseEvent): void => {
    const { whole } = windowOf();
    const { start = 0, duration = whole } = zoneAt(event) ?? {};
    show(start / whole, duration / whole);
  };
  return (
    <div className="fill">
      <canvas
        ref={canvas}
        className="cover"
        role="img"
        aria-label="Flame chart"
        onPointerDown={({ clientX }) => (pressedX.current = clientX)}
        onPointerMove={onMove}
        onClick={select}
        onDoubleClick={fitTo}
      />
    </div>
  );
}
