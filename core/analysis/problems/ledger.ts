import type { Vec3 } from '../../../protocol/frame';
import { RULE_NAMES, type RuleName, type Severity } from '../catalogue';
import { type Writers, withSource } from '../causes/source';
import type { Finding } from '../finding';
import type { Sighting } from '../rule';
import { explains, type Span } from './precedence';
import { problemId } from './problems';

/** Past this many findings of one rule, the rest are only counted. */
export const KEPT_PER_RULE = 1000;
/** Seconds after its end by which no rule can still add to a fault or explain it. */
const SETTLED_AFTER = 10;
/** A run whose clock stands still never settles by time. */
const MOST_OPEN = 500;
const JOIN_WITHIN = 0.5;

interface Draft extends Span {
  id: string;
  key: string | undefined;
  severity: Severity;
  count: number;
  worst: Sighting;
  position: Vec3 | undefined;
  writers: Writers | undefined;
  /** Rules of the settled drafts that this one explains. */
  related: Set<RuleName>;
  /** A settled finding explains it. */
  absorbed: boolean;
}

const byRule = (a: RuleName, b: RuleName): number => RULE_NAMES.indexOf(a) - RULE_NAMES.indexOf(b);

/** Turns the rules' sightings into findings: one for each fault, however many frames and rules saw it. */
export class Ledger {
  readonly omitted: Partial<Record<RuleName, number>> = {};
  private open: Draft[] = [];
  private readonly settled: Finding[] = [];
  private readonly opened = new Map<RuleName, number>();
  private readonly kept = new Map<string, number>();

  add(
    rule: RuleName,
    camera: string,
    severity: Severity,
    position: Vec3 | undefined,
    sighting: Sighting,
    writers?: Writers,
  ): void {
    const { start, end, key, reach, joinWithin = JOIN_WITHIN } = sighting;
    const seen = { start, end, reach, severity, position, writers, count: 1, worst: sighting };
    const [draft, ...bridged] = this.open.filter(
      (each) => each.rule === rule && each.camera === camera && each.key === key && start - each.end <= joinWithin,
    );
    if (draft) {
      for (const part of [...bridged, seen]) join(draft, part);
      if (bridged.length > 0) this.open = this.open.filter((each) => !bridged.includes(each));
      return;
    }
    const number = (this.opened.get(rule) ?? 0) + 1;
    this.opened.set(rule, number);
    this.open.push({ id: `${rule}-${number}`, rule, camera, key, ...seen, related: new Set(), absorbed: false });
    if (this.open.length > MOST_OPEN) this.close(this.open.slice(0, MOST_OPEN / 2));
  }

  /** Lets go of what is long over. */
  settle(now: number): void {
    const isOver = (draft: Draft): boolean => now - draft.end > SETTLED_AFTER;
    if (this.open.some(isOver)) this.close(this.open.filter(isOver));
  }

  /** Changes nothing, so the result does not depend on how often it is asked for. */
  findings(): Finding[] {
    const open = [...this.faults()].map(([draft, effects]) => toFinding(draft, effects));
    return [...this.settled, ...open].sort((a, b) => a.start - b.start || byRule(a.rule, b.rule));
  }

  /** Each open draft that nothing explains, with those that it explains, directly or not. */
  private faults(): Map<Draft, Draft[]> {
    const causeOf = (effect: Draft): Draft | undefined =>
      this.open.find((cause) => (cause.severity !== 'info' || effect.severity === 'info') && explains(cause, effect));
    const faults = new Map<Draft, Draft[]>();
    for (const draft of this.open) {
      let root = draft;
      for (let cause = causeOf(root); cause && !root.absorbed; cause = causeOf(root)) root = cause;
      if (root.absorbed) continue;
      const effects = faults.get(root) ?? [];
      if (root !== draft) effects.push(draft);
      faults.set(root, effects);
    }
    return faults;
  }

  private close(drafts: Draft[]): void {
    for (const [root, effects] of this.faults()) {
      const rootCloses = drafts.includes(root);
      if (rootCloses) this.keep(toFinding(root, effects));
      for (const effect of effects) {
        if (rootCloses) effect.absorbed = true;
        else if (drafts.includes(effect)) for (const rule of [effect.rule, ...effect.related]) root.related.add(rule);
      }
    }
    this.open = this.open.filter((draft) => !drafts.includes(draft));
  }

  private keep(finding: Finding): void {
    const { rule, severity } = finding;
    // Notes are counted apart, so that they never crowd out a warning.
    const shelf = severity === 'info' ? `${rule} notes` : rule;
    const count = this.kept.get(shelf) ?? 0;
    this.kept.set(shelf, count + 1);
    if (count < KEPT_PER_RULE) this.settled.push(finding);
    else if (severity !== 'info') this.omitted[rule] = (this.omitted[rule] ?? 0) + 1;
  }
}

function join(
  draft: Draft,
  part: Pick<Draft, 'start' | 'end' | 'reach' | 'severity' | 'position' | 'writers' | 'count' | 'worst'>,
): void {
  draft.start = Math.min(draft.start, part.start);
  draft.end = Math.max(draft.end, part.end);
  draft.count += part.count;
  if (part.reach !== undefined) draft.reach = Math.max(draft.reach ?? part.reach, part.reach);
  const [wasNote, isNote] = [draft.severity === 'info', part.severity === 'info'];
  // Rounding must not decide which of two equal sightings explains the fault.
  const isWorse = wasNote === isNote ? part.worst.size > draft.worst.size + 1e-6 * Math.abs(draft.worst.size) : wasNote;
  // A fault may be at its worst in a frame that nothing wrote to.
  const [first, second] = isWorse ? [part.writers, draft.writers] : [draft.writers, part.writers];
  draft.writers = first || second ? { ...second, ...first } : undefined;
  if (isWorse) Object.assign(draft, { worst: part.worst, position: part.position, severity: part.severity });
}

function toFinding(draft: Draft, effects: Draft[]): Finding {
  const { id, rule, camera, start, end, position, worst } = draft;
  const related = new Set([...draft.related, ...effects.flatMap((effect) => [effect.rule, ...effect.related])]);
  const { message, cause: explained, fix, evidence } = worst.explain(draft);
  const cause = withSource(explained, evidence, draft.writers);
  const mesh = /^(clipping|occluded)$/.test(rule) ? `${cause?.text} ${message}`.match(/`([^`]*)`/)?.[1] : undefined;
  const severity = worst.isNoteAlone && related.size === 0 ? 'info' : draft.severity;
  return {
    ...{ id, rule, severity, camera, start, end, message },
    ...(cause && { cause }),
    ...(fix && { fix }),
    ...(related.size > 0 && { related: [...related].sort(byRule) }),
    ...(position && { position }),
    evidence,
    measured: {},
    problem: problemId(rule, cause?.kind, camera),
    ...(mesh && { mesh }),
  };
}
