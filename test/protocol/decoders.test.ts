import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchToBlock, decodeBatch } from '../../core/block/batch';
import { BlockBuilder } from '../../core/block/builder';
import { decodeBlock, encodeBlock } from '../../core/block/codec';
import { InputError } from '../../protocol/errors';
import { packFlight, unpackFlight } from '../../protocol/flight';
import { toJson } from '../../protocol/json';
import { parseMessage } from '../../protocol/parse';
import { anyFrame, damaged } from '../support/arbitrary-frames';
import { EVERY_CALL, everyCall } from '../support/every-call';
import { absentHub, testGame } from '../support/hub';

function unlessRefused<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

test('a damaged batch is refused as bad input, or can be recorded and read back', async () => {
  const scope = testGame(await absentHub());
  everyCall(scope);
  const batch = unpackFlight(scope.flightRecording()).messages.find((message) => typeof message !== 'string');
  fc.assert(
    fc.property(damaged(batch), (bytes) => {
      const block = unlessRefused(() => batchToBlock(bytes));
      if (block) expect(decodeBlock(encodeBlock(block)).frames()).toEqual(block.frames());
    }),
    { numRuns: 1000 },
  );
});

test('a batch may have kinds, fields and bytes of a later version', () => {
  const bytes = Buffer.from('01 0200 63 010000 abcd 0a00 01 010080 0000000000000840 ffff'.replaceAll(' ', ''), 'hex');
  expect(decodeBatch(bytes)).toEqual([{ type: 'frame', time: 3 }]);
});

test('any frame written as JSON is read as the same', () => {
  fc.assert(
    fc.property(
      anyFrame,
      (frame) => void expect(JSON.parse(toJson(parseMessage(toJson(frame))))).toEqual(JSON.parse(toJson(frame))),
    ),
  );
});

test('a message with junk anywhere is refused as bad input, or can be recorded and read back', () => {
  const samples = [EVERY_CALL.frame, ...EVERY_CALL.notes, { type: 'hello', name: 'a', space: { up: 'y' } }];
  const sample = fc.oneof(fc.constant(EVERY_CALL.frame), fc.constantFrom(...samples));
  fc.assert(
    fc.property(
      sample,
      fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
      fc.jsonValue({ maxDepth: 1 }),
      (original, path, junk) => {
        const spoil = (node, [step, ...rest]: number[]) => {
          if (step === undefined || typeof node !== 'object') return junk;
          const key = Object.keys(node)[step % Object.keys(node).length];
          return Array.isArray(node)
            ? node.with(Number(key), spoil(node[key], rest))
            : { ...node, [key]: spoil(node[key], rest) };
        };
        const message = unlessRefused(() => parseMessage(toJson(spoil(original, path))));
        if (!message) return;
        expect(toJson(parseMessage(toJson(message)))).toBe(toJson(message));
        if (message.type !== 'frame') return;
        const builder = new BlockBuilder();
        builder.addFrame(message);
        expect(decodeBlock(encodeBlock(builder.build())).frameCount).toBe(1);
      },
    ),
    { numRuns: 1500 },
  );
});

test('brackets in a text are not nesting', () => {
  const warning = { type: 'warning', text: `\\"${'[{'.repeat(100)}` };
  expect(parseMessage(JSON.stringify(warning))).toEqual(warning);
});

test('a flight recording cut anywhere gives the messages before the cut', () => {
  const messages = ['{"é":1}', Uint8Array.of(1, 2, 3), '{}'];
  const bytes = packFlight(messages);
  const ends = [16, 28, 35, 41];
  for (let length = 16; length <= bytes.length; length++) {
    const whole = ends.findLastIndex((end) => end <= length);
    expect(unpackFlight(bytes.subarray(0, length))).toEqual({
      messages: messages.slice(0, whole),
      truncated: !ends.includes(length),
    });
  }
  expect(() => unpackFlight(bytes.with(15, 2))).toThrow(/upgrade Camscope/);
});
