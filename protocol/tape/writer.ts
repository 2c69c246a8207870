import {
  BASE,
  bitsOf,
  DIGITS,
  isWhole,
  STEPS_PER_MS,
  type Step,
  type TapeHead,
  TapeRecord,
  TickFlag,
  type Value,
  ValueForm,
  wholeOf,
} from './format';

const unsigned = (change: number): number => (change < 0 ? -2 * change - 1 : 2 * change);

/** Writes a tape as text. Times are whole steps of the clock. The text may be cut wherever `take` is called. */
export class TapeWriter {
  /** Of all that has been written. */
  length = 0;
  private text = '';
  private readonly labels = new Map<string, number>();
  private readonly eventValues: Value[] = [];
  private readonly states = new Map<string, Value[]>();
  private clockSteps = 0;
  private tickSteps = 0;
  private dateMs: number;
  private requests = 0;
  /** The kind of the last record if it was a reading, and how often that reading has been given again. */
  private reading: number | undefined;
  private repeats = 0;

  constructor(head: TapeHead) {
    this.dateMs = head.epochMs;
    this.string(JSON.stringify(head));
  }

  /** What has been written since the last call. */
  take(): string {
    this.endReadings();
    const { text } = this;
    this.text = '';
    return text;
  }

  tick(steps: number, hasCallbacks: boolean, step: Step | undefined): void {
    const given = step ? Math.round(step.seconds * 1000 * STEPS_PER_MS) : 0;
    const isUneven = step !== undefined && !(isWhole(given) && given / (1000 * STEPS_PER_MS) === step.seconds);
    this.record(TapeRecord.tick);
    this.number(
      (hasCallbacks ? TickFlag.hasCallbacks : 0) |
        (step ? TickFlag.hasStep : 0) |
        (step?.held ? TickFlag.held : 0) |
        (step?.wasHidden ? TickFlag.wasHidden : 0) |
        (isUneven ? TickFlag.isUneven : 0),
    );
    this.number(unsigned(steps - this.tickSteps));
    if (isUneven) this.string(String(step.seconds));
    else if (step) this.number(unsigned(given - (steps - this.tickSteps)));
    this.clockSteps = steps;
    this.tickSteps = steps;
  }

  /** A value that is `undefined` stays as the last event left it. */
  event(type: string, target: string, values: (Value | undefined)[]): void {
    this.record(TapeRecord.event);
    this.label(type);
    this.label(target);
    this.values(values, this.eventValues);
  }

  arrival(ticket: number): void {
    this.record(TapeRecord.arrival);
    this.number(this.requests - 1 - ticket);
  }

  script(sign: string): void {
    this.record(TapeRecord.script);
    this.label(sign);
  }

  order(text: string): void {
    this.record(TapeRecord.order);
    this.string(text);
  }

  /** Gives its ticket. */
  request(door: string, detail: Value): number {
    this.record(TapeRecord.request);
    this.label(door);
    this.value(detail, 0);
    return this.requests++;
  }

  /** Nothing is written if it has not changed. It may have up to 48 values. */
  state(name: string, values: Value[]): void {
    const last = this.states.get(name) ?? [];
    if (values.every((value, i) => Object.is(value, last[i]))) return;
    this.states.set(name, last);
    this.record(TapeRecord.state);
    this.label(name);
    this.values(values, last);
  }

  now(steps: number): void {
    if (this.reading === TapeRecord.now && steps === this.clockSteps) this.repeats++;
    else this.record(TapeRecord.now + unsigned(steps - this.clockSteps));
    this.reading = TapeRecord.now;
    this.clockSteps = steps;
  }

  date(ms: number): void {
    if (this.reading === TapeRecord.date && ms === this.dateMs) this.repeats++;
    else {
      this.record(TapeRecord.date);
      this.number(unsigned(ms - this.dateMs));
    }
    this.reading = TapeRecord.date;
    this.dateMs = ms;
  }

  answer(isYes: boolean): void {
    this.record(TapeRecord.answer);
    this.number(Number(isYes));
  }

  private record(kind: number): void {
    this.endReadings();
    this.number(kind);
  }

  private endReadings(): void {
    if (this.repeats > 0) {
      this.number(TapeRecord.repeat);
      this.number(this.repeats);
    }
    this.repeats = 0;
    this.reading = undefined;
  }

  private values(values: (Value | undefined)[], last: Value[]): void {
    const differs = (i: number): boolean => values[i] !== undefined && !Object.is(values[i], last[i]);
    let mask = 0;
    for (let i = values.length - 1; i >= 0; i--) mask = 2 * mask + Number(differs(i));
    this.number(mask);
    for (let i = 0; i < values.length; i++) {
      if (!differs(i)) continue;
      this.value(values[i] as Value, last[i]);
      last[i] = values[i] as Value;
    }
  }

  private value(value: Value, before: Value | undefined): void {
    if (isWhole(value)) this.number(4 * unsigned(value - wholeOf(before)) + ValueForm.whole);
    else if (typeof value !== 'number') {
      this.number(ValueForm.label);
      this.label(JSON.stringify(value));
    } else if (Math.fround(value) === value) {
      this.number(4 * unsigned(bitsOf(value) - bitsOf(before)) + ValueForm.single);
    } else {
      this.number(ValueForm.text);
      this.string(String(value));
    }
  }

  /** A text is spelled out once, and from then on is its number. */
  private label(text: string): void {
    const known = this.labels.get(text);
    this.number(known ?? this.labels.size);
    if (known !== undefined) return;
    this.labels.set(text, this.labels.size);
    this.string(text);
  }

  private string(text: string): void {
    this.number(text.length);
    this.text += text;
    this.length += text.length;
  }

  private number(whole: number): void {
    let rest = whole;
    for (; rest >= BASE; rest = Math.floor(rest / BASE), this.length++) this.text += DIGITS[BASE + (rest % BASE)];
    this.text += DIGITS[rest];
    this.length++;
  }
}
