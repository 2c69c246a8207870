import { distance } from '../../math/vector';
import type { SpaceConverter } from '../../space';
import type { Acceptance } from '../config';
import type { Finding } from '../finding';

/** How an entry names the findings that have no cause. */
export const NO_CAUSE = 'none';
/** Metres. About half a follow boom, so that one spot matches from any bearing and the next room does not. */
const NEAR = 3;

/** A traced write is no cause of its own, since only replays have one. */
export const kindOf = (kind: string | undefined): string => (kind === undefined || kind === 'write' ? NO_CAUSE : kind);

export function matches(entry: Acceptance, finding: Finding, space: SpaceConverter): boolean {
  const { rule, cause, mesh, camera, near, within = NEAR } = entry;
  return (
    rule === finding.rule &&
    (cause === undefined || cause === kindOf(finding.cause?.kind) || cause === finding.cause?.kind) &&
    (mesh === undefined || mesh === finding.mesh) &&
    (camera === undefined || camera === finding.camera) &&
    (!near || (finding.position !== undefined && space.meters(distance(near, finding.position)) <= within))
  );
}

export function withAcceptance(finding: Finding, entries: Acceptance[] | undefined, space: SpaceConverter): Finding {
  const matching = entries?.filter((entry) => matches(entry, finding, space)) ?? [];
  if (matching.length === 0) return finding;
  const why = matching.find((entry) => entry.why)?.why;
  return { ...finding, severity: 'info', accepted: true, ...(why && { why }) };
}
