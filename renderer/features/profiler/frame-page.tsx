import type { ReactNode } from 'react';
import { Fragment, useCallback, useMemo } from 'react';
import type { Spread } from '../../../core/profile/statistics';
import { arrangeZones } from '../../../core/profile/zones';
import { Chart } from '../../kit/charts/chart';
import { paintStack } from '../../kit/charts/painters';
import { frameTimeKey } from '../../kit/series/frame-time';
import type { Session } from '../../kit/session/session';
import { Empty } from '../../kit/ui/controls';
import { fixed } from '../../kit/ui/format';
import { FlameChart } from './flame-chart';
import type { Measured } from './measure';
import { OverTime } from './over-time';

export function FramePage({
  session,
  profile,
  mean,
}: {
  session: Session;
  profile: Measured;
  mean: boolean;
}): ReactNode {
  const { average, frameTime, update } = profile;
  const meanZones = mean ? average : undefined;
  const zones = useCallback(() => meanZones ?? arrangeZones(session.frame?.zones), [session, meanZones]);
  const paintFrameTimes = useMemo(() => paintStack((shown) => [frameTimeKey(shown)]), []);
  return (
    <>
      <div className="percentiles">
        <Percentiles name="Frame time" spread={frameTime} />
        <Percentiles name="Update" spread={update} />
      </div>
      <div className="profile-body">
        {average.length > 0 ? (
          <>
            <OverTime session={session} systems={average.filter(({ depth }) => depth === 0).map(({ name }) => name)} />
            <FlameChart session={session} zones={zones} />
          </>
        ) : (
          <>
            <figure className="plot grow">
              <Chart label="Frame time in ms" paint={paintFrameTimes} />
            </figure>
            <Empty call="const zone = scope.zone('camera'); zone.begin(); … zone.end();">
              Time each system with a zone. Zones nest.
            </Empty>
          </>
        )}
      </div>
    </>
  );
}

function Percentiles({ name, spread }: { name: string; spread: Spread | undefined }): ReactNode {
  if (!spread) return null;
  const { p50Ms: p50, p95Ms: p95, p99Ms: p99, maxMs: max } = spread;
  return (
    <span data-testid={`percentiles ${name}`}>
      <b>{name}</b>
      {Object.entries({ p50, p95, p99, max }).map(([label, milliseconds]) => (
        <Fragment key={label}>
          <span className="dim"> {label} </span>
          {fixed(milliseconds)}
        </Fragment>
      ))}
      <span className="dim"> ms</span>
    </span>
  );
}
