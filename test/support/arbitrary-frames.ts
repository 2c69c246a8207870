import fc from 'fast-check';
import type { Frame } from '../../protocol/frame';
import { type Field, FRAME_TABLE, TABLES, type Table, VALUE_TABLE } from '../../protocol/tables';

/** Frames with any field of any table, in numbers that their fields keep exactly. */

const name = fc.oneof(
  fc.constantFrom('a', 'b', '', '__proto__', '\ufeffc'),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);

function fieldOf({ type, width }: Field): fc.Arbitrary<unknown> {
  if (type === 'text') return name;
  if (type === 'flag') return fc.boolean();
  const number = type === 'exact' ? fc.double() : fc.float();
  return width === 1 ? number : fc.array(number, { minLength: width, maxLength: width });
}

function rowOf({ fields }: Table) {
  const requiredKeys = fields.filter(({ required }) => required).map((field) => field.name);
  return fc.record(Object.fromEntries(fields.map((field) => [field.name, fieldOf(field)])), {
    requiredKeys,
    noNullPrototype: true,
  });
}

const value = fc.oneof(fc.float(), fc.boolean(), name, fc.array(fc.double(), { maxLength: 9 }));
const some = { minLength: 1, maxLength: 3 };
const lists = TABLES.filter((table) => table !== FRAME_TABLE).map((table) => [
  table.list,
  table === VALUE_TABLE ? fc.array(fc.tuple(name, value), some).map(Object.fromEntries) : fc.array(rowOf(table), some),
]);
const time = fc.double({ noNaN: true, noDefaultInfinity: true });

export const anyFrame = fc
  .tuple(rowOf(FRAME_TABLE), fc.record(Object.fromEntries(lists), { requiredKeys: [] }), time)
  .map(([row, rows, time]) => ({ type: 'frame', ...row, ...rows, time }) as Frame);

/** A copy of some bytes with a few of them changed, and perhaps cut short. */
export function damaged(bytes: Uint8Array) {
  const place = fc.noBias(fc.nat(bytes.length - 1));
  return fc
    .tuple(fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 3 }), fc.option(place, { freq: 2 }))
    .map(([changes, cut]) => {
      const copy = Uint8Array.from(bytes);
      for (const [at, byte] of changes) copy[at] = byte;
      return copy.subarray(0, cut ?? copy.length);
    });
}
