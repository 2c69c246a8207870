import type { ReactNode } from 'react';
import { length } from '../../../core/math/vector';
import { actsOn, aidEffects, heaviestFirst, netForce } from '../../../core/model/aids';
import { PLOTTED_WEIGHTS } from '../../../core/timeline/digest';
import { seriesKey } from '../../../core/timeline/series';
import type { PropertyProps } from '../../kit/series/property';
import { propertyLines, type SectionProps } from './lines';

/** An influence map may give a little weight to each of thousands of points. */
const MOST_WEIGHTS = 6;
const MOST_LINES = 40;

/** The force and the heaviest points of each navigation aid that acts on a camera in this frame. */
export function aidLines({ session, frame, filter }: SectionProps, camera: string): ReactNode[] {
  const properties = [...aidEffects(frame)].flatMap(([name, effect]): PropertyProps[] => {
    const aid = session.timeline.model.aids.get(name, frame.time);
    if (!actsOn(aid, camera)) return [];
    const force = length(netForce(effect));
    return [
      {
        name: `${aid?.kind.replace('-', ' ') ?? 'force of'} ${name}`,
        value: force === 0 ? undefined : force,
        unit: aid?.unit,
        decimals: 2,
        series: [seriesKey('aid', name, 'force')],
      },
      ...heaviestFirst(effect)
        .slice(0, MOST_WEIGHTS)
        .map(([point, weight]) => ({
          name: `weight of ${name} ${point}`,
          value: weight,
          decimals: 2,
          series: point < PLOTTED_WEIGHTS ? [seriesKey('aid', name, `weight ${point}`)] : undefined,
        })),
    ];
  });
  return propertyLines('navigation aids', filter, properties).slice(0, MOST_LINES);
}
