import type { Finding } from '../../../core/analysis/finding';
import { type Condition, firstHit } from '../../../core/timeline/breakpoint';
import { labelOf } from '../../../core/timeline/labels';
import type { TimelineModel } from '../../../core/timeline/timeline';
import { preference } from '../../kit/hub/preferences';
import type { Session } from '../../kit/session/session';
import { useCurrent } from '../../kit/session/sessions';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { complain, tell } from '../../kit/ui/toasts';
import { control } from '../game/actions';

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

/** Pauses the game that is shown when a breakpoint is hit. It does not wait for a picture: the window may be covered. */
export function watchBreakpoints(): void {
  useCurrent.subscribe(({ session }) => {
    if (session) session.onData = watcher(session);
  });
}

function watcher(session: Session): () => void {
  const { timeline } = session;
  const seen = new Set<string>();
  let nextIndex = 0;
  /** What a run held when it was opened, or what a changed rule finds in its past, is not news. */
  let framesAreNew = false;
  let findingsAreNew = false;
  let pausing = false;

  function hitOf(condition: Condition, fresh: Finding[]): { index: number; finding?: Finding } | undefined {
    if (condition.on !== 'rule') {
      const index = framesAreNew ? firstHit(timeline, condition, nextIndex) : undefined;
      return index === undefined ? undefined : { index };
    }
    const finding = fresh.find(({ rule, severity }) =>
      condition.rule ? rule === condition.rule : severity !== 'info',
    );
    return finding && { index: frameOf(finding, timeline), finding };
  }

  return () => {
    const { analysis } = session;
    // After a change of rules, a finding can come before its frames.
    const arrived = (analysis?.findings ?? []).filter(
      ({ id, end }) => !seen.has(id) && (!findingsAreNew || end <= timeline.endTime),
    );
    for (const { id } of arrived) seen.add(id);
    if (session.info.status?.paused) pausing = false;
    const armed = session.controllable && !session.info.status?.paused && !pausing;
    const [hit] = (armed ? breakpoints.get() : [])
      .filter(({ enabled }) => enabled)
      .flatMap(({ condition }) => {
        const found = hitOf(condition, findingsAreNew ? arrived : []);
        return found ? [{ ...found, condition }] : [];
      })
      .sort((a, b) => a.index - b.index);
    nextIndex = timeline.frameCount;
    framesAreNew = session.caughtUp;
    findingsAreNew = analysis?.caughtUp === true;
    if (!hit) return;
    pausing = true;
    control(session, { paused: true }).catch((error) => {
      pausing = false;
      complain(error);
    });
    if (hit.finding) showFinding(session, hit.finding, false);
    else session.move((playhead) => playhead.seek(hit.index));
    tell(`Breakpoint: ${conditionText(hit.condition, timeline.model)}.`);
  };
}
