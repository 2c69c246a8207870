import type { ReactNode } from 'react';

export function TuningPanel(): ReactNode {
  return null;
}
