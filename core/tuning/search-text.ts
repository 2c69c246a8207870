import { counted, moment } from '../analysis/words/units';
import type { Outcome } from './outcome';
import type { Found, Offer } from './search';
import { inline, type TunedValues } from './values';

/** A search in words, for the app and the terminal alike. */

export const OFFER_TITLES: Record<Offer['why'], string> = {
  smallest: 'Smallest change',
  'least-lag': 'Least lag',
  'least-jerk': 'Least jerk',
  margin: 'More margin',
  'wide-margin': 'Much more margin',
  nearest: 'Nearest to a cure',
};

const rulesOf = (problems: Outcome['added']): string =>
  [...new Set(problems.map(({ rule }) => `\`${rule}\``))].join(', ');

export function valuesText(values: TunedValues): string {
  return Object.entries(values)
    .map(([path, value]) => `${path} = ${inline(value)}`)
    .join(', ');
}

export function outcomeText({ isOtherPlay, strayedAt = 0, cleared, left, moments, added }: Outcome): string {
  if (isOtherPlay) return `other play from ${moment(strayedAt)}`;
  const parts = [
    cleared.length > 0 && `clears ${rulesOf(cleared)}`,
    left.length > 0 && `leaves ${counted(moments, 'moment')} of ${rulesOf(left)}`,
    added.length > 0 && `adds ${rulesOf(added)}`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function foundHeadline({ sought, offers: [best], replays, wasStopped }: Found): string {
  const [it, tried] = [sought.length > 1 ? 'them' : 'it', counted(replays, 'replay')];
  const after = wasStopped ? `It was stopped after ${tried}.` : `That took ${tried}.`;
  if (sought.length === 0) return "A replay on today's code, with nothing changed, has no such problem to clear.";
  if (!best) return `None of the values that were tried helps. ${after}`;
  if (best.cleared.length === 0)
    return `None of the values that were tried clears ${it}, but some leave less of ${it}. ${after}`;
  const what = best.left.length === 0 ? it : `${best.cleared.length} of ${sought.length} problems`;
  return `These values clear ${what}, and add no other problem. ${after}`;
}

/** What a person should know before they trust the result, or try again. */
export function foundNotes({ offers, strayed, traded: [trade], unchanged }: Found): string[] {
  const [best] = offers;
  const isCured = Number(best?.cleared.length) > 0;
  const partial = offers.filter(({ isWhole }) => !isWhole);
  const which = partial.length === offers.length ? 'These were' : 'All but the first were';
  const notes = [
    strayed > 0 && `In ${counted(strayed, 'replay')} the player went somewhere else, which is no cure.`,
    !isCured && trade && `${valuesText(trade.values)} ${outcomeText(trade)}.`,
    partial.length > 0 && `${which} played only to ${moment(unchanged?.end ?? 0)}, just past the last fault.`,
    best?.driftedAt !== undefined &&
      `With the first, the player drifts off from ${moment(best.driftedAt)} but makes the same moves, which is all that this fault depends on. Faults of the level are not judged after that.`,
    best?.strayedAt !== undefined &&
      `With the first, what follows ${moment(best.strayedAt)} is other play, and proves nothing.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}
