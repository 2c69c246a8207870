import { X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis } from 'recharts';
import { figure } from '../../../core/analysis/words/units';
import { sameValue } from '../../../core/same-value';
import { valuesText } from '../../../core/tuning/search-text';
import type { TunedValue } from '../../../protocol/messages';
import { shownValue } from '../../kit/edits/edits';
import { showValue } from '../../kit/edits/fields';
import type { Session } from '../../kit/session/session';
import { Button, IconButton, Section } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { withNames } from '../../kit/ui/names';
import { complain } from '../../kit/ui/toasts';
import { applyToGame } from './apply';
import { axisFor, CHART } from './chart-style';
import { canReplay, type Sweep, whatIfOf } from './what-if';

type Points = Sweep['points'];

const cell = (value: number | undefined): string => (value === undefined ? '–' : figure(Number(value.toFixed(3))));

/** The game gets all the values that the point was measured with, as one edit, and the ghost shows them. */
function apply(session: Session, { path, others }: Sweep, value: TunedValue): void {
  const values = { ...others, [path]: value };
  applyToGame(session, values).catch(complain);
  if (canReplay(session)) whatIfOf(session).changeTo(values);
}

export function SweepView({ session, sweep }: { session: Session; sweep: Sweep }): ReactNode {
  const { path, points, count, stopped } = sweep;
  const { [path]: _, ...others } = sweep.others;
  const whatIf = whatIfOf(session);
  const aside = (
    <>
      {points.length < count && !stopped && `${points.length} of ${count}`}
      <IconButton icon={X} label="Close the sweep" onClick={() => whatIf.endStudy()} />
    </>
  );
  return (
    <Section title={`Sweep of ${path}`} aside={aside}>
      {stopped && (
        <div className="note warning" role="status">
          <span>{withNames(sentence(`It stopped after ${points.length} of ${count} values: ${stopped}`))}</span>
        </div>
      )}
      {Object.keys(others).length > 0 && (
        <p className="compare-text dim">Measured and applied with {valuesText(others)}.</p>
      )}
      <TradeOff session={session} sweep={sweep} points={points} />
      <table className="takes">
        <thead>
          <tr>
            <td />
            <th title="Mean lag">Lag, m</th>
            <th title="Jerk (RMS), m/s³">Jerk</th>
            <th>Hidden, s</th>
            <th title="Warnings and errors">Faults</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {points.map(({ value, summary, faults }) => (
            <tr key={showValue(value)} aria-current={sameValue(value, shownValue(session, path))}>
              <th>{showValue(value)}</th>
              <td>{cell(summary.meanLag)}</td>
              <td>{cell(summary.rmsJerk)}</td>
              <td>{cell(summary.hiddenSeconds)}</td>
              <td className={faults > 0 ? 'warning' : undefined}>{faults}</td>
              <td>
                <Button aria-label={`Apply ${showValue(value)}`} onClick={() => apply(session, sweep, value)}>
                  Apply
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

/** Lag against jerk, so that the best are at the bottom left. A ring's area is the time that the target was hidden. */
const TradeOff = memo(({ session, sweep, points }: { session: Session; sweep: Sweep; points: Points }): ReactNode => {
  const data = points.flatMap(({ value, summary: { meanLag, rmsJerk, hiddenSeconds = 0, duration } }) =>
    meanLag === undefined || rmsJerk === undefined
      ? []
      : [{ value, meanLag, rmsJerk, hidden: hiddenSeconds / duration }],
  );
  if (points.length > 0 && data.length === 0) {
    return <p className="compare-text dim">The chart needs the lag, which comes from camera.desired(position).</p>;
  }
  const dot = ({
    cx = 0,
    cy = 0,
    payload,
  }: {
    cx?: number;
    cy?: number;
    payload?: (typeof data)[number];
  }): ReactNode => (
    <g cursor="pointer">
      <circle cx={cx} cy={cy} r={9} fill="transparent" />
      {Number(payload?.hidden) > 0 && (
        <circle
          cx={cx}
          cy={cy}
          r={5 + 16 * Math.sqrt(payload?.hidden ?? 0)}
          fill="var(--error)"
          fillOpacity={0.2}
          stroke="var(--error)"
        />
      )}
      <circle cx={cx} cy={cy} r={3.5} fill="var(--second)" />
      <text x={cx} y={cy - 7} fill="var(--text)" fontSize={10} textAnchor="middle">
        {showValue(payload?.value)}
      </text>
    </g>
  );
  return (
    <figure className="study-chart" aria-label="Lag against jerk and time hidden">
      <figcaption>Jerk against lag. Rings show time hidden.</figcaption>
      <ScatterChart {...CHART} style={{ width: '100%', height: 150 }}>
        <CartesianGrid stroke="var(--line)" />
        <XAxis
          {...axisFor(
            data.map(({ meanLag }) => meanLag),
            'm',
          )}
          dataKey="meanLag"
          height={18}
        />
        <YAxis
          {...axisFor(
            data.map(({ rmsJerk }) => rmsJerk),
            'm/s³',
          )}
          dataKey="rmsJerk"
          width={62}
        />
        <Scatter
          data={data}
          shape={dot}
          line={typeof data[0]?.value === 'number' && { stroke: 'var(--text-faint)' }}
          isAnimationActive={false}
          onClick={(_, index) => apply(session, sweep, data[index].value)}
        />
      </ScatterChart>
    </figure>
  );
});
