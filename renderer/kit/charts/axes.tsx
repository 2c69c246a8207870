import { memo, type ReactNode } from 'react';
import { CartesianGrid, ScatterChart, XAxis, YAxis } from 'recharts';
import { token } from '../ui/colors';
import { fixed } from '../ui/format';
import { type Area, labelTicks, ticks } from './scale';

export const Y_AXIS_WIDTH = 44;
export const RIGHT_MARGIN = 12;
export const TICK_FONT_SIZE = 10;
/** The least room for a label of the x axis, in pixels. */
export const X_TICK_SPACING = 54;
const X_AXIS_HEIGHT = 18;
const TOP_MARGIN = 6;
const MARGIN = { top: TOP_MARGIN, right: RIGHT_MARGIN, bottom: 0, left: 0 };
const MARGIN_OVER_TIME = { ...MARGIN, bottom: X_AXIS_HEIGHT };

export function areaInAxes(width: number, height: number): Area {
  return {
    left: Y_AXIS_WIDTH,
    top: TOP_MARGIN,
    width: width - Y_AXIS_WIDTH - RIGHT_MARGIN,
    height: height - TOP_MARGIN - X_AXIS_HEIGHT,
  };
}

/** Plain numbers, so that the same axes are the same props. */
export interface AxesProps {
  width: number;
  height: number;
  xLow: number;
  xHigh: number;
  /** Without it, the x axis is time, and is left to the canvas. */
  xUnit?: string;
  yLow: number;
  yHigh: number;
}

/** Rendering a recharts chart costs about a frame, so it draws only what seldom changes. Series go on a canvas over it. */
export const Axes = memo(function Axes({ width, height, xLow, xHigh, xUnit, yLow, yHigh }: AxesProps): ReactNode {
  const x = ticks([xLow, xHigh], areaInAxes(width, height).width / X_TICK_SPACING);
  const overTime = xUnit === undefined;
  const y = ticks([yLow, yHigh], Math.max(2, height / 34));
  const { labels, base } = labelTicks(y);
  const style = {
    type: 'number',
    allowDataOverflow: true,
    interval: 0,
    tickSize: 0,
    tickMargin: 5,
    stroke: token('line-strong'),
    tick: { fill: token('text-dim'), fontSize: TICK_FONT_SIZE },
  } as const;
  return (
    <ScatterChart
      width={width}
      height={height}
      margin={overTime ? MARGIN_OVER_TIME : MARGIN}
      accessibilityLayer={false}
    >
      <CartesianGrid stroke={token('line')} vertical={!overTime} syncWithTicks />
      <XAxis
        {...style}
        hide={overTime}
        dataKey="x"
        domain={[xLow, xHigh]}
        ticks={x.values}
        height={X_AXIS_HEIGHT}
        tickFormatter={(value) => `${fixed(value, x.decimals)} ${xUnit}`}
      />
      <YAxis
        {...style}
        dataKey="y"
        domain={[yLow, yHigh]}
        ticks={y.values}
        width={Y_AXIS_WIDTH}
        axisLine={false}
        tickFormatter={(value) => labels[y.values.indexOf(value)] ?? ''}
        label={base && { value: `from ${base}`, position: 'insideTopLeft', dx: Y_AXIS_WIDTH, ...style.tick }}
      />
    </ScatterChart>
  );
});
