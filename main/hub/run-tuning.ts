import { sameValue } from '../../core/same-value';
import { isRevert } from '../../core/tuning/edits';
import type { TuningState } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import type { TunableMessage, TunedMessage, TunedValue } from '../../protocol/messages';
import type { GameRun } from './game-run';
import type { GameTuning } from './game-tuning';

/** What the hub knows of one tunable of a running game. */
interface Held {
  /** The code's value, and the one that the game declared. */
  initial: TunedValue;
  started: TunedValue;
  value: TunedValue;
  /** It declared the file's value as its own, as a game does that reads the file by its own means. */
  hidesCode: boolean;
  /** It started with a value that is neither its code's nor this file's. */
  isForeign: boolean;
  /** The file's value, as the game was last brought in step with it. */
  filed?: TunedValue;
}

/** Keeps one run of a game at the values that it should hold: a person's edit, or else the file's, or else the code's. */
export class RunTuning {
  private readonly held = new Map<string, Held>();
  /** By path, who set it last: a person in this run or an earlier one, or the hub from the file. */
  private readonly setBy = new Map<string, 'person' | 'earlier run' | 'file'>();
  /** Paths that only have the file's value because the hub sent it when the game started. */
  private readonly lent = new Set<string>();

  /** `ownsFile` says that the file is the project's, and so is newer than any copy of it that the game was built with. */
  constructor(
    private readonly run: GameRun,
    readonly tuning: GameTuning,
    private readonly ownsFile: boolean,
    private readonly onChange: () => void,
  ) {}

  state(): TuningState {
    const { tuning } = this;
    const inherited = [...this.held].filter(([path]) => this.setBy.get(path) === 'earlier run' && tuning.editOf(path));
    const without = ([path, held]: [string, Held]): [string, TunedValue] => [
      path,
      held.isForeign ? held.started : (tuning.filed(path) ?? held.initial),
    ];
    return {
      ...tuning.state(),
      inherited: Object.fromEntries(inherited.map(without)),
      lent: [...this.lent].filter((path) => tuning.filed(path) !== undefined),
    };
  }

  declared({ path, value: first, present: value = first, initial = first }: TunableMessage): void {
    const { tuning } = this;
    const known = this.held.get(path);
    if (known) {
      known.value = value;
      return;
    }
    const filed = tuning.filed(path);
    const isForeign = !sameValue(value, initial) && !sameValue(value, filed);
    const held: Held = { initial, started: value, value, hidesCode: sameValue(initial, filed), isForeign, filed };
    this.held.set(path, held);
    if (this.setBy.has(path)) return;
    const edit = tuning.editOf(path);
    // Going back to the code's value means the value that the code has now.
    if (edit) this.remember(path, held, isRevert(edit) && !held.hidesCode ? initial : edit.value, edit.initial);
    const wanted = tuning.editOf(path)?.value;
    if (wanted !== undefined) this.send(path, held, wanted, 'earlier run');
    else if (filed !== undefined && !sameValue(filed, value)) {
      if (isForeign ? !this.ownsFile : tuning.isOutdated(path, initial)) return;
      held.isForeign = false;
      if (sameValue(value, initial)) this.lent.add(path);
      this.send(path, held, filed, 'file');
    }
  }

  changed({ path, id, value, refused, edited }: TunedMessage): void {
    const held = this.held.get(path);
    if (!held || value === undefined) return;
    held.value = value;
    if (edited) this.setBy.set(path, 'person');
    if (id === undefined && !edited) {
      if (this.lent.delete(path)) this.onChange();
    } else if (this.setBy.get(path) === 'person' && refused === undefined) this.remember(path, held, value);
  }

  /** A person's edit. It is remembered when the game answers, which may be after the person was told that it had not. */
  async edit(path: string, value: TunedValue): Promise<number> {
    const { connection } = this.run;
    if (!connection) throw new InputError('the game is not connected');
    this.setBy.set(path, 'person');
    return (await connection.ask({ type: 'edit', path, value })).id;
  }

  /** Gives the game what has changed in the file, wherever no edit stands over that. */
  followFile(dropped: string[] = []): void {
    const { tuning } = this;
    for (const [path, held] of this.held) {
      const filed = tuning.filed(path);
      const isDue = !sameValue(filed, held.filed) || dropped.includes(path);
      held.filed = filed;
      if (isDue && !tuning.editOf(path)) this.send(path, held, filed ?? held.initial, 'file');
    }
  }

  private remember(path: string, held: Held, value: TunedValue, knownInitial?: TunedValue): void {
    const initial = held.hidesCode ? knownInitial : held.initial;
    this.tuning.edit({ path, value, initial }, held.isForeign && !sameValue(value, held.started));
  }

  private send(path: string, held: Held, value: TunedValue, by: 'earlier run' | 'file'): void {
    const { run } = this;
    this.setBy.set(path, by);
    this.onChange();
    // An edit that the game holds by chance must still outlast a file that it loads late.
    if (by === 'file' && sameValue(value, held.value)) return;
    const failed = (reason: string): void => {
      if (this.setBy.get(path) === by) this.setBy.delete(path);
      this.lent.delete(path);
      const what = by === 'file' ? `The tuning file's value of ${path}` : `The edit of ${path}`;
      run.addAlert(`${what} could not be applied${by === 'file' ? '' : ' again'}: ${reason}`);
    };
    run.connection?.ask({ type: 'edit', path, value, filed: by === 'file' || undefined }).then(
      ({ refused }) => refused !== undefined && failed(refused),
      // A game that is busy loading answers late, and has applied it all the same.
      () => {},
    );
  }
}
