import type { ReactNode } from 'react';
import { Bar, BarChart, XAxis, YAxis } from 'recharts';
import type { Profile, ZoneProfile } from '../../../core/profile/profiler';
import { HISTOGRAM_BINS } from '../../../core/profile/statistics';
import { useKept } from '../../kit/session/kept';
import type { Session } from '../../kit/session/session';
import { token } from '../../kit/ui/colors';
import { Swatch } from '../../kit/ui/controls';
import { count, fixed } from '../../kit/ui/format';

const MAX_ROWS = 300;

const COLUMNS = {
  calls: 'calls',
  selfMs: 'self',
  totalMs: 'total',
  meanMs: 'mean',
  p50Ms: 'p50',
  p95Ms: 'p95',
  p99Ms: 'p99',
  maxMs: 'max',
} as const;

type Column = keyof typeof COLUMNS;

/** Totals grow with the length of a range, so only these compare. */
const COMPARED = new Set<Column>(['meanMs', 'p50Ms', 'p95Ms', 'p99Ms', 'maxMs']);

interface Props {
  session: Session;
  profile: Profile;
  baseline: Profile | undefined;
}

export function ZoneTable({ session, profile, baseline }: Props): ReactNode {
  const [sortBy, setSortBy] = useKept<Column>('zone order', 'totalMs');
  const zones = profile.zones.toSorted((a, b) => b[sortBy] - a[sortBy]).slice(0, MAX_ROWS);
  const shown = zones.find(({ name }) => session.isSelected('zone', name)) ?? zones[0];
  const columns = (Object.keys(COLUMNS) as Column[]).filter((column) => !baseline || COMPARED.has(column));
  return (
    <div className="profile-body">
      <div className="scroll">
        <table className="figures" aria-label="Zones">
          <thead>
            <tr>
              <th>zone, in ms{baseline && ': baseline → this range'}</th>
              {columns.map((column) => (
                <th key={column} aria-sort={column === sortBy ? 'descending' : undefined}>
                  <button
                    type="button"
                    onClick={() => setSortBy(column)}
                    title={COMPARED.has(column) ? 'Of the frames in which it ran' : 'Over the range'}
                  >
                    {COLUMNS[column]}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {zones.map((zone) => (
              <ZoneRow
                key={zone.name}
                session={session}
                zone={zone}
                columns={columns}
                before={baseline?.zones.find(({ name }) => name === zone.name)}
              />
            ))}
          </tbody>
        </table>
      </div>
      {shown && !baseline && <Histogram zone={shown} color={session.color('zone', shown.name)} />}
    </div>
  );
}

function ZoneRow({
  session,
  zone,
  columns,
  before,
}: {
  session: Session;
  zone: ZoneProfile;
  columns: Column[];
  before?: ZoneProfile;
}): ReactNode {
  const { name } = zone;
  const budgetMs = session.budgetOf(name) ?? Number.POSITIVE_INFINITY;
  const text = (of: ZoneProfile, column: Column): string =>
    column === 'calls' ? count(of.calls) : fixed(of[column], COMPARED.has(column) ? 3 : 1);
  return (
    <tr className={session.isSelected('zone', name) ? 'chosen' : undefined}>
      <th scope="row">
        <button
          type="button"
          onClick={() => session.select(session.isSelected('zone', name) ? undefined : { kind: 'zone', name })}
        >
          <Swatch color={session.color('zone', name)} /> {name}
        </button>
      </th>
      {columns.map((column) => (
        <td
          key={column}
          className={COMPARED.has(column) && zone[column] > budgetMs ? 'warning' : undefined}
          title={COMPARED.has(column) && zone[column] > budgetMs ? `Over its budget of ${budgetMs} ms` : undefined}
        >
          {before && <span className="dim">{text(before, column)} → </span>}
          {column === 'maxMs' ? (
            <button
              type="button"
              className="link"
              title="Go to the worst frame"
              onClick={() => session.move((head) => head.seek(zone.worstIndex))}
            >
              {text(zone, column)}
            </button>
          ) : (
            text(zone, column)
          )}
        </td>
      ))}
    </tr>
  );
}

function Histogram({ zone: { name, histogram, maxMs }, color }: { zone: ZoneProfile; color: string }): ReactNode {
  const data = histogram.map((frames, bin) => ({
    frames,
    label: fixed(((bin + 0.5) / HISTOGRAM_BINS) * maxMs, maxMs < 1 ? 3 : 1),
  }));
  const axis = {
    stroke: token('line-strong'),
    tickSize: 0,
    tickMargin: 4,
    tick: { fill: token('text-dim'), fontSize: 10 },
  };
  return (
    <figure className="plot histogram" aria-label={`Histogram of ${name}`}>
      <figcaption className="legend dim">{name}: frames by time in ms</figcaption>
      <div className="fill">
        <BarChart
          className="cover"
          responsive
          width="100%"
          height="100%"
          data={data}
          barCategoryGap={1}
          margin={{ top: 6, right: 12 }}
          accessibilityLayer={false}
        >
          <XAxis {...axis} dataKey="label" height={18} minTickGap={24} />
          {/* The rare slow frames are the ones that matter, and a linear scale would hide them. */}
          <YAxis {...axis} scale="sqrt" width={40} allowDecimals={false} axisLine={false} />
          <Bar dataKey="frames" fill={color} isAnimationActive={false} minPointSize={(frames) => (frames ? 2 : 0)} />
        </BarChart>
      </div>
    </figure>
  );
}
