import { expect, test } from 'vitest';
import { readCsv } from '../../../core/import/csv';
import { drain, textFile } from '../../support/sources';

const read = (text: string, options = {}) => drain(readCsv(textFile('walk.txt', text), options));
const ROW = '1305031098.6659 1.5 0.25 -2 0.6 0 0 0.8';

test.each([
  ROW,
  ROW.replaceAll(' ', '\t'),
  ROW.replaceAll(' ', ','),
  ROW.replaceAll(' ', ', '),
  ROW.replaceAll('.', ','),
  `  ${ROW} # fine`,
])('a pose keeps its numbers: %j', async (row) => {
  const { frames, hello, assumed } = await read(`# a comment\n\n${row}\n`);
  expect(frames).toEqual([
    {
      type: 'frame',
      time: 1305031098.6659,
      cameras: [{ name: 'camera', position: [1.5, 0.25, -2], rotation: [0.6, 0, 0, 0.8] }],
    },
  ]);
  expect(hello.space).toEqual({ up: 'z', handedness: 'right', forward: 'z', cameraUp: '-y', unitsPerMeter: 1 });
  expect(assumed).toEqual({ preset: 'opencv', timeUnit: 's' });
});

test('a variant with nanoseconds and w first can be read', async () => {
  const { frames } = await read('1305031098500000000 0 0 0 0.8 0.6 0 0', { quaternionOrder: 'wxyz' });
  expect(frames[0]).toMatchObject({ time: 1305031098.5, cameras: [{ rotation: [0.6, 0, 0, 0.8] }] });
});

test('a short row is a cut at the end of the file, and an error elsewhere', async () => {
  expect(await read(`${ROW}\n1305031099 1.5 -`)).toMatchObject({
    truncated: true,
    warnings: [],
    frames: { length: 1 },
  });
  await expect(read(`${ROW}\n1305031099 1.5\n${ROW}`)).rejects.toThrow(/line 2: .* 8 numbers .* has 2/);
});
