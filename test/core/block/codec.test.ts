import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BlockBuilder } from '../../../core/block/builder';
import { ByteReader, ByteWriter } from '../../../core/block/bytes';
import { decodeBlock, encodeBlock } from '../../../core/block/codec';
import { decodeColumn, encodeColumn } from '../../../core/block/column';
import { narrow, tidyFrame } from '../../../core/block/precision';
import { InputError } from '../../../protocol/errors';
import type { Frame } from '../../../protocol/frame';
import { anyFrame, damaged } from '../../support/arbitrary-frames';

function blockOf(frames: Frame[]) {
  const builder = new BlockBuilder();
  for (const frame of frames) builder.addFrame(frame);
  return builder.build();
}

const smooth = fc
  .tuple(fc.double({ min: -1e7, max: 1e7, noNaN: true }), fc.double({ min: 0, max: 1, noNaN: true }), fc.boolean())
  .map(([offset, rate, single]) =>
    Array.from({ length: 60 }, (_, i) => offset + Math.sin(rate * i)).map(single ? Math.fround : Number),
  );

test('any column comes back exactly', () => {
  const column = fc.oneof(
    smooth,
    fc.array(fc.double(), { minLength: 1 }),
    fc.array(fc.float(), { minLength: 1 }),
    fc.array(fc.constantFrom(0, -0, Number.NaN, Number.MAX_VALUE, -Number.MAX_VALUE, Number.POSITIVE_INFINITY), {
      minLength: 1,
    }),
  );
  fc.assert(
    fc.property(column, (numbers) => {
      const [sizes, data] = [new ByteWriter(), new ByteWriter()];
      encodeColumn(Float64Array.from(numbers), numbers.length, sizes, data);
      const back = new Float64Array(numbers.length);
      decodeColumn(back, [...back.keys()], 0, new ByteReader(sizes.written()), new ByteReader(data.written()));
      expect([...back]).toEqual(numbers);
    }),
    { numRuns: 1000 },
  );
});

test('any frames come back exactly, also when copied from block to block', () => {
  fc.assert(
    fc.property(fc.array(anyFrame, { maxLength: 6 }), (frames) => {
      const block = decodeBlock(encodeBlock(blockOf(frames)));
      expect(block.frames()).toStrictEqual(frames);
      const copy = new BlockBuilder();
      for (let i = frames.length - 1; i >= 0; i--) copy.copyFrame(block, i);
      expect(copy.build().frames().reverse()).toEqual(frames);
    }),
  );
});

test('a frame tidied for text is stored as the same numbers', () => {
  fc.assert(fc.property(anyFrame, (frame) => void expect(blockOf([tidyFrame(frame)]).frame(0)).toEqual(frame)));
  expect([narrow(0.1, 'measure'), narrow(1e9 + 0.1, 'measure')]).toEqual([Math.fround(0.1), 1e9 + 0.1]);
});

test('a damaged block is refused as bad input, or gives frames that can be stored', () => {
  fc.assert(
    fc.property(damaged(encodeBlock(blockOf(fc.sample(anyFrame, 4)))), (bytes) => {
      try {
        const frames = decodeBlock(bytes).frames();
        expect(blockOf(frames).frameCount).toBe(frames.length);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { numRuns: 2000 },
  );
});

test('a table of a later version is skipped, and a later block says to upgrade', () => {
  const bytes = encodeBlock(blockOf([{ type: 'frame', time: 3 }]));
  expect(decodeBlock(Uint8Array.of(...bytes, 99, 1, 7, 0, 0)).frames()).toEqual([{ type: 'frame', time: 3 }]);
  expect(() => decodeBlock(Uint8Array.of(2, ...bytes.subarray(1)))).toThrow(/upgrade Camscope/);
});
