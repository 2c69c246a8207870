import type { Gap } from '../../../core/model/gap';
import type { TimeRange } from '../../../core/timeline/envelope';
import { transitionLabel } from '../../../core/timeline/page';
import type { TransitionSample } from '../../../protocol/frame';

export const count: (number: number) => string = new Intl.NumberFormat('en-US').format;

/** With a fixed number of decimals, so that a changing figure keeps its width. */
export function fixed(value: number, decimals = 2): string {
  if (!Number.isFinite(value) || Math.abs(value) >= 1e15) return String(value);
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? text.replace('-', '') : text;
}

/** A number of unknown size, with about four figures that matter. Less than `resolution` is noise. */
export function figure(value: number, resolution = 0): string {
  const size = Math.abs(value);
  if (size > resolution && size < 0.001) return value.toExponential(1);
  return fixed(value, size >= 1000 ? 1 : size >= 10 ? 2 : 3);
}

/** Times from the Unix epoch are shown from the start of the run, as ten digits say nothing. */
export function timeOrigin(startTime: number): number {
  return Math.abs(startTime) > 1e6 ? startTime : 0;
}

export function seconds(time: number, startTime = 0, decimals = 2): string {
  return `${fixed(time - timeOrigin(startTime), decimals)} s`;
}

export function gapAsShown({ why, start, end }: Gap, startTime: number): Gap {
  const [from, to] = [start, end].map((time) => (time === undefined ? time : time - timeOrigin(startTime)));
  return { why, start: from, end: to };
}

export function rangeText({ start, end }: TimeRange, startTime: number): string {
  return `${seconds(start, startTime)} to ${seconds(end, startTime)}`;
}

export function transitionText(transition: TransitionSample): string {
  const { progress } = transition;
  return `${transitionLabel(transition)}${progress === undefined ? '' : `, ${fixed(100 * progress, 0)}%`}`;
}

export function clockTime(epochMs: number): string {
  return new Date(epochMs).toLocaleTimeString('en-GB');
}

export function bytes(size: number): string {
  if (size >= 2 ** 30) return `${fixed(size / 2 ** 30, 1)} GB`;
  return size >= 2 ** 20 ? `${fixed(size / 2 ** 20, 1)} MB` : `${Math.ceil(size / 1024)} KB`;
}

/** A name that leads it, such as a file's, keeps its case. */
export function sentence(text: string): string {
  const started = text.replace(/^\p{Ll}(?=[\p{L}'’-]*,? )/u, (letter) => letter.toUpperCase());
  return /[.!?]$/.test(text) ? started : `${started}.`;
}

/** Whether a text has each word of a search, in any order and any case. */
export function matchesWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
