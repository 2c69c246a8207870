import type { World } from '../../model/world';
import type { RuleName, Severity } from '../catalogue';
import type { Acceptance } from '../config';
import type { Finding } from '../finding';
import { withAcceptance } from './accept';
import { byRule, Fault, type Seen } from './fault';
import { explains } from './precedence';

/** Past this many findings of one rule, the rest are only counted. */
export const KEPT_PER_RULE = 1000;
/** Seconds after its end by which no rule can still add to a fault or explain it. */
const SETTLED_AFTER = 10;
/** A run whose clock stands still never settles by time. */
const MOST_OPEN = 500;
/** Seconds within which observations are one fault, unless their detector says otherwise. */
const JOIN_WITHIN = 0.5;

/** Turns observations into findings: one for each fault, however many frames and rules saw it. */
export class Ledger {
  readonly omitted: Partial<Record<RuleName, number>> = {};
  private open: Fault[] = [];
  private readonly settled: Fault[] = [];
  private readonly opened = new Map<RuleName, number>();
  private readonly kept = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly accept: Acceptance[] | undefined,
  ) {}

  add(rule: RuleName, camera: string, severity: Severity, seen: Seen): void {
    const { start, key, joinWithin = JOIN_WITHIN } = seen;
    const [fault, ...bridged] = this.open.filter(
      (each) => each.rule === rule && each.camera === camera && each.key === key && start - each.end <= joinWithin,
    );
    if (fault) {
      for (const other of bridged) fault.absorb(other);
      fault.add(seen);
      if (bridged.length > 0) this.open = this.open.filter((each) => !bridged.includes(each));
      return;
    }
    const number = (this.opened.get(rule) ?? 0) + 1;
    this.opened.set(rule, number);
    this.open.push(new Fault(`${rule}-${number}`, rule, camera, severity, seen));
    if (this.open.length > MOST_OPEN) this.close(this.open.slice(0, MOST_OPEN / 2));
  }

  /** Lets go of what is long over. */
  settle(now: number): void {
    const isOver = (fault: Fault): boolean => now - fault.end > SETTLED_AFTER;
    if (this.open.some(isOver)) this.close(this.open.filter(isOver));
  }

  /** Changes nothing, so the result does not depend on how often it is asked for. */
  findings(): Finding[] {
    const settled = this.settled.map((fault) => this.findingOf(fault));
    const open = [...this.roots()].map(([fault, effects]) => this.findingOf(fault, effects));
    return [...settled, ...open].sort((a, b) => a.start - b.start || byRule(a.rule, b.rule));
  }

  private findingOf(fault: Fault, effects: Fault[] = []): Finding {
    const { space } = this.world;
    return withAcceptance(fault.toFinding(effects, space.space), this.accept, space);
  }

  /** Each open fault that nothing explains, with those that it explains, directly or not. */
  private roots(): Map<Fault, Fault[]> {
    const causeOf = (effect: Fault): Fault | undefined => this.open.find((cause) => explains(cause, effect));
    const roots = new Map<Fault, Fault[]>();
    for (const fault of this.open) {
      let root = fault;
      for (let cause = causeOf(root); cause && !root.absorbed; cause = causeOf(root)) root = cause;
      if (root.absorbed) continue;
      const effects = roots.get(root) ?? [];
      if (root !== fault) effects.push(fault);
      roots.set(root, effects);
    }
    return roots;
  }

  private close(faults: Fault[]): void {
    for (const [root, effects] of this.roots()) {
      const rootCloses = faults.includes(root);
      for (const effect of effects) {
        effect.absorbed ||= rootCloses;
        if (rootCloses || faults.includes(effect))
          for (const rule of [effect.rule, ...effect.related]) root.related.add(rule);
      }
      if (rootCloses) this.keep(root);
    }
    this.open = this.open.filter((fault) => !faults.includes(fault));
  }

  private keep(fault: Fault): void {
    const { rule, severity } = this.findingOf(fault);
    // Notes are counted apart, so that they never crowd out a warning.
    const shelf = severity === 'info' ? `${rule} notes` : rule;
    const count = this.kept.get(shelf) ?? 0;
    this.kept.set(shelf, count + 1);
    if (count < KEPT_PER_RULE) this.settled.push(fault);
    else if (severity !== 'info') this.omitted[rule] = (this.omitted[rule] ?? 0) + 1;
  }
}
