import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TapeParts } from '../../../core/tape/tape';
import { addressOf, rulingOn } from '../../../main/replay/rules';
import { LIMITS } from '../../../protocol/limits';
import { parseMessage } from '../../../protocol/parse';
import { TapeReader } from '../../../protocol/tape/reader';

const golden = JSON.parse(readFileSync(new URL('../../golden/version-1-tape.json', import.meta.url), 'utf8'));
const { text } = golden;

function tapeOf(...parts: object[]) {
  const tape = new TapeParts();
  for (const part of parts) tape.take(parseMessage(JSON.stringify({ type: 'tape', ...part })));
  return tape.finish();
}

const start = (length: number) => ({ version: 1, at: 0, text: text.slice(0, length) });

test('a tape of version 1 reads as it did', () => {
  expect(JSON.parse(JSON.stringify([...new TapeReader(tapeOf(start(text.length)).text).turns()]))).toEqual(
    golden.turns,
  );
});

test('parts may overlap, as after a gap in a connection', () => {
  expect(
    tapeOf(start(50), { at: 50, text: text.slice(50, 80) }, start(70), start(90), { at: 90, text: text.slice(90) })
      .text,
  ).toBe(text);
});

test.each([
  ['it has no tape', []],
  ['its start is missing', [{ at: 9, text }]],
  ['a part of it is missing', [start(50), { at: 60, text: text.slice(60) }]],
  ['makes no sense at character', [{ ...start(0), text: `${text}?` }]],
  ['does not describe a page', [{ ...start(0), text: 'C{}' }]],
  ['version 2, and this Camscope plays version 1', [{ version: 2, at: 'anywhere', text: ['new'] }]],
  ['over the limit of 8 MiB', [{ ...start(0), text: 'A'.repeat(LIMITS.tapeLength + 1) }]],
])('a tape is refused with: %s', (words, parts) => {
  expect(() => tapeOf(...parts)).toThrow(words);
});

test('a replay goes by itself only to this machine', () => {
  const at = (url: string, given?: string) => addressOf({ head: { url } }, given).href;
  expect(at('http://localhost:5173/a?b')).toBe('http://localhost:5173/a?b');
  for (const url of [
    'https://game.example/',
    'http://localhost.example/',
    'file:///game/index.html',
    'javascript:1',
    '',
  ])
    expect(() => at(url)).toThrow('only to an address on this machine');
  expect(at('', 'https://game.example/')).toBe('https://game.example/');
  expect(at('http://localhost:5173/?level=2', 'http://localhost:4173/')).toBe('http://localhost:4173/?level=2');
  expect(at('http://localhost:5173/?level=2', 'http://localhost:4173/?level=3')).toBe('http://localhost:4173/?level=3');
  expect(() => at('', 'localhost:5173')).toThrow('is not the address of a page');
});

test('a page may only read, from its own origin and those that it loaded from', () => {
  const rule = (url: string, asked = {}) =>
    rulingOn({ method: 'GET', leaves: false, url, ...asked }, new URL('http://localhost:1/'), {
      origins: ['https://cdn.example'],
    });
  expect(
    ['http://localhost:1/a', 'https://cdn.example/b', 'http://127.0.0.1:7420/auto.js'].map((url) => rule(url)),
  ).toEqual(['allow', 'allow', 'tag']);
  expect([
    rule('http://localhost:2/a?secret'),
    rule('http://localhost:1/a', { method: 'PUT' }),
    rule('http://localhost:1/', { leaves: true }),
  ]).toEqual([
    { did: 'tried to load http://localhost:2/a' },
    { did: 'tried to PUT to http://localhost:1/a' },
    { did: 'tried to go to http://localhost:1/' },
  ]);
});
