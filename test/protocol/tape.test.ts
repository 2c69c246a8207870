import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TurnRandom } from '../../agent/tape/random';
import { InputError } from '../../protocol/errors';
import { STEPS_PER_MS } from '../../protocol/tape/format';
import { TapeReader } from '../../protocol/tape/reader';
import { TapeWriter } from '../../protocol/tape/writer';

const HEAD = { url: 'http://localhost/', epochMs: 1_700_000_000_000 };
const steps = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer({ min: -1000, max: 2 ** 40 }));
const value = fc.oneof(
  fc.integer(),
  fc.float(),
  fc.double(),
  fc.string({ unit: 'binary' }),
  fc.boolean(),
  fc.constant(null),
);
const values = fc.array(value, { minLength: 40, maxLength: 40 });
const step = fc.record({
  seconds: fc.oneof(
    fc.double({ min: 0, max: 9, noNaN: true }),
    steps.map((n) => n / 200_000),
  ),
  held: fc.boolean(),
  wasHidden: fc.boolean(),
});
const turn = fc.record({
  cause: fc.oneof(
    fc.record({ kind: fc.constant('tick'), hasCallbacks: fc.boolean(), step: fc.option(step, { nil: undefined }) }),
    fc.record({ kind: fc.constant('event'), type: fc.string(), target: fc.string(), values }),
    fc.record({ kind: fc.constant('script'), sign: fc.string() }),
    fc.record({ kind: fc.constant('order'), text: fc.string({ unit: 'binary' }) }),
  ),
  at: steps,
  nows: fc.array(steps),
  dates: fc.array(steps),
  answers: fc.array(fc.boolean(), { maxLength: 3 }),
  requests: fc.array(fc.record({ door: fc.string(), detail: value }), { maxLength: 3 }),
  isCut: fc.boolean(),
});

function write(turns) {
  const writer = new TapeWriter(HEAD);
  let text = '';
  for (const { cause, at, nows, dates, answers, requests, isCut } of turns) {
    if (cause.kind === 'tick') writer.tick(at, cause.hasCallbacks, cause.step);
    else if (cause.kind === 'event') writer.event(cause.type, cause.target, cause.values);
    else writer[cause.kind](cause.sign ?? cause.text);
    for (const now of nows) {
      writer.now(now);
      if (isCut) text += writer.take();
    }
    for (const date of dates) writer.date(date);
    for (const answer of answers) writer.answer(answer);
    for (const { door, detail } of requests) writer.request(door, detail);
  }
  text += writer.take();
  expect(text).toHaveLength(writer.length);
  return text;
}

const spread = (list) => list.flatMap((reading, i) => (i % 2 ? [] : Array(list[i + 1]).fill(reading)));

test('any turns come back exactly, wherever the text was cut', () => {
  fc.assert(
    fc.property(fc.array(turn), (turns) => {
      const read = [...new TapeReader(write(turns)).turns()];
      expect(
        read.map(({ cause, nows, dates, answers, requests }) => [
          cause,
          spread(nows),
          spread(dates),
          answers,
          requests,
        ]),
      ).toMatchObject(
        turns.map(({ cause, nows, dates, answers, requests }) => [
          cause,
          nows.map((now) => now / STEPS_PER_MS),
          dates,
          answers,
          requests,
        ]),
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a damaged tape is refused as bad input, or can be read to its end', () => {
  let refused = 0;
  fc.assert(
    fc.property(fc.array(turn, { minLength: 1 }), fc.nat(), fc.string({ minLength: 1 }), (turns, place, junk) => {
      const text = write(turns);
      const at = place % text.length;
      try {
        Array.from(new TapeReader(text.slice(0, at) + junk + text.slice(at + 1)).turns());
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        refused++;
      }
    }),
    { seed: 2, numRuns: 200 },
  );
  expect(refused).toBeGreaterThan(100);
});

test('a loop that waits for the clock costs a few characters for each change of it', () => {
  const writer = new TapeWriter(HEAD);
  const before = writer.length;
  for (let i = 0; i < 100_000; i++) writer.now(20 * Math.floor(i / 10_000));
  writer.take();
  expect(writer.length - before).toBeLessThan(70);
});

test("random numbers are even, do not repeat, and in one turn owe nothing to another's", () => {
  const dice = new TurnRandom(7);
  const draw = (place: number, count: number) => {
    dice.begin(place);
    return Array.from({ length: count }, () => dice.next());
  };
  const numbers = Array.from({ length: 2000 }, (_, place) => draw(place, 50)).flat();
  const tenths = Array.from({ length: 10 }, (_, tenth) => numbers.filter((n) => Math.floor(n * 10) === tenth).length);
  expect(new Set(numbers).size).toBe(100_000);
  expect(tenths).toEqual(Array(10).fill(expect.toSatisfy((count) => Math.abs(count - 10_000) < 400)));
  expect(draw(3, 2)).toEqual(numbers.slice(150, 152));
});
