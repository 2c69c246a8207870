import type { Frame, ZoneSample } from '../../../protocol/frame';
import { median } from '../../math/statistics';
import type { FrameDetector } from './detector';

/** Slow frames are counted among this many. */
const WINDOW = 10;
/** Durations may have been rounded to 32 bits. */
const ROUNDING = 1 + 1e-6;
/** The usual cost of the rest of a frame follows it by this part in each frame, which averages over a second or two. */
const FOLLOWS = 0.01;
/** Milliseconds. Less other work than this is lost in the grain of a clock, and tells nothing of the machine. */
const LEAST_WITNESS = 0.05;

export const overBudget: FrameDetector<'over-budget'> = ({ limits, world, zoneBudgets, report, judged }) => {
  /** For each zone, its slow frames within the window, with how many times slower than usual the other work was. */
  const slowFrames = new Map<string, { count: number; time: number; ms: number; slowdown: number }[]>();
  const spentMs = new Map<string, number>();
  const budgetOf = (zone: string): number | undefined => zoneBudgets.get(zone) ?? world.zones.get(zone)?.budgetMs;
  let count = 0;
  let usualRestMs: number | undefined;
  return (frame) => {
    const { time, zones } = frame;
    if (!zones || zoneBudgets.size + world.zones.size === 0) return;
    count++;
    spentMs.clear();
    for (const { name, duration } of zones) {
      if (duration !== undefined && budgetOf(name) !== undefined)
        spentMs.set(name, (spentMs.get(name) ?? 0) + duration);
    }
    const restMs = restOf(frame, zones, spentMs);
    const slowdown = usualRestMs !== undefined && usualRestMs > LEAST_WITNESS ? restMs / usualRestMs : 1;
    let isCalm = true;
    for (const [zone, ms] of spentMs) {
      judged();
      const budgetMs = budgetOf(zone) ?? Infinity;
      if (!(ms > budgetMs * ROUNDING)) continue;
      isCalm = false;
      const earlier = slowFrames.get(zone)?.filter((each) => count - each.count < Math.max(WINDOW, limits.frames));
      const slow = [...(earlier ?? []), { count, time, ms, slowdown }];
      slowFrames.set(zone, slow);
      if (slow.length < limits.frames) continue;
      const worstMs = Math.max(...slow.map((each) => each.ms));
      const machine = median(slow.map((each) => each.slowdown));
      const isMachines = median(slow.map((each) => each.ms)) / machine <= budgetMs;
      report({
        start: slow[0].time,
        end: time,
        size: worstMs,
        symptom: { zone, cost: worstMs / 1000, budget: budgetMs / 1000 },
        cause: isMachines ? { kind: 'busy-machine', slowdown: machine } : undefined,
        key: zone,
      });
    }
    if (isCalm && restMs >= 0) usualRestMs = (usualRestMs ?? restMs) * (1 - FOLLOWS) + restMs * FOLLOWS;
  };
};

/** Milliseconds of the frame outside the zones that have budgets. When this slows down too, the machine did. */
function restOf({ duration }: Frame, zones: ZoneSample[], budgeted: Map<string, number>): number {
  let [all, own, insideDepth] = [0, 0, Infinity];
  for (const { name, duration: ms = 0, depth = 0 } of zones) {
    if (depth === 0) all += ms;
    if (depth > insideDepth) continue;
    insideDepth = budgeted.has(name) ? depth : Infinity;
    if (budgeted.has(name)) own += ms;
  }
  return Math.max(duration ?? 0, all) - own;
}
