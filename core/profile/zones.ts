import type { Frame, ZoneSample } from '../../protocol/frame';

export type ArrangedZone = ZoneSample & Required<Pick<ZoneSample, 'start' | 'duration' | 'depth'>>;

/** Milliseconds by which a zone may seem to end after its parent, from the rounding of the two. */
const SLACK_MS = 1e-3;

const endOf = ({ start, duration }: ArrangedZone): number => start + duration;

function isArranged(zones: readonly ZoneSample[]): zones is readonly ArrangedZone[] {
  return zones.every(({ start, duration, depth }, i) => {
    const before = zones[i - 1];
    return (
      duration !== undefined &&
      Number(start) >= (before?.start ?? Number.NEGATIVE_INFINITY) &&
      Number(depth) <= (before?.depth ?? -1) + 1
    );
  });
}

/** Zones that were logged as they ended have their parents after them. */
function parentsFirst(zones: readonly ZoneSample[]): readonly ZoneSample[] {
  if (!zones[0]?.depth) return zones;
  const trees: ZoneSample[][] = [];
  for (const zone of zones) {
    const first = trees.findLastIndex(([root]) => (root.depth ?? 0) <= (zone.depth ?? 0)) + 1;
    trees.push([zone, ...trees.splice(first).flat()]);
  }
  return trees.flat();
}

/**
 * A frame's zones in the order in which they began, each with a start and a depth, which a log need not give. One with
 * no start follows the one before it in its parent. One with no depth is inside those whose time holds its own.
 */
export function arrangeZones(zones: readonly ZoneSample[] = []): readonly ArrangedZone[] {
  if (isArranged(zones)) return zones;
  const byStart = (a: ZoneSample, b: ZoneSample): number =>
    Number(a.start) - Number(b.start) || Number(a.depth) - Number(b.depth) || (b.duration ?? 0) - (a.duration ?? 0);
  const ordered = zones.every(({ start }) => start !== undefined) ? zones.toSorted(byStart) : parentsFirst(zones);
  const open: ArrangedZone[] = [];
  return ordered.map((zone) => {
    const { duration = 0 } = zone;
    const holds = (outer: ArrangedZone): boolean =>
      zone.depth === undefined
        ? Number(zone.start) < endOf(outer) && Number(zone.start) + duration <= endOf(outer) + SLACK_MS
        : outer.depth < zone.depth;
    const [before] = open.splice(open.findLastIndex(holds) + 1);
    const parent = open.at(-1);
    const start = zone.start ?? (before ? endOf(before) : (parent?.start ?? 0));
    open.push({ ...zone, start, duration, depth: zone.depth ?? (parent ? parent.depth + 1 : 0) });
    return open[open.length - 1];
  });
}

/** The milliseconds that a frame's update took: what the game says, or else its outermost zones together. */
export function updateMsOf({ duration, zones }: Frame): number | undefined {
  if (duration !== undefined || !zones?.length) return duration;
  return arrangeZones(zones).reduce((sum, zone) => (zone.depth ? sum : sum + zone.duration), 0);
}
