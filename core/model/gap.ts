import type { IncompleteMessage } from '../../protocol/messages';

/** A part of a run that is missing. */
export type Gap = Pick<IncompleteMessage, 'why' | 'start' | 'end'>;

/** "the recording was cut off, after 12.50 s" */
export function gapText({ why, start, end }: Gap): string {
  const [from, to] = [start, end].map((time) => time?.toFixed(2));
  if (from === undefined) return to === undefined ? why : `${why}, before ${to} s`;
  return to === undefined ? `${why}, after ${from} s` : `${why}, between ${from} and ${to} s`;
}

/** One sentence on a run that has some. */
export function gapsSentence(gaps: Gap[], run = 'The run'): string {
  return `${run} is incomplete: ${gapText(gaps[0])}${gaps.length > 1 ? `, and ${gaps.length - 1} more` : ''}.`;
}
