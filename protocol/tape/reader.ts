import { InputError } from '../errors';
import {
  BASE,
  bitsOf,
  type Cause,
  DIGITS,
  fromBits,
  STEPS_PER_MS,
  TapeRecord,
  TickFlag,
  type Turn,
  type Value,
  ValueForm,
  wholeOf,
} from './format';

const signed = (whole: number): number => (whole % 2 ? -(whole + 1) / 2 : whole / 2);

export function damagedTape(why: string): InputError {
  return new InputError(`the tape is damaged: ${why}`);
}

/** Reads a tape's text. It throws an `InputError` at the first thing that makes no sense. */
export class TapeReader {
  /** Not yet checked. */
  readonly head: unknown;
  private at = 0;
  private readonly labels: string[] = [];
  private readonly eventValues: Value[] = [];
  private readonly states = new Map<string, Value[]>();
  private clockSteps = 0;
  private tickSteps = 0;
  private dateMs: number;
  private requests = 0;
  /** The list that the last reading went into. */
  private readings: number[] = [];

  constructor(private readonly text: string) {
    this.head = this.json(this.string());
    this.dateMs = Number(Object(this.head).epochMs);
  }

  *turns(): Generator<Turn> {
    let turn: Turn | undefined;
    while (this.at < this.text.length) {
      const kind = this.number();
      if (kind > TapeRecord.order) {
        this.add(kind, turn ?? this.fail());
        continue;
      }
      if (turn) yield turn;
      const cause = this.cause(kind);
      const [index, ms] = [turn ? turn.index + 1 : 0, this.clockSteps / STEPS_PER_MS];
      turn = { cause, index, ms, nows: [], dates: [], answers: [], requests: [], states: [] };
    }
    if (turn) yield turn;
  }

  private cause(kind: number): Cause {
    if (kind === TapeRecord.tick) return this.tick();
    if (kind === TapeRecord.script) return { kind: 'script', sign: this.label() };
    if (kind === TapeRecord.order) return { kind: 'order', text: this.string() };
    if (kind === TapeRecord.event)
      return { kind: 'event', type: this.label(), target: this.label(), values: this.values(this.eventValues) };
    const ticket = this.requests - 1 - this.number();
    return ticket < 0 ? this.fail() : { kind: 'arrival', ticket };
  }

  private tick(): Cause {
    const [flags, passed] = [this.number(), signed(this.number())];
    const has = (flag: number): boolean => (flags & flag) !== 0;
    this.tickSteps += passed;
    this.clockSteps = this.tickSteps;
    const seconds = (): number =>
      has(TickFlag.isUneven) ? Number(this.string()) : (passed + signed(this.number())) / (1000 * STEPS_PER_MS);
    return {
      kind: 'tick',
      hasCallbacks: has(TickFlag.hasCallbacks),
      step: has(TickFlag.hasStep)
        ? { seconds: seconds(), held: has(TickFlag.held), wasHidden: has(TickFlag.wasHidden) }
        : undefined,
    };
  }

  private add(kind: number, turn: Turn): void {
    if (kind === TapeRecord.request) {
      turn.requests.push({ ticket: this.requests++, door: this.label(), detail: this.value(0) });
    } else if (kind === TapeRecord.state) {
      const name = this.label();
      const last = this.states.get(name) ?? [];
      this.states.set(name, last);
      turn.states.push([name, this.values(last)]);
    } else if (kind === TapeRecord.answer) turn.answers.push(this.number() === 1);
    else if (kind === TapeRecord.repeat) {
      if (this.readings.length === 0) this.fail();
      this.readings[this.readings.length - 1] += this.number();
    } else if (kind === TapeRecord.date) {
      this.dateMs += signed(this.number());
      this.readings = turn.dates;
      this.readings.push(this.dateMs, 1);
    } else {
      this.clockSteps += signed(kind - TapeRecord.now);
      this.readings = turn.nows;
      this.readings.push(this.clockSteps / STEPS_PER_MS, 1);
    }
  }

  private values(last: Value[]): Value[] {
    for (let mask = this.number(), i = 0; mask > 0; mask = Math.floor(mask / 2), i++)
      if (mask % 2) last[i] = this.value(last[i]);
    return last.slice();
  }

  private value(before: Value | undefined): Value {
    const first = this.number();
    const [form, change] = [first % 4, signed(Math.floor(first / 4))];
    if (form === ValueForm.whole) return wholeOf(before) + change;
    if (form === ValueForm.single) return fromBits(bitsOf(before) + change);
    return form === ValueForm.label ? (this.json(this.label()) as Value) : Number(this.string());
  }

  private label(): string {
    const number = this.number();
    if (number === this.labels.length) this.labels.push(this.string());
    return this.labels[number] ?? this.fail();
  }

  private json(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      return this.fail();
    }
  }

  private string(): string {
    const length = this.number();
    this.at += length;
    return this.at > this.text.length ? this.fail() : this.text.slice(this.at - length, this.at);
  }

  private number(): number {
    let whole = 0;
    for (let scale = 1; scale <= Number.MAX_SAFE_INTEGER && this.at < this.text.length; scale *= BASE) {
      const digit = DIGITS.indexOf(this.text[this.at++]);
      if (digit < 0) break;
      whole += (digit % BASE) * scale;
      if (digit < BASE) return whole;
    }
    return this.fail();
  }

  private fail(): never {
    throw damagedTape(`it makes no sense at character ${Math.min(this.at, this.text.length).toLocaleString('en-US')}`);
  }
}
