import { entry } from '../../../core/maps';
import { arrangeZones } from '../../../core/profile/zones';
import type { ZoneSample } from '../../../protocol/frame';

export interface ZoneRow {
  name: string;
  depth: number;
  calls: number;
  totalMs: number;
}

interface Node {
  calls: number;
  totalMs: number;
  children: Map<string, Node>;
}

const newNode = (): Node => ({ calls: 0, totalMs: 0, children: new Map() });

/** A frame's zones as an outline, in which those of the same name and parent are one row. */
export function zoneRows(zones: readonly ZoneSample[]): ZoneRow[] {
  const root = newNode();
  const open: { depth: number; node: Node }[] = [];
  for (const { name, duration, depth } of arrangeZones(zones)) {
    while (open.length > 0 && open[open.length - 1].depth >= depth) open.pop();
    const node = entry((open.at(-1)?.node ?? root).children, name, newNode);
    node.calls++;
    node.totalMs += duration;
    open.push({ depth, node });
  }
  const rows: ZoneRow[] = [];
  // A stack, since a game that never ends its zones nests them thousands deep.
  const waiting = [{ name: '', depth: -1, node: root }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { name, depth, node } = next;
    if (node !== root) rows.push({ name, depth, calls: node.calls, totalMs: node.totalMs });
    for (const [name, child] of [...node.children].reverse()) waiting.push({ name, depth: depth + 1, node: child });
  }
  return rows;
}
