import type { TunedValue } from '../../protocol/messages';
import { sameValue } from '../same-value';
import { type TunedValues, valueAt } from './values';

/**
 * A tunable has up to three values: the code's, the tuning file's and a person's unsaved edit. The game should hold the last of
 * them that there is, and saving moves the edits into the file as it is then.
 */
export interface Edit {
  path: string;
  value: TunedValue;
  /** The code's value, where that is known. An edit back to it takes the path out of the file. */
  initial?: TunedValue;
  /** What the file said when the edit was begun, or `null` if it had no such line. The first release did not keep it. */
  base?: TunedValue | null;
}

export function isRevert({ value, initial }: Edit): boolean {
  return sameValue(value, initial);
}

/** Whether saving it would change the file. */
export function isUnsaved(edit: Edit, file: TunedValues): boolean {
  const filed = valueAt(file, edit.path);
  return !sameValue(edit.value, filed ?? edit.initial);
}

/** Whether saving it would undo a change that someone else has made to the same line. */
export function clashes(edit: Edit, file: TunedValues): boolean {
  const { base, path } = edit;
  return base !== undefined && isUnsaved(edit, file) && !sameValue(base, valueAt(file, path) ?? null);
}

export function withEdits(file: TunedValues, edits: Edit[]): TunedValues {
  const merged = new Map(Object.entries(file));
  for (const edit of edits.filter((each) => isUnsaved(each, file))) {
    if (isRevert(edit)) merged.delete(edit.path);
    else merged.set(edit.path, edit.value);
  }
  return Object.fromEntries(merged);
}
