import { expect, test } from 'vitest';
import { folderOf, titleOf, withEarlierRuns } from '../../renderer/features/files/recent';

const own = (path: string) => ({ id: path, path, name: path.split(/[\\/]/).at(-1) });
const automatic = (game: string, second: number, kept = false) => ({
  ...own(`/data/${game}-20260131-12000${second}-abc123.mcap`),
  automatic: true,
  kept,
});

test("a game's runs share one row, and one that is kept has its own", () => {
  const files = [automatic('racer', 5), automatic('maze', 4), automatic('racer', 3, true), automatic('racer', 2)];
  expect(withEarlierRuns(files)).toEqual([[files[0], files[3]], [files[1]], [files[2]]]);
  expect(files.map(titleOf)).toEqual(['racer', 'maze', 'racer', 'racer']);
});

test('files of one name are told apart by as few folders as it takes', () => {
  const files = ['/mon/logs/run.csv', '/tue/logs/run.csv', 'C:\\tester\\run.csv', '/mon/logs/other.csv'].map(own);
  expect(files.map((file) => folderOf(file, files))).toEqual(['mon/logs', 'tue/logs', 'tester', undefined]);
  expect(withEarlierRuns(files)).toHaveLength(4);
});
