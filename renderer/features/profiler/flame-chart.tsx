import { type MouseEvent, type ReactNode, useCallback, useEffect, useRef } from 'react';
import type { ArrangedZone } from '../../../core/profile/zones';
import { type Domain, ticks } from '../../kit/charts/scale';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { fixed } from '../../kit/ui/format';
import { type Draw, useCanvas } from '../../kit/ui/use-canvas';

const ROW_HEIGHT = 18;
const RULER_HEIGHT = 18;
const MIN_SPAN_MS = 0.001;
/** A press that moves further is a pan, and leaves the selection alone. */
const CLICK_PIXELS = 4;

const endOf = ({ start, duration }: ArrangedZone): number => start + duration;

/** The zones of one frame. The wheel zooms, a drag pans, a click selects a zone, and a double click fits it or all. */
export function FlameChart({ session, zones }: { session: Session; zones(): readonly ArrangedZone[] }): ReactNode {
  /** The part that is shown, as fractions of the frame, so that it stays in place from frame to frame. */
  const zoom = useRef<Domain>([0, 1]);
  const pressedX = useRef(0);
  const windowOf = useCallback((): { low: number; span: number; whole: number } => {
    const whole = zones().reduce((most, zone) => Math.max(most, endOf(zone) || 0), MIN_SPAN_MS);
    return { low: zoom.current[0] * whole, span: (zoom.current[1] - zoom.current[0]) * whole, whole };
  }, [zones]);

  const draw = useCallback<Draw>(
    (context, width, height) => {
      const { low, span } = windowOf();
      const xOf = (milliseconds: number): number => ((milliseconds - low) / span) * width;
      const { values, decimals } = ticks([low, low + span], width / 80);
      for (const value of values) {
        context.fillStyle = token('line');
        context.fillRect(Math.round(xOf(value)), 0, 1, height);
        context.fillStyle = token('text-dim');
        context.fillText(`${fixed(value, decimals)} ms`, xOf(value) + 4, RULER_HEIGHT / 2);
      }
      for (const zone of zones()) {
        const { name, start, duration, depth } = zone;
        const from = Math.max(0, xOf(start));
        const to = Math.min(width, xOf(endOf(zone)));
        if (!(to >= from)) continue;
        const top = RULER_HEIGHT + depth * ROW_HEIGHT;
        const isSelected = session.isSelected('zone', name);
        context.fillStyle = session.color('zone', name) + (isSelected ? '' : '70');
        context.fillRect(from, top, Math.max(1, to - from - 1), ROW_HEIGHT - 1);
        const over = duration > (session.budgetOf(name) ?? Number.POSITIVE_INFINITY);
        const label = [`${name} ${fixed(duration, 3)} ms${over ? ', over budget' : ''}`, name].find(
          (text) => context.measureText(text).width + 8 < to - from,
        );
        context.fillStyle = token(isSelected ? 'ground' : 'text');
        if (label) context.fillText(label, from + 4, top + ROW_HEIGHT / 2);
      }
    },
    [session, zones, windowOf],
  );
  const canvas = useCanvas(session, draw);

  const show = useCallback(
    (low: number, span: number): void => {
      const size = Math.min(1, Math.max(1e-4, span));
      const start = Math.min(1 - size, Math.max(0, low));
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
    const row = Math.floor((offsetY - RULER_HEIGHT) / ROW_HEIGHT);
    return zones().find((zone) => zone.depth === row && zone.start <= at && at <= endOf(zone));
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
