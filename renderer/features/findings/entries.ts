import { RULES, type RuleName } from '../../../core/analysis/catalogue';
import type { Acceptance } from '../../../core/analysis/config';
import type { Finding } from '../../../core/analysis/finding';
import { kindOf, NO_CAUSE } from '../../../core/analysis/problems/accept';
import { quoted } from '../../../core/analysis/words/units';
import type { Vec3 } from '../../../protocol/frame';

/** The entries of the config's `accept`: what each button writes, and how they read. */

/** The rules that hold a mesh against the camera. */
const MESH_RULES: RuleName[] = ['clipping', 'occluded', 'out-of-world'];
/** A place is written to a hundredth of the game's unit, which is far inside the reach of `near`. */
const PLACE_DECIMALS = 2;

/** What an entry matches, whatever the order of its keys and whatever its reason. */
export function scopeOf({ rule, cause, mesh, camera, near, within }: Partial<Acceptance>): string {
  return JSON.stringify([rule, cause, mesh, camera, near, within]);
}

function entryFor({ rule, cause, camera, problem }: Finding): Acceptance {
  // The id of a problem that spans cameras names none.
  return { rule, cause: kindOf(cause?.kind), ...(problem.endsWith(`/${camera}`) && { camera }) };
}

/** "This is intended", for the findings of one problem. */
export function problemEntries(findings: Finding[]): Acceptance[] {
  const entries = findings.map(entryFor);
  return [...new Map(entries.map((entry) => [scopeOf(entry), entry])).values()];
}

/** "Only here". A finding with no position has no such entry. */
export function placeEntries(finding: Finding): Acceptance[] {
  const near = finding.position?.map((part) => Number(part.toFixed(PLACE_DECIMALS))) as Vec3 | undefined;
  return near ? [{ ...entryFor(finding), near }] : [];
}

/** "Ignore this mesh", also for the rules of the findings that it was pressed on, such as a boom that snaps at it. */
export function meshEntries(mesh: string, findings: Finding[] = []): Acceptance[] {
  const own = findings.filter((finding) => finding.mesh === mesh).map(({ rule }) => rule);
  return [...new Set([...MESH_RULES, ...own])].map((rule) => ({ rule, mesh }));
}

/** Entries that follow each other and differ only in their rule are one decision, if they name a mesh or a cause. */
export function decisionsOf(entries: Acceptance[]): Acceptance[][] {
  const decisions: Acceptance[][] = [];
  const rest = (entry: Acceptance): string => scopeOf({ ...entry, rule: undefined }) + entry.why;
  for (const entry of entries) {
    const last = decisions.at(-1);
    const isNamed = entry.mesh !== undefined || (entry.cause ?? NO_CAUSE) !== NO_CAUSE;
    if (last && isNamed && rest(last[0]) === rest(entry)) last.push(entry);
    else decisions.push([entry]);
  }
  return decisions;
}

/** "Pop, caused by `collision`, on the camera `main`" */
export function decisionText(decision: Acceptance[]): string {
  const [{ cause, mesh, camera, near, within }] = decision;
  const titles = decision.map(({ rule }, i) =>
    i === 0 ? RULES[rule].title : RULES[rule].title.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()),
  );
  const limits = [
    cause !== undefined && (cause === NO_CAUSE ? 'with no known cause' : `caused by ${quoted(cause)}`),
    mesh !== undefined && `at the mesh ${quoted(mesh)}`,
    camera !== undefined && (camera ? `on the camera ${quoted(camera)}` : 'in frames with no camera'),
    near && `${within === undefined ? 'near' : `within ${within} m of`} (${near.join(', ')})`,
  ].filter(Boolean);
  return [new Intl.ListFormat('en-GB').format(titles), ...(limits.length > 0 ? limits : ['of any kind'])].join(', ');
}
