import { type MouseEvent, type ReactNode, useCallback, useRef, useState } from 'react';
import { useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { timeOrigin } from '../ui/format';
import { type Draw, useCanvas } from '../ui/use-canvas';
import { Axes, type AxesProps, areaInAxes, RIGHT_MARGIN, Y_AXIS_WIDTH } from './axes';
import { drawCursor } from './cursor';
import { type Area, type Domain, fitDomain } from './scale';
import { useTimeGestures } from './time-gestures';
import { clipTo } from './trace';

/** Gives the domain of an axis for the extremes of its data. */
export type Fit = (axis: 'x' | 'y', least: number, greatest: number) => Domain;

/** Draws the series of a chart. It must fit the y axis, and the x axis too unless that is time. */
export type Painter = (context: CanvasRenderingContext2D, session: Session, area: Area, fitAxis: Fit) => void;

interface Props {
  label: string;
  paint: Painter;
  /** The unit of an x axis that is not time. */
  xUnit?: string;
  /** After the click has moved the cursor. */
  onClick?(event: MouseEvent): void;
}

/** Relative to now while live, so that the axis stands still. */
function timeDomain({ playhead, timeline }: Session): Domain {
  const { start, end } = playhead.view;
  if (playhead.mode === 'live' && start > timeline.startTime) return [Number((start - end).toFixed(6)), 0];
  const origin = timeOrigin(timeline.startTime);
  return [start - origin, end - origin];
}

/** Axes, with a canvas over them that is painted whenever the session changes. */
export function Chart({ label, paint, xUnit, onClick }: Props): ReactNode {
  const session = useSession();
  const [axes, setAxes] = useState<AxesProps>();
  const last = useRef<{ x?: Domain; y?: Domain; axes?: string }>({});
  const draw = useCallback<Draw>(
    (context, width, height) => {
      const area = areaInAxes(width, height);
      const domains = last.current;
      if (area.width <= 0 || area.height <= 0) return;
      clipTo(context, area);
      // Under the series, since the cursor is so often on a spike that is one pixel wide.
      if (xUnit === undefined) drawCursor(context, session, area);
      paint(context, session, area, (axis, least, greatest) => {
        const domain = fitDomain(least, greatest, domains[axis]);
        domains[axis] = domain;
        return domain;
      });
      const [xLow, xHigh] = xUnit === undefined ? timeDomain(session) : (domains.x ?? [0, 1]);
      const [yLow, yHigh] = domains.y ?? [0, 1];
      const next = { width, height, xLow, xHigh, xUnit: xUnit ?? 's', yLow, yHigh };
      if (JSON.stringify(next) !== domains.axes) setAxes(next);
      domains.axes = JSON.stringify(next);
    },
    [session, paint, xUnit],
  );
  const canvas = useCanvas(session, draw);
  const nothing = useRef(null);
  useTimeGestures(session, xUnit === undefined ? canvas : nothing, { left: Y_AXIS_WIDTH, right: RIGHT_MARGIN });
  return (
    <div className="fill">
      <div className="cover">{axes && <Axes {...axes} />}</div>
      <canvas ref={canvas} className="cover" role="img" aria-label={label} onClick={onClick} />
    </div>
  );
}
