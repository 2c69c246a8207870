import type { ReactNode } from 'react';

export function EventsPanel(): ReactNode {
  return null;
}
