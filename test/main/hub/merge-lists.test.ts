import { expect, test } from 'vitest';
import { mergeLists } from '../../../main/hub/merge-lists';

test('what two windows add, remove and change in one list all holds', () => {
  const plot = (id: string, title = id) => ({ id, title });
  const was = [plot('a'), plot('b'), plot('c'), plot('d')];
  const mine = [plot('a', 'mine'), plot('b'), plot('c'), plot('e')];
  const theirs = [plot('a'), plot('b', 'theirs'), plot('d'), plot('f')];
  expect(mergeLists(was, mine, theirs)).toEqual([plot('a', 'mine'), plot('b', 'theirs'), plot('e'), plot('f')]);
  expect(mergeLists(['x'], ['x', 'y'], ['z'])).toEqual(['y', 'z']);
});
