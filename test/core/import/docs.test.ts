import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog } from '../../../core/import/log';
import { importOptionsSchema } from '../../../core/import/options';
import { TABLES } from '../../../protocol/tables';
import { drain, textFile } from '../../support/sources';

const page = (name: string) =>
  readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8').replace(/ +/g, ' ');
const log = page('camera-log');
const WIRE = { exact: 'f64', measure: 'f64', single: 'f32', flag: 'flag', text: 'text' };

test.each(TABLES)(
  'the specification has the fields of $list, in order and with their types',
  ({ list, kind, fields }) => {
    const section =
      log.split(/^#+ /m).find((text) => text.startsWith(list === 'frame' ? 'frame\n' : `${list} (${kind})`)) ?? '';
    const documented = [...section.matchAll(/(\S*`\S+)\s\(((?:\d )?(?:f32|f64|flag|text))\)/g)];
    expect(documented.map(([, name, type]) => `${name} ${type}`)).toEqual(
      fields.map(
        ({ name, required, width, type }) =>
          `${required ? `**\`${name}\`**` : `\`${name}\``} ${width > 1 ? `${width} ` : ''}${WIRE[type]}`,
      ),
    );
  },
);

test("the specification's example is a log", async () => {
  const { frames, warnings } = await drain(readLog(textFile('example.jsonl', log.split(/```(?:jsonl)?/)[1])));
  expect([frames.length, warnings]).toEqual([2, []]);
});

test('the example of a navigation aid is a log', async () => {
  const { frames, messages, warnings } = await drain(
    readLog(textFile('aid.jsonl', page('navigation-aids').split(/```jsonl|```\n$/)[1])),
  );
  expect([messages.filter(({ type }) => type === 'aid').length, frames[0].aids.length, warnings]).toEqual([1, 1, []]);
});

test.each(Object.keys(importOptionsSchema.shape))('the option %s is documented', (option) => {
  expect(page('tables') + page('gltf')).toContain(`\`--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}\``);
});
