import { sameValue } from '../../core/same-value';

const idOf = (item: unknown): unknown => (item as { id?: unknown } | null)?.id ?? JSON.stringify(item);

/** Two changes of one list, together. Items are told apart by their `id`, if they have one. Where both changed one, mine wins. */
export function mergeLists(was: unknown[], mine: unknown[], theirs: unknown[]): unknown[] {
  const [before, own, other] = [was, mine, theirs].map((list) => new Map(list.map((item) => [idOf(item), item])));
  const added = theirs.filter((item) => !before.has(idOf(item)) && !own.has(idOf(item)));
  const kept = mine.flatMap((item) => {
    if (!sameValue(item, before.get(idOf(item)))) return [item];
    return other.has(idOf(item)) ? [other.get(idOf(item))] : [];
  });
  return [...kept, ...added];
}
