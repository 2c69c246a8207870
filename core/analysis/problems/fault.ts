import type { Vec3 } from '../../../protocol/frame';
import type { Space } from '../../../protocol/space';
import { RULE_NAMES, type RuleName, type Severity } from '../catalogue';
import { type CauseOf, ONLY_NOTES } from '../causes/kinds';
import { type Writers, withSource } from '../causes/source';
import type { Observation } from '../detectors/detector';
import type { Finding } from '../finding';
import { wordsFor } from '../words/findings';
import { problemId } from './problems';

/** An observation with where the camera was, and what wrote to it. */
export interface Seen extends Omit<Observation, 'at'> {
  position?: Vec3;
  writers?: Writers;
}

type AnyCause = { kind: string };

/** Rounding must not decide which of two equal observations tells the fault. */
const ROUNDING = 1e-6;

const causeOf = ({ cause }: Seen): AnyCause | undefined =>
  (typeof cause === 'function' ? cause() : cause) as AnyCause | undefined;
const isNote = (seen: Seen): boolean => ONLY_NOTES.includes(causeOf(seen)?.kind ?? '');
export const byRule = (a: RuleName, b: RuleName): number => RULE_NAMES.indexOf(a) - RULE_NAMES.indexOf(b);

function isWorse(seen: Seen, than: Seen): boolean {
  return isNote(seen) === isNote(than) ? seen.size > than.size + ROUNDING * Math.abs(than.size) : isNote(than);
}

/** The observations of one rule that make one finding. It keeps numbers, and is put into words only when asked. */
export class Fault {
  start: number;
  end: number;
  reach: number | undefined;
  readonly key: string | undefined;
  /** The rules of the faults that this one explains, once those are settled. */
  readonly related = new Set<RuleName>();
  /** A settled fault explains it. */
  absorbed = false;
  private count = 1;
  private worst: Seen;
  private writers: Writers | undefined;
  /** For each kind of cause, its votes and its greatest observation. */
  private readonly tally = new Map<string, { votes: number; seen: Seen }>();
  private worded: { of: string; finding: Finding } | undefined;

  constructor(
    readonly id: string,
    readonly rule: RuleName,
    readonly camera: string,
    private readonly severity: Severity,
    seen: Seen,
  ) {
    ({ start: this.start, end: this.end, reach: this.reach, key: this.key, writers: this.writers } = seen);
    this.worst = seen;
    this.vote(seen);
  }

  get cause(): AnyCause | undefined {
    return causeOf(this.telling);
  }

  /** The observation that the words come from, so that the symptom fits the cause. */
  private get telling(): Seen {
    if (this.worst.votes === undefined) return this.worst;
    const ranked = [...this.tally.values()].sort((a, b) => b.votes - a.votes);
    return ranked.find(({ seen }) => causeOf(seen))?.seen ?? this.worst;
  }

  get isNote(): boolean {
    return this.severity === 'info' || ONLY_NOTES.includes(this.cause?.kind ?? '');
  }

  add(seen: Seen): void {
    this.stretch(seen, seen, 1);
    this.vote(seen);
  }

  absorb(other: Fault): void {
    this.stretch(other, { ...other.worst, writers: other.writers }, other.count);
    for (const { seen, votes } of other.tally.values()) this.vote(seen, votes);
  }

  /** `effects` are the open faults that it explains. */
  toFinding(effects: Fault[], space: Space): Finding {
    const { id, rule, camera, start, end, count, cause } = this;
    const all = new Set([...this.related, ...effects.flatMap((effect) => [effect.rule, ...effect.related])]);
    const related = [...all].filter((other) => other !== rule);
    const of = `${count} ${cause?.kind} ${related}`;
    if (this.worded?.of === of) return this.worded.finding;
    const { symptom, position, mesh, isNoteAlone } = this.telling;
    const words = wordsFor(rule, symptom, cause as CauseOf<RuleName>, { start, end, count }, space);
    const told = withSource(words.cause, words.evidence, this.writers);
    const numbers = Object.entries({ duration: end - start, ...cause, ...symptom }).filter(([, value]) =>
      Number.isFinite(value),
    );
    const finding: Finding = {
      ...{ id, rule, severity: this.isNote || (isNoteAlone && related.length === 0) ? 'info' : this.severity },
      ...{ camera, start, end, ...words },
      ...(told && { cause: told }),
      ...(related.length > 0 && { related: related.sort(byRule) }),
      ...(position && { position }),
      ...(mesh !== undefined && { mesh }),
      measured: Object.fromEntries(numbers) as Finding['measured'],
      problem: problemId(rule, cause?.kind, camera),
    };
    this.worded = { of, finding };
    return finding;
  }

  private stretch({ start, end, reach }: Pick<Seen, 'start' | 'end' | 'reach'>, seen: Seen, count: number): void {
    this.start = Math.min(this.start, start);
    this.end = Math.max(this.end, end);
    this.count += count;
    if (reach !== undefined) this.reach = Math.max(this.reach ?? reach, reach);
    const worse = isWorse(seen, this.worst);
    // A fault may be at its worst in a frame that nothing wrote to.
    const [first, second] = worse ? [seen.writers, this.writers] : [this.writers, seen.writers];
    this.writers = first || second ? { ...second, ...first } : undefined;
    if (worse) this.worst = seen;
  }

  private vote(seen: Seen, votes = seen.votes): void {
    if (votes === undefined || !seen.cause) return;
    const kind = causeOf(seen)?.kind ?? '';
    const known = this.tally.get(kind) ?? { votes: 0, seen };
    this.tally.set(kind, { votes: known.votes + votes, seen: isWorse(seen, known.seen) ? seen : known.seen });
  }
}
