import type { Bar, MarkerLane } from '../../kit/charts/lane';
import type { Session } from '../../kit/session/session';
import { showFinding } from '../../kit/session/show-finding';
import { token } from '../../kit/ui/colors';

export function findingLanes(session: Session): MarkerLane[] {
  const bars = (session.analysis?.findings ?? []).map(
    (finding): Bar => ({
      label: finding.rule,
      start: finding.start,
      end: finding.end,
      color: token(finding.severity),
      quiet: finding.severity === 'info',
      onClick: () => showFinding(session, finding, false),
    }),
  );
  return [{ title: 'Findings', bars }];
}
