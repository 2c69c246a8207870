import type { ReactNode } from 'react';

export function PlotsPanel(): ReactNode {
  return null;
}
