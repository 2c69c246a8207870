import type { FrameDetector } from './detector';

export const failSafe: FrameDetector<'fail-safe'> =
  ({ report, judged }) =>
  ({ time, events }) => {
    for (const { name, text } of events ?? []) {
      judged();
      if (name !== 'fail-safe') continue;
      report({
        start: time,
        end: time,
        size: 0,
        symptom: {},
        cause: text ? { kind: 'reported', text } : undefined,
      });
    }
  };
