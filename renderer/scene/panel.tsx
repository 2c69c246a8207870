import type { ReactNode } from 'react';

export function ScenePanel(): ReactNode {
  return null;
}
