import { InputError } from '../../../protocol/errors';
import { median } from '../../math/statistics';
import { amountOf, CHOICES } from '../options';
import type { Reading } from '../reading';
import type { NumberReader } from './numbers';

type TimeUnit = (typeof CHOICES.timeUnit)[number];

/** A tick is 100 ns, as in .NET and Windows. */
const PER_SECOND = { s: 1, ms: 1e3, us: 1e6, ns: 1e9, ticks: 1e7 };
/** Ticks until 1970, from the year 1 (.NET's DateTime) and from 1601 (Windows' FILETIME). */
const TICKS_UNTIL_UNIX = [621_355_968_000_000_000n, 116_444_736_000_000_000n];
/** Frames a second of screens and headsets. A tenth of one is no rate at which anyone logs. */
const DISPLAY_RATES = [30, 60, 72, 90, 120, 144];
/** Fewer rows than these could be a display's step apart by chance. */
const STEADY_ROWS = 10;
/** Each unit covers rows from 4 ms (250 a second) to this many seconds apart. */
const SPARSEST_STEP = 4;

export function isTimeUnit(unit: string | undefined): unit is TimeUnit {
  return CHOICES.timeUnit.includes(unit as TimeUnit);
}

/** What a file says about its times, short of the numbers. */
export interface TimeHint {
  /** The file states the unit, so nothing is assumed. */
  stated?: TimeUnit;
  /** The format's own unit is seconds, so only a date in another unit outweighs it. */
  usuallySeconds?: boolean;
  /** The column's name speaks of ticks, which to some are frames or milliseconds. */
  saysTicks?: boolean;
  /** The frame rate that is usual for this kind of file, and why. */
  rate?: [rate: string, reason: string];
}

/** What a file's times count. */
export interface TimeScale {
  unit: TimeUnit;
  perSecond: number;
  /** The count at the start of 1970, where they are dates from another start. */
  epoch?: bigint;
}

export function timeScale(sample: number[], hint: TimeHint, reading: Reading): TimeScale {
  const settled = hint.stated && !reading.options.timeUnit;
  const [guess, reason, doubtful] = guessUnit(sample, hint);
  const unit = hint.stated && settled ? hint.stated : reading.assume('timeUnit', guess, reason);
  if (doubtful) reading.doubt('timeUnit');
  if (unit === 'ticks') return { unit, perSecond: PER_SECOND.ticks, epoch: epochOfTicks(sample[0]) };
  if (unit !== 'frames') return { unit, perSecond: PER_SECOND[unit] };
  const [usual, why] = hint.rate ?? ['60', 'the file counts frames and does not say how fast they ran'];
  const rate = reading.assume('frameRate', usual, why);
  if (rate === 'keys') throw new InputError('the frame rate "keys" is only for glTF: give a number');
  return { unit, perSecond: amountOf(rate) };
}

/** A date in ticks has more digits than a double, so its epoch is taken from its `text`, where there is one. */
export function secondsOf(count: number, { perSecond, epoch }: TimeScale, text = ''): number {
  if (epoch === undefined) return count / perSecond;
  return (/^\d+$/.test(text) ? Number(BigInt(text) - epoch) : count - Number(epoch)) / perSecond;
}

/** 2001 to 2096 in Unix seconds. A game's own clock would need 31 years to get there. */
const isUnixSeconds = (seconds: number): boolean => seconds >= 1e9 && seconds < 4e9;

/** To within the rounding of a step to a whole millisecond at 60 a second. */
const isDisplayRate = (rate: number): boolean => DISPLAY_RATES.some((usual) => Math.abs(rate / usual - 1) < 0.025);

function epochOfTicks(ticks: number): bigint | undefined {
  return TICKS_UNTIL_UNIX.find((epoch) => isUnixSeconds((ticks - Number(epoch)) / PER_SECOND.ticks));
}

function guessUnit(sample: number[], hint: TimeHint): [TimeUnit, reason: string, doubtful?: boolean] {
  const step = usualStep(sample);
  if (epochOfTicks(sample[0])) return ['ticks', 'the times look like .NET dates, in steps of 100 ns'];
  for (const [unit, perSecond] of Object.entries(PER_SECOND)) {
    // A clock in µs or ns since start-up also passes 1e9, but its rows are then thousands of units apart.
    const plausible = isUnixSeconds(sample[0] / perSecond) && step / perSecond < 600;
    if (plausible) return [unit as TimeUnit, `${sample[0]} looks like a Unix time in this unit`];
  }
  const reason = `rows are about ${Number(step.toPrecision(3))} apart`;
  if (hint.usuallySeconds && sample.length >= STEADY_ROWS && isDisplayRate(PER_SECOND.ms / step))
    return ['ms', reason, true];
  if (hint.usuallySeconds) return ['s', 'this format counts seconds', step >= SPARSEST_STEP];
  const unit = (['s', 'ms', 'us'] as const).find((each) => step / PER_SECOND[each] < SPARSEST_STEP) ?? 'ns';
  // Rows that are slow in microseconds are brisk in ticks.
  const rateInTicks = PER_SECOND.ticks / step;
  if (unit !== 'us' || rateInTicks > 250) return [unit, reason];
  if (hint.saysTicks) return ['ticks', reason];
  return [isDisplayRate(rateInTicks) ? 'ticks' : 'us', reason, rateInTicks >= 25];
}

/** Whether a column's numbers run as a clock does: often forward, and back only where it starts again. */
export function runsForward(times: number[]): boolean {
  const steps = times.slice(1).map((time, i) => time - times[i]);
  const [forward, back] = [steps.filter((step) => step > 0), steps.filter((step) => step < 0)];
  return times.length > 0 && forward.length >= steps.length / 3 && back.length <= steps.length / 20;
}

/** The units a second of a `dt` column, if some unit makes it agree with the times. Otherwise it is only a value. */
export function stepUnit(steps: number[], times: number[], timesPerSecond: number): number | undefined {
  const ratio = median(steps) / (usualStep(times) / timesPerSecond);
  return Object.values(PER_SECOND).find((perSecond) => ratio > perSecond / 2 && ratio < perSecond * 2);
}

export function usualStep(times: number[]): number {
  return median(times.flatMap((time, i) => (time > times[i - 1] ? time - times[i - 1] : []))) ?? 0;
}

const DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)([.,:]\d+)? ?(Z|[-+]\d\d:?\d\d)?$/i;
const CLOCK = /^(?:(\d{1,6}):)?(\d\d?):(\d\d(?:[.,]\d+)?)$/;

/** Seconds from `2026-03-01T12:00:00.250Z` (UTC unless it says otherwise), `1:02:03.5` or `02:03.5`. */
export function clockSeconds(cell: string, readNumber: NumberReader): number | undefined {
  // C# programs often write HH:mm:ss:fff.
  const clock = CLOCK.exec(cell.replace(/(?<=^\d+:\d\d:\d\d):(?=\d{3,})/, '.'));
  if (clock) return Number(clock[1] ?? 0) * 3600 + Number(clock[2]) * 60 + Number(clock[3].replace(',', '.'));
  const date = DATE.exec(cell);
  if (!date) return undefined;
  const [, year, month, day, time, fraction = '', zone = 'Z'] = date;
  return (
    Date.parse(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`) / 1000 +
    (readNumber(`0${fraction.replace(':', '.')}`) ?? 0)
  );
}
