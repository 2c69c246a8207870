import { InputError } from '../../../protocol/errors';
import { median } from '../../math/statistics';
import { amountOf, CHOICES } from '../options';
import type { Reading } from '../reading';
import type { NumberReader } from './numbers';

type TimeUnit = (typeof CHOICES.timeUnit)[number];

const PER_SECOND = { s: 1, ms: 1e3, us: 1e6, ns: 1e9 };

export function isTimeUnit(unit: string | undefined): unit is TimeUnit {
  return CHOICES.timeUnit.includes(unit as TimeUnit);
}

/** What a file says about its times, short of the numbers. */
export interface TimeHint {
  /** The file states the unit, so nothing is assumed. */
  stated?: TimeUnit;
  /** The format's own unit is seconds, so only a Unix time in another unit outweighs it. */
  usuallySeconds?: boolean;
}

/** How many of a time column's units make a second. */
export function unitsPerSecond(sample: number[], hint: TimeHint, reading: Reading): number {
  const settled = hint.stated && !reading.options.timeUnit;
  const unit = hint.stated && settled ? hint.stated : reading.assume('timeUnit', ...guessUnit(sample, hint));
  if (unit !== 'frames') return PER_SECOND[unit];
  const rate = reading.assume('frameRate', '60', 'the file counts frames and does not say how fast they ran');
  if (rate === 'keys') throw new InputError('the frame rate "keys" is only for glTF: give a number');
  return amountOf(rate);
}

/** 2001 to 2096 in Unix seconds. A game's own clock would need 31 years to get there. */
const isUnixSeconds = (seconds: number): boolean => seconds >= 1e9 && seconds < 4e9;

function guessUnit(sample: number[], hint: TimeHint): [TimeUnit, reason: string] {
  const step = usualStep(sample);
  for (const [unit, perSecond] of Object.entries(PER_SECOND)) {
    // A clock in µs or ns since start-up also passes 1e9, but its rows are then thousands of units apart.
    const plausible = isUnixSeconds(sample[0] / perSecond) && step / perSecond < 600;
    if (plausible) return [unit as TimeUnit, `${sample[0]} looks like a Unix time in this unit`];
  }
  if (hint.usuallySeconds) return ['s', 'this format counts seconds'];
  const reason = `rows are about ${Number(step.toPrecision(3))} apart`;
  // Each unit covers rows from 4 ms (250 a second) to 4 s apart.
  if (step < 4) return ['s', reason];
  return [step < 4e3 ? 'ms' : step < 4e6 ? 'us' : 'ns', reason];
}

/** The units a second of a `dt` column, if some unit makes it agree with the times. Otherwise it is only a value. */
export function stepUnit(steps: number[], times: number[], timesPerSecond: number): number | undefined {
  const ratio = median(steps) / (usualStep(times) / timesPerSecond);
  return Object.values(PER_SECOND).find((perSecond) => ratio > perSecond / 2 && ratio < perSecond * 2);
}

function usualStep(times: number[]): number {
  return median(times.flatMap((time, i) => (time > times[i - 1] ? time - times[i - 1] : []))) ?? 0;
}

const DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)([.,]\d+)? ?(Z|[-+]\d\d:?\d\d)?$/i;
const CLOCK = /^(?:(\d{1,6}):)?(\d\d?):(\d\d(?:[.,]\d+)?)$/;

/** Seconds from `2026-03-01T12:00:00.250Z` (UTC unless it says otherwise), `1:02:03.5` or `02:03.5`. */
export function clockSeconds(cell: string, readNumber: NumberReader): number | undefined {
  const clock = CLOCK.exec(cell);
  if (clock) return Number(clock[1] ?? 0) * 3600 + Number(clock[2]) * 60 + Number(clock[3].replace(',', '.'));
  const date = DATE.exec(cell);
  if (!date) return undefined;
  const [, year, month, day, time, fraction = '', zone = 'Z'] = date;
  return Date.parse(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`) / 1000 + (readNumber(`0${fraction}`) ?? 0);
}
