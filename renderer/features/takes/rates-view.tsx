import { X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, XAxis, YAxis } from 'recharts';
import { degrees, duration, meters, moment } from '../../../core/analysis/words/units';
import { type FrameRateTest, TEST_RATES } from '../../../core/compare/frame-rates';
import type { Session } from '../../kit/session/session';
import { paletteColor } from '../../kit/ui/colors';
import { Button, IconButton, Section, Swatch } from '../../kit/ui/controls';
import { axisFor, CHART } from './chart-style';
import { canReplay, whatIfOf } from './what-if';

/** Gaps of millimetres must not fill the chart. */
const LEAST_AXIS_METERS = 0.1;

export function RatesView({ session, test }: { session: Session; test: FrameRateTest }): ReactNode {
  const { rates, passed } = test;
  const failed = rates.find((rate) => !rate.passed)?.worst;
  const allowed = rates[0].worst?.allowed;
  const whatIf = whatIfOf(session);
  const strayed = rates.filter(({ strayedSeconds }) => strayedSeconds > 0.25);
  return (
    <Section
      title="Frame-rate test"
      aside={<IconButton icon={X} label="Close the test" onClick={() => whatIf.endStudy()} />}
    >
      <p className={`compare-text ${passed ? 'better' : 'worse'}`} role="status">
        {passed
          ? 'Passed: at no rate is the camera further off than its longer steps explain.'
          : `Failed: the camera depends on the frame rate${failed ? `, most from ${moment(failed.start)}` : ''}. Look for smoothing by a fixed share of each frame.`}
      </p>
      <Gaps test={test} />
      <table className="takes">
        <thead>
          <tr>
            <td />
            <th colSpan={2} title="The usual gap in the second and a half that is furthest past what is allowed">
              Worst stretch
            </th>
            <th>Peak</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {rates.map(({ hz, worst, peakMeters, passed }, i) => (
            <tr key={hz} className={passed ? undefined : 'worse'} aria-current={whatIf.hz === hz}>
              <th>
                <Swatch color={paletteColor(i)} /> {hz} Hz {!passed && <span className="worse">fails</span>}
              </th>
              <td>{worst && meters(worst.gap.meters)}</td>
              <td>{worst && degrees(worst.gap.degrees)}</td>
              <td>{meters(peakMeters)}</td>
              <td>
                <Button aria-label={`Show ${hz} Hz`} disabled={!canReplay(session)} onClick={() => whatIf.replay(hz)}>
                  Show
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="compare-text dim">
        {allowed &&
          `At ${TEST_RATES[0]} Hz, that stretch may be off by ${meters(allowed.meters)} and ${degrees(allowed.degrees)}, for what moves in it.`}
        {strayed.map(
          ({ hz, strayedSeconds }) =>
            ` At ${hz} Hz the target went another way for ${duration(strayedSeconds)}, which is left out.`,
        )}
      </p>
    </Section>
  );
}

const Gaps = memo(
  ({ test: { rates } }: { test: FrameRateTest }): ReactNode => (
    <figure className="study-chart" aria-label="How far the cameras part">
      <figcaption>From the camera at {TEST_RATES.at(-1)} Hz</figcaption>
      <LineChart {...CHART} style={{ width: '100%', height: 130 }}>
        <CartesianGrid stroke="var(--line)" />
        <XAxis
          {...axisFor(
            rates.flatMap(({ series }) => series.map(({ time }) => time)),
            's',
            (...ends) => ends,
          )}
          dataKey="time"
          height={18}
        />
        <YAxis {...axisFor([0, LEAST_AXIS_METERS, ...rates.map(({ peakMeters }) => peakMeters)], 'm')} width={52} />
        {rates.map(({ hz, series }, i) => (
          <Line
            key={hz}
            data={series}
            dataKey="meters"
            stroke={paletteColor(i)}
            dot={false}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </figure>
  ),
);
