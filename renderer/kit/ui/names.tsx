import type { ReactNode } from 'react';

/** The rules put a game's names between backticks. */
export function withNames(text: string): ReactNode {
  return [...text.matchAll(/`([^`]*)`|[^`]+|`/g)].map(({ 0: whole, 1: name, index }) =>
    name === undefined ? whole : <code key={index}>{name}</code>,
  );
}
