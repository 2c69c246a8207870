import type { ReactNode } from 'react';
import { seriesKey } from '../../../core/timeline/series';
import type { PropertyProps } from '../../kit/series/property';
import { Section } from '../../kit/ui/controls';
import type { SectionProps } from './lines';
import { propertyLines } from './lines';

export function FrameSection({ frame, filter }: SectionProps): ReactNode {
  const inMs = (name: string, quantity: 'dt' | 'wallDt'): PropertyProps => {
    const time = frame[quantity];
    return {
      name,
      value: time === undefined ? time : time * 1000,
      unit: 'ms',
      decimals: 2,
      series: [seriesKey('frame', '', quantity)],
    };
  };
  const lines = propertyLines('frame', filter, [
    { name: 'game time', value: frame.time, unit: 's', decimals: 4 },
    inMs('dt', 'dt'),
    inMs('real frame time', 'wallDt'),
    { name: 'time scale', value: frame.timeScale, unit: '×' },
    { name: 'clock started again at', value: frame.clockRestart, unit: 's', decimals: 4 },
    { name: 'missing before it', value: frame.dropped },
  ]);
  return lines.length > 0 && <Section title="Frame">{lines}</Section>;
}
