import type { FrameRule } from '../rule';
import { counted, figure, moment, quoted } from '../words';

/** Seconds. Slow frames closer together than this are one stretch. */
const STRETCH_GAP = 0.5;

export const overBudget: FrameRule<'over-budget'> = ({ limits, world, report, judged }) => {
  const stretches = new Map<string, { start: number; end: number; frames: number; worstMs: number }>();
  const spentMs = new Map<string, number>();
  return ({ time, zones }) => {
    if (!zones || world.zoneBudgets.size === 0) return;
    spentMs.clear();
    for (const { name, duration } of zones) {
      if (duration !== undefined && world.zoneBudgets.has(name)) spentMs.set(name, (spentMs.get(name) ?? 0) + duration);
    }
    for (const [name, ms] of spentMs) {
      judged();
      const budgetMs = world.zoneBudgets.get(name) ?? Infinity;
      // Durations may have been rounded to 32 bits.
      if (!(ms > budgetMs * (1 + 1e-6))) continue;
      const known = stretches.get(name);
      const stretch =
        known && time - known.end <= STRETCH_GAP ? known : { start: time, end: time, frames: 0, worstMs: 0 };
      stretches.set(name, stretch);
      stretch.end = time;
      stretch.frames++;
      stretch.worstMs = Math.max(stretch.worstMs, ms);
      const { start, frames, worstMs } = stretch;
      report({
        start,
        end: time,
        size: frames,
        key: name,
        joinWithin: 0,
        severity: frames < limits.frames ? 'info' : undefined,
        explain: () => ({
          message: `${quoted(name)} took up to ${figure(worstMs)} ms of its ${figure(budgetMs)} ms budget, in ${counted(frames, 'frame')} from ${moment(start)}.`,
          fix: 'Open one of these frames in the profiler, and spread the costly work over several frames.',
          evidence: ['dt'],
        }),
      });
    }
  };
};
