import type { Finding } from '../../../core/analysis/finding';
import { type ActionList, needsRun, submenu } from '../../kit/actions/action';
import type { Session } from '../../kit/session/session';
import { frameOf, showFinding } from '../../kit/session/show-finding';
import { accept } from './accept';
import { meshEntries, placeEntries, problemEntries } from './entries';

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

export const acceptActions: ActionList = (session) => {
  const findings = session?.analysis?.findings ?? [];
  const finding = findings.find(({ id, severity }) => severity !== 'info' && session?.isSelected('finding', id));
  const alike = (): Finding[] => findings.filter(({ problem }) => problem === finding?.problem);
  const actions = needsRun(session, [
    {
      id: 'accept-problem',
      label: 'Its problem, everywhere',
      separated: true,
      enabled: finding !== undefined,
      run: () => accept(problemEntries(alike())),
    },
    {
      id: 'accept-place',
      label: 'Only at this place',
      enabled: finding?.position !== undefined,
      run: () => finding && accept(placeEntries(finding)),
    },
    {
      id: 'accept-mesh',
      label: 'Anything at its mesh',
      enabled: finding?.mesh !== undefined,
      run: () => finding?.mesh !== undefined && accept(meshEntries(finding.mesh, [finding])),
    },
  ]);
  return submenu('Accept the selected finding', actions);
};
