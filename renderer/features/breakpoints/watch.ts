import type { Finding } from '../../../core/analysis/finding';
import { type Condition, firstHit } from '../../../core/timeline/breakpoint';
import { labelOf } from '../../../core/timeline/labels';
import type { TimelineModel } from '../../../core/timeline/timeline';
import { preference } from '../../kit/hub/preferences';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { seconds } from '../../kit/ui/format';
import { complain, tell } from '../../kit/ui/toasts';

export interface Breakpoint {
  id: string;
  enabled: boolean;
  condition: Condition;
}

export const breakpoints = preference<Breakpoint[]>('breakpoints', []);

export function conditionText(condition: Condition, model: TimelineModel): string {
  if (condition.on === 'rule') return condition.rule ? `${condition.rule} is found` : 'any fault is found';
  if (condition.on === 'hint')
    return condition.hint === undefined ? 'the winning hint changes' : `the hint ${condition.hint} wins`;
  const { group, name, unit } = labelOf(condition.series, model);
  return `${group === 'Values' ? '' : `${group} `}${name} goes ${condition.crossing} ${condition.limit} ${unit}`.trim();
}

/** Stops the game when a breakpoint is hit, while it is the one that is shown. */
export function watchBreakpoints(session: Session): void {
  const { timeline } = session;
  const seen = new Set<string>();
  let nextIndex = 0;
  /** What a run held when it was opened, or what a changed rule finds in its past, is not news. */
  let framesAreNew = session.sawStart;
  let findingsAreNew = session.sawStart;
  /** The frames that were on their way at a hit must not take the cursor from it. */
  let hasHit = false;
  let wasPaused = false;
  let hasCaughtUp = false;

  function hitOf(condition: Condition, fresh: Finding[]): { index: number; finding?: Finding } | undefined {
    if (condition.on !== 'rule') {
      const index = framesAreNew ? firstHit(timeline, condition, nextIndex) : undefined;
      return index === undefined ? undefined : { index };
    }
    const finding = fresh.find(({ rule, severity, accepted }) =>
      condition.rule ? rule === condition.rule && !accepted : severity !== 'info',
    );
    return finding && { index: frameOf(finding, timeline), finding };
  }

  session.on('proceed', () => (hasHit = false));
  session.on('data', () => {
    const { analysis } = session;
    // After a change of rules, a finding can come before its frames.
    const arrived = (analysis?.findings ?? []).filter(
      ({ id, end }) => !seen.has(id) && (!findingsAreNew || end <= timeline.endTime),
    );
    for (const { id } of arrived) seen.add(id);
    const isPaused = session.info.status?.paused === true;
    // Another window may have resumed it.
    if (wasPaused && !isPaused) hasHit = false;
    wasPaused = isPaused;
    const armed = session.isShown && session.controllable && !hasHit;
    const [hit] = (armed ? breakpoints.get() : [])
      .filter(({ enabled }) => enabled)
      .flatMap(({ condition }) => {
        const found = hitOf(condition, findingsAreNew ? arrived : []);
        return found ? [{ ...found, condition }] : [];
      })
      .sort((a, b) => a.index - b.index);
    nextIndex = timeline.frameCount;
    framesAreNew ||= session.caughtUp;
    findingsAreNew = analysis?.caughtUp === true || (session.sawStart && !hasCaughtUp);
    hasCaughtUp ||= analysis?.caughtUp === true;
    if (!hit) return;
    hasHit = true;
    session.control({ paused: true }).catch((error) => {
      hasHit = false;
      complain(error);
    });
    if (hit.finding) showFinding(session, hit.finding, false);
    else session.move((playhead) => playhead.seek(hit.index));
    tell(
      `Breakpoint: ${conditionText(hit.condition, timeline.model)}, at ${seconds(timeline.timeOf(hit.index), timeline.startTime)}.`,
    );
  });
}
