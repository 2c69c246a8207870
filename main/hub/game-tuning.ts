import { sameValue } from '../../core/same-value';
import { clashes, type Edit, isRevert, isUnsaved, withEdits } from '../../core/tuning/edits';
import { differingPaths, type TunedValues, valueAt } from '../../core/tuning/values';
import type { SaveChoice, TuningState } from '../../core/viewer-protocol';
import type { TunedValue } from '../../protocol/messages';
import type { EditStore } from './edit-store';
import type { TuningFile } from './tuning-file';

/** The tuning file of one game, and the edits that are not in it yet. Both outlast the game's runs. */
export class GameTuning {
  /** The file as it was before it first changed under unsaved edits. */
  private editedOn: TunedValues | undefined;
  /** The file as it was when a person was last asked about that. */
  private askedOn: TunedValues | undefined;

  constructor(
    readonly game: string,
    readonly file: TuningFile,
    private readonly store: EditStore,
  ) {
    file.on('change', (before: TunedValues) => this.fileChanged(before));
  }

  filed(path: string): TunedValue | undefined {
    return valueAt(this.file.values, path);
  }

  editOf(path: string): Edit | undefined {
    const kept = this.store.kept(this.game, path);
    return kept?.saved ? undefined : kept;
  }

  /** Whether the code has had another value since the file's was saved. A game that does not load the file then keeps its own. */
  isOutdated(path: string, initial: TunedValue): boolean {
    const kept = this.store.kept(this.game, path);
    return !!kept?.saved && sameValue(kept.value, this.filed(path)) && !sameValue(kept.initial ?? initial, initial);
  }

  /** With `differsAtStart`, the game would not start with this value, even if the file need not change for it. */
  edit({ path, value, initial }: Edit, differsAtStart = false): void {
    const filed = this.filed(path);
    const earlier = this.editOf(path);
    const edit = { path, value, initial, base: earlier ? earlier.base : (filed ?? null) };
    // A tuning file holds no NaN or Infinity. Such a value is only ever the game's own, so the edit has been undone.
    const canBeFiled = isRevert(edit) || sameValue(value, JSON.parse(JSON.stringify(value)));
    if (canBeFiled && (differsAtStart || isUnsaved(edit, this.file.values)))
      this.store.keep(this.game, path, { ...edit, saved: false });
    else this.settle(edit);
    if (this.unsaved().length === 0) this.editedOn = undefined;
  }

  state(): Omit<TuningState, 'inherited' | 'lent'> {
    const { path, failure, values } = this.file;
    const unsaved = this.unsaved();
    return {
      filed: values,
      toSave: withEdits(values, unsaved),
      unsaved: unsaved.map((edit) => edit.path),
      clashing: unsaved.filter((edit) => clashes(edit, values)).map((edit) => edit.path),
      file: { path, failure },
      presets: this.store.presets(this.game),
    };
  }

  /** It gives the paths that others have changed meanwhile, in place of saving, unless it has been told what to do about those. */
  save({ onConflict, theirs = [] }: SaveChoice): string[] | undefined {
    const { file } = this;
    file.read();
    const changed = [
      ...new Set([...differingPaths(this.editedOn ?? file.values, file.values), ...this.state().clashing]),
    ];
    const isAnswered = onConflict && sameValue(this.askedOn ?? file.values, file.values);
    if (changed.length > 0 && !isAnswered) {
      this.askedOn = file.values;
      return changed;
    }
    const mine = this.unsaved().filter(({ path }) => !theirs.includes(path));
    file.write(withEdits((onConflict === 'overwrite' && this.editedOn) || file.values, mine));
    for (const edit of this.unsaved()) this.settle(edit);
    this.editedOn = undefined;
    this.askedOn = undefined;
    return undefined;
  }

  private unsaved(): Edit[] {
    return this.store.edits(this.game).filter((edit) => isUnsaved(edit, this.file.values));
  }

  /** It is an edit no longer. */
  private settle({ path, value, initial }: Edit): void {
    const isFiled = sameValue(value, this.filed(path));
    this.store.keep(this.game, path, isFiled ? { path, value, initial, saved: true } : undefined);
  }

  private fileChanged(before: TunedValues): void {
    const { values } = this.file;
    for (const edit of differingPaths(before, values).flatMap((path) => this.editOf(path) ?? []))
      if (!isUnsaved(edit, values)) this.settle(edit);
    this.editedOn = this.unsaved().length > 0 ? (this.editedOn ?? before) : undefined;
  }
}
