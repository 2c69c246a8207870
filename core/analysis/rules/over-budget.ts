import type { FrameRule } from '../rule';
import { figure, lasting, quoted } from '../words/units';

/** Slow frames are counted among this many. */
const WINDOW = 10;

export const overBudget: FrameRule<'over-budget'> = ({ limits, world, zoneBudgets, report, judged }) => {
  /** For each zone, its slow frames within the window. */
  const slowFrames = new Map<string, { count: number; time: number; ms: number }[]>();
  const spentMs = new Map<string, number>();
  const budgetOf = (zone: string): number | undefined => zoneBudgets.get(zone) ?? world.zones.get(zone)?.budgetMs;
  let count = 0;
  return ({ time, zones }) => {
    if (!zones || zoneBudgets.size + world.zones.size === 0) return;
    count++;
    spentMs.clear();
    for (const { name, duration } of zones) {
      if (duration !== undefined && budgetOf(name) !== undefined)
        spentMs.set(name, (spentMs.get(name) ?? 0) + duration);
    }
    for (const [name, ms] of spentMs) {
      judged();
      const budgetMs = budgetOf(name) ?? Infinity;
      // Durations may have been rounded to 32 bits.
      if (!(ms > budgetMs * (1 + 1e-6))) continue;
      const earlier = slowFrames.get(name)?.filter((frame) => count - frame.count < Math.max(WINDOW, limits.frames));
      const slow = [...(earlier ?? []), { count, time, ms }];
      slowFrames.set(name, slow);
      if (slow.length < limits.frames) continue;
      const worstMs = Math.max(...slow.map((frame) => frame.ms));
      report({
        start: slow[0].time,
        end: time,
        size: worstMs,
        key: name,
        explain: (span) => ({
          message: `${quoted(name)} ran past its ${figure(budgetMs)} ms budget ${lasting(span)}, taking up to ${figure(worstMs)} ms.`,
          fix: 'Open one of these frames in the profiler, and spread the costly work over several frames.',
          evidence: ['dt'],
        }),
      });
    }
  };
};
