/** Three significant figures or so, and never an exponent for an everyday size. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return String(value);
  if (size >= 1e9) return value.toExponential(1).replace('e+', ' × 10^');
  return String(size >= 100 ? Math.round(value) : Number(value.toPrecision(size >= 10 ? 3 : 2)));
}

/** Less than a ten-thousandth of a unit is rounding noise. */
export const amount = (value: number): string => figure(Number(value.toFixed(4)));

export const meters = (value: number): string => (value < 0.1 ? `${amount(value * 100)} cm` : `${figure(value)} m`);
export const degrees = (value: number): string => `${amount(value)}°`;
export const percent = (fraction: number): string => `${figure(fraction * 100)}%`;
export const duration = (seconds: number): string =>
  Math.abs(seconds) < 0.1 ? `${amount(seconds * 1000)} ms` : `${figure(seconds)} s`;
/** A moment of game time. */
export const moment = (time: number): string => `${time.toFixed(2)} s`;
export const quoted = (name: string): string => `\`${name}\``;
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
export const howOften = (count: number): string => (count === 1 ? 'once' : counted(count, 'time'));

/** "for 1.2 s from 3.40 s", or "at 3.40 s" for one frame. */
export function lasting(span: { start: number; end: number }): string {
  if (span.end === span.start) return `at ${moment(span.start)}`;
  return `for ${duration(span.end - span.start)} from ${moment(span.start)}`;
}
