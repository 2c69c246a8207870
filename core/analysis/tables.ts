import type { Table } from '../../protocol/tables';

const UNREAD_LISTS = new Set(['values', 'shapes', 'guides']);

/** Whether any rule reads a table. The rest are often half of a frame, and need not be decoded for them. */
export function isAnalysed({ list }: Table): boolean {
  return !UNREAD_LISTS.has(list);
}
