import { type ActionList, needsRun } from '../../kit/actions/action';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';

function go(session: Session, direction: 1 | -1): void {
  const findings = session.analysis?.findings ?? [];
  const { index } = session.playhead;
  const at = findings.findIndex(
    (finding) => session.isSelected('finding', finding.id) && frameOf(finding, session.timeline) === index,
  );
  const ahead = findings.filter((finding) => (frameOf(finding, session.timeline) - index) * direction > 0);
  const next = at >= 0 ? findings[at + direction] : ahead.at(direction > 0 ? 0 : -1);
  // Nothing is ahead of the live frame, and the newest is the one that a person has just seen.
  const shown = next ?? (session.playhead.mode === 'live' ? findings.at(-1) : undefined);
  if (shown) showFinding(session, shown);
}

export const findingActions: ActionList = (session) => {
  const enabled = Boolean(session?.analysis?.findings.length);
  return needsRun(session, [
    {
      id: 'next-finding',
      label: 'Next finding',
      shortcut: 'N',
      separated: true,
      enabled,
      run: (shown) => go(shown, 1),
    },
    { id: 'previous-finding', label: 'Previous finding', shortcut: 'Shift+N', enabled, run: (shown) => go(shown, -1) },
  ]);
};
