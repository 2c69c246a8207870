import type { ReactNode } from 'react';
import { updateMsOf } from '../../../core/profile/zones';
import { lengthUnit, seriesKey } from '../../../core/timeline/series';
import type { Value } from '../../../protocol/frame';
import { isBlocked } from '../../kit/scene/poses';
import { Meter, Property } from '../../kit/series/property';
import { Section } from '../../kit/ui/controls';
import { count, fixed, matchesWords } from '../../kit/ui/format';
import type { SectionProps } from './lines';
import { zoneRows } from './zone-rows';

/** A frame can hold thousands of values or rays. The filter finds the rest. */
const MAX_LINES = 150;

function List<T>({
  title,
  aside,
  items,
  line,
}: {
  title: string;
  aside?: ReactNode;
  items: T[];
  line(item: T, index: number): ReactNode;
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      {items.slice(0, MAX_LINES).map(line)}
      {items.length > MAX_LINES && (
        <p className="lacking">and {count(items.length - MAX_LINES)} more: use the filter</p>
      )}
    </Section>
  );
}

function seriesOf(name: string, value: Value): string[] | undefined {
  if (typeof value === 'string') return undefined;
  if (!Array.isArray(value)) return [seriesKey('value', name)];
  return value.slice(0, 16).map((_, i) => seriesKey('value', name, value.length > 4 ? `${i}` : 'xyzw'[i]));
}

const matches = (name: string, filter: string): boolean => !filter || matchesWords(name, filter);

function named<T extends { name: string }>(list: T[] | undefined, filter: string): T[] {
  return list?.filter(({ name }) => matches(name, filter)) ?? [];
}

function Timings({ session, frame, filter }: SectionProps): ReactNode {
  const frameMs = updateMsOf(frame) ?? 0;
  return (
    <List
      title="Timings"
      aside={`${fixed(frameMs)} ms in all`}
      items={named(zoneRows(frame.zones ?? []), filter)}
      line={({ name, totalMs, depth, calls }, i) => (
        <div
          key={i}
          className={totalMs > (session.budgetOf(name) ?? Number.POSITIVE_INFINITY) ? 'timing warning' : 'timing'}
          style={{ paddingLeft: Math.min(depth, 8) * 10 }}
        >
          <Meter fraction={totalMs / frameMs} color={session.color('zone', name)} />
          <Property
            name={calls > 1 ? `${name} ×${calls}` : name}
            value={totalMs}
            unit="ms"
            decimals={3}
            series={[seriesKey('zone', name)]}
          />
        </div>
      )}
    />
  );
}

function Rays({ session, frame, filter }: SectionProps): ReactNode {
  const rays = named(frame.rays, filter);
  return (
    <List
      title="Rays"
      aside={`${rays.filter(isBlocked).length} of ${rays.length} blocked`}
      items={rays}
      line={({ name, hit, material }, i) => (
        <div key={i} className={session.isSelected('rays', name) ? 'chosen' : ''}>
          <Property
            name={name}
            value={isBlocked({ hit }) ? `${material ?? 'blocked'} at ${fixed(Number(hit) * 100, 0)}%` : 'clear'}
          />
        </div>
      )}
    />
  );
}

export function DataSections({ session, frame, filter }: SectionProps): ReactNode {
  const { model } = session.timeline;
  const unit = lengthUnit(model.space.space);
  return (
    <>
      <List
        title="Values"
        items={Object.entries(frame.values ?? {}).filter(([name]) => matches(name, filter))}
        line={([name, value]) => (
          <Property
            key={name}
            name={name}
            value={value}
            unit={model.values.get(name)?.unit}
            series={seriesOf(name, value)}
          />
        )}
      />
      <List
        title="Targets"
        items={named(frame.targets, filter)}
        line={({ name, position }, i) => (
          <Property
            key={i}
            name={name}
            value={position}
            unit={unit}
            series={[...'xyz'].map((axis) => seriesKey('target', name, axis))}
          />
        )}
      />
      <Timings session={session} frame={frame} filter={filter} />
      <Rays session={session} frame={frame} filter={filter} />
      <List
        title="Shapes"
        items={named(frame.shapes, filter)}
        line={({ name, kind, position }, i) => (
          <div key={i} className={session.isSelected('shapes', name) ? 'chosen' : ''}>
            <Property name={`${name} ${kind}`} value={position} unit={unit} />
          </div>
        )}
      />
      <List
        title="Controls"
        items={[
          ...named(frame.inputs, filter).map(({ name, x = 0, y = 0 }) => ({
            name,
            value: [x, y],
            series: [...'xy'].map((axis) => seriesKey('input', name, axis)),
          })),
          ...named(frame.controlFrames, filter).map(({ name, forward }) => ({
            name: `${name} forward`,
            value: forward,
          })),
        ]}
        line={(props, i) => <Property key={i} {...props} />}
      />
      <List
        title="Events"
        items={named(frame.events, filter)}
        line={({ name, text }, i) => <Property key={i} name={name} value={text ?? ''} />}
      />
    </>
  );
}
