import { SteadyIcon } from '../ui/controls';
import './series.css';
import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Value } from '../../../protocol/frame';
import { pressable } from '../ui/controls';
import { figure, fixed } from '../ui/format';
import { isPlotted, togglePlot } from './plots';

export interface PropertyProps {
  name: string;
  /** With none, there is no line. */
  value: Value | undefined;
  unit?: string;
  decimals?: number;
  /** With these, a click on the line plots it. */
  series?: string[];
}

function textOf(value: Value, decimals: number | undefined): string {
  if (Array.isArray(value)) return value.map((part) => fixed(part, decimals ?? 2)).join(', ');
  if (typeof value !== 'number') return String(value);
  return decimals === undefined && !Number.isInteger(value) ? figure(value) : fixed(value, decimals ?? 0);
}

/** One line of the inspector. */
export function Property({ name, value, unit, decimals, series }: PropertyProps): ReactNode {
  if (value === undefined) return null;
  const invalid = [value].flat().some((part) => typeof part === 'number' && !Number.isFinite(part));
  const content = (
    <>
      <span className="clip dim name" title={name}>
        {name}
      </span>
      {series && (
        <SteadyIcon icon={ChartSpline} size={11} className={isPlotted(series) ? 'plot-mark on' : 'plot-mark'} />
      )}
      <span
        className={invalid ? 'grow clip value error' : 'grow clip value'}
        data-testid={`value ${name}`}
        title={String(value)}
      >
        {textOf(value, decimals)}
      </span>
      <span className="unit">{unit}</span>
    </>
  );
  if (!series) return <div className="row property">{content}</div>;
  // Not a `button`: a game's names must not become names of controls, where "Step" is the game's own button.
  return (
    <div
      className="row property"
      role="switch"
      aria-checked={isPlotted(series)}
      title="Plot it"
      tabIndex={0}
      {...pressable(() => togglePlot(series))}
    >
      {content}
    </div>
  );
}

/** A share of something, as a bar behind a line. */
export function Meter({ fraction, color }: { fraction: number; color: string }): ReactNode {
  return <span className="meter" style={{ width: `${Math.min(1, fraction || 0) * 100}%`, background: color }} />;
}
