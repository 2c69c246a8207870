import type { KeyboardEvent } from 'react';

/** ↑ and ↓ go through the problems and the moments of the open one. Each is a `data-row` in a `data-row-holder`. */

export function directionOf({ key, altKey, defaultPrevented }: KeyboardEvent): number | undefined {
  return altKey || defaultPrevented ? undefined : { ArrowDown: 1, ArrowUp: -1 }[key];
}

/** The row that an element is, or belongs to. */
export function rowOf(element: EventTarget): HTMLElement | null | undefined {
  return (element as HTMLElement).closest('[data-row-holder]')?.querySelector<HTMLElement>('[data-row]');
}

/** A moment is shown as soon as it is reached. A problem opens only when it is pressed. */
export function goToRow(row: HTMLElement | undefined): void {
  row?.focus();
  if (row?.matches('[role=option]')) row.click();
}

export function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const [by, row] = [directionOf(event), rowOf(event.target)];
  if (!by || !row) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-row]')];
  goToRow(rows[rows.indexOf(row) + by]);
}
