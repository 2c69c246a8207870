import type { ReactNode } from 'react';
import type { Frame } from '../../../protocol/frame';
import type { PropertyProps } from '../../kit/series/property';
import { Property } from '../../kit/series/property';
import type { Session } from '../../kit/session/session';
import { matchesWords } from '../../kit/ui/format';

export interface SectionProps {
  session: Session;
  frame: Frame;
  /** What the inspector is searched for. */
  filter: string;
}

/** Those that have a value, and whose name or section passes the filter. */
export function propertyLines(section: string, filter: string, properties: PropertyProps[]): ReactNode[] {
  return properties
    .filter(({ name, value }) => value !== undefined && matchesWords(`${section} ${name}`, filter))
    .map((property) => <Property key={property.name} {...property} />);
}
