import type { FrameRule } from '../rule';
import { moment } from '../words/units';

export const failSafe: FrameRule<'fail-safe'> =
  ({ report, judged }) =>
  ({ time, events }) => {
    for (const { name, text } of events ?? []) {
      judged();
      if (name !== 'fail-safe') continue;
      report({
        start: time,
        end: time,
        size: 0,
        explain: ({ start, count }) => ({
          message: `A fail-safe fired ${count > 1 ? `${count} times from` : 'at'} ${moment(start)}.`,
          cause: text ? { kind: 'reported', text: `The game said: ${text}` } : undefined,
          fix: 'Look at the moments before it: a fail-safe hides a fault, and does not mend it.',
          evidence: ['distance', 'lag'],
        }),
      });
    }
  };
