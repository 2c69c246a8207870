import type { ReactNode } from 'react';

export function DebugViewPanel(): ReactNode {
  return null;
}
