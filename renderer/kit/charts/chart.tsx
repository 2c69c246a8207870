import { flushSync } from 'react-dom';
import './charts.css';
import { type MouseEvent, type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { type Draw, useCanvas } from '../ui/use-canvas';
import { Axes, type AxesProps, areaInAxes, RIGHT_MARGIN, Y_AXIS_WIDTH } from './axes';
import { changesOf } from './changes';
import { drawCursor } from './cursor';
import { type Area, type Domain, fitDomain } from './scale';
import { drawTimeAxis } from './time-axis';
import { useTimeGestures } from './time-gestures';
import { clipTo } from './trace';

/** Gives the domain of an axis for the extremes of its data. */
export type Fit = (axis: 'x' | 'y', least: number, greatest: number, resolution?: number) => Domain;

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

/** All that series over time are drawn from. The cursor is not among it. */
function seriesInputs({ playhead: { view }, timeline, camera, second }: Session): unknown[] {
  return [view.start, view.end, timeline.version, camera?.name, second, second?.timeline.version];
}

/** Axes, with canvases over them for the cursor and the series. */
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
      paint(context, session, area, (axis, least, greatest, resolution) => {
        const domain = fitDomain(least, greatest, domains[axis], resolution);
        domains[axis] = domain;
        return domain;
      });
      const [xLow, xHigh] = domains.x ?? [0, 1];
      const [yLow, yHigh] = domains.y ?? [0, 1];
      const next = { width, height, xLow, xHigh, xUnit, yLow, yHigh };
      // Each chart's axes take a task of their own, since several together would hold up the window.
      if (JSON.stringify(next) !== domains.axes) setTimeout(() => flushSync(() => setAxes(next)));
      domains.axes = JSON.stringify(next);
    },
    [session, paint, xUnit],
  );
  const changes = useMemo(() => (xUnit === undefined ? changesOf(session, seriesInputs) : session), [session, xUnit]);
  const canvas = useCanvas(changes, draw);
  const nothing = useRef(null);
  useTimeGestures(session, xUnit === undefined ? canvas : nothing, { left: Y_AXIS_WIDTH, right: RIGHT_MARGIN });
  return (
    <div className="fill">
      <div className="cover">{axes && <Axes {...axes} />}</div>
      {xUnit === undefined && <TimeAndCursor session={session} />}
      <canvas ref={canvas} className="cover" role="img" aria-label={label} onClick={onClick} />
    </div>
  );
}

/** The cursor is over the grid, and under the series, since it is so often on a spike that is one pixel wide. */
function TimeAndCursor({ session }: { session: Session }): ReactNode {
  const draw = useCallback<Draw>(
    (context, width, height) => {
      const area = areaInAxes(width, height);
      if (area.width <= 0 || area.height <= 0) return;
      drawTimeAxis(context, session, area);
      drawCursor(context, session, area);
    },
    [session],
  );
  return <canvas ref={useCanvas(session, draw)} className="cover" />;
}
