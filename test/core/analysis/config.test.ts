import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../../core/analysis/catalogue';
import { limitsOf, parseConfig } from '../../../core/analysis/config';
import { WORDS } from '../../../core/analysis/words/findings';
import { InputError } from '../../../protocol/errors';

const doc = (name) => readFileSync(new URL(`../../../docs/${name}`, import.meta.url), 'utf8').replace(/ +/g, ' ');

test("the manual's config is read, with defaults for what it leaves out", () => {
  const config = parseConfig(/```json\n([^`]*)```/.exec(doc('check.md'))[1]);
  expect(config.rules.roll).toEqual({ severity: 'off' });
  expect(limitsOf(config, 'pop')).toEqual({ distance: 0.5, angle: 4, aimingAngle: 50, easeRate: 25 });
  expect(parseConfig('{}')).toEqual({});
});

test.each([
  ['{"rule":{}}', 'unknown key "rule"; did you mean "rules"?'],
  ['{"rules":{"jiter":"off"}}', 'rules: unknown key "jiter"; did you mean "jitter"?'],
  [
    '{"rules":{"pop":{"thresholds":{"distanse":1}}}}',
    'rules.pop.thresholds: unknown key "distanse"; did you mean "distance"?',
  ],
  ['{"rules":{"pop":{"distance":1}}}', 'rules.pop: unknown key "distance"; did you mean "thresholds.distance"?'],
  ['{"rules":{"pop":"warn"}}', 'did you mean "warning"?'],
  ['{"colour":1}', 'expected one of version, rules, zoneBudgets'],
  ['{"rules":{"__proto__":{}}}', 'unknown key "__proto__"'],
  ['{"rules":{"pop":{"budget":-1}}}', 'rules.pop.budget: Too small'],
  ['{"zoneBudgets":{"camera":"1"}}', 'zoneBudgets.camera: expected number'],
  ['{"version":2}', 'reads version 1'],
  ['{', 'not valid JSON'],
])('%s is refused with its cause', (text, message) => {
  expect(() => parseConfig(text, 'my.json')).toThrow(InputError);
  expect(() => parseConfig(text, 'my.json')).toThrow(/^my\.json: /);
  expect(() => parseConfig(text, 'my.json')).toThrow(message);
});

test.each(Object.entries(RULES))('the reference describes %s as it is', (name, { thresholds }) => {
  const section = doc('rules.md')
    .split(/\n##+ /)
    .find((part) => part.startsWith(`\`${name}\``));
  expect(section.replaceAll('\n', ' ')).toContain('It cannot see');
  for (const kind of Object.keys(WORDS[name].causes)) expect(section).toContain(`\`${kind}\``);
  const listed = Object.entries(thresholds).map(([key, each]) =>
    `\`${key}\` ${each.default} ${each.unit}`.replace(/ ([°%×])/, '$1'),
  );
  expect(/- Thresholds: (.*)/.exec(section)?.[1] ?? '').toBe(listed.join(', '));
});
