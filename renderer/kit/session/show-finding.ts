import type { Finding } from '../../../core/analysis/finding';
import type { Timeline } from '../../../core/timeline/timeline';
import { activeCamera } from '../../../protocol/frame';
import { showPanel } from '../panels';
import { plotEvidence } from '../series/plots';
import type { Session } from './session';

/** Time shown on each side of a fault, so that it can be seen against what is normal. */
const CONTEXT_SECONDS = 1.5;

/** A jump is reported from the frame before it to the frame that has it. Anything longer shows from its start. */
export function frameOf({ start, end }: Finding, timeline: Timeline): number {
  return Math.min(timeline.nearestIndex(start) + 1, timeline.nearestIndex(end));
}

/** Puts the cursor on a finding, frames the spot and plots the evidence. */
export function showFinding(session: Session, finding: Finding, zoom = true): void {
  const { start, end, position } = finding;
  if (position) session.spotlight = { position };
  session.select({ kind: 'finding', name: finding.id });
  session.move((playhead) => {
    playhead.seek(frameOf(finding, session.timeline));
    if (zoom) playhead.show({ start: start - CONTEXT_SECONDS, end: end + CONTEXT_SECONDS });
  });
  const isActive = session.frame && activeCamera(session.frame)?.name === finding.camera;
  plotEvidence(session, isActive ? undefined : finding.camera, finding.evidence);
  showPanel('findings');
}
