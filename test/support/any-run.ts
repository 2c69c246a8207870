import fc from 'fast-check';
import type { Frame } from '../../protocol/frame';
import { TABLES, VALUE_TABLE } from '../../protocol/tables';

export const anyNumber = fc.double();
export const anyText = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 5 }),
  fc.constantFrom('__proto__', '=1', 'null'),
);

/** Any frame, with every field of every table. */
const anyFrame = (() => {
  const rowOf = ({ fields }: (typeof TABLES)[number]) => {
    const model = fields.map(({ name, type, width }) => {
      const part = type === 'text' ? anyText : type === 'flag' ? fc.boolean() : anyNumber;
      return [name, width === 1 ? part : fc.array<unknown>(part, { minLength: width, maxLength: width })];
    });
    return fc.record(Object.fromEntries(model), { requiredKeys: fields.filter((f) => f.required).map((f) => f.name) });
  };
  const value = fc.oneof(anyNumber, fc.boolean(), anyText, fc.array(anyNumber, { minLength: 1, maxLength: 6 }));
  const lists = TABLES.slice(1).map((table) => [
    table.list,
    table === VALUE_TABLE ? fc.dictionary(anyText, value, { maxKeys: 3 }) : fc.array(rowOf(table), { maxLength: 2 }),
  ]);
  return fc.tuple(rowOf(TABLES[0]), fc.record(Object.fromEntries(lists))).map(([own, rest]) => ({ ...own, ...rest }));
})();
export const anyRun = fc
  .tuple(fc.constantFrom(0, -5, 1.7e9), fc.array(anyFrame, { minLength: 1, maxLength: 4 }))
  .map(([start, frames]) =>
    frames.map((frame, i) => ({ ...frame, type: 'frame', time: start + (i >> 1) / 3 }) as Frame),
  );
