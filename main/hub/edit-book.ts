import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { TunedValues } from '../../core/tuning/values';
import { differingPaths, sameValue, valueAt } from '../../core/tuning/values';
import type { Requests, TuningState } from '../../core/viewer-protocol';
import type { GameMessage, TunableMessage, TunedValue } from '../../protocol/messages';
import { tunedSchema } from '../../protocol/schemas';
import { StoredJson } from '../files/stored';
import type { GameRun } from './game-run';
import { safeName } from './library';
import { TuningFile, valuesSchema } from './tuning-file';

const EDITS_VERSION = 1;
/** A drag is many edits, and a few writes. */
const SAVE_MS = 100;

const editSchema = z.object({
  game: z.string(),
  path: z.string(),
  value: tunedSchema,
  /** The value in the game's own code. An edit back to it takes the path out of the tuning file. */
  initial: tunedSchema.optional(),
  saved: z.boolean().optional(),
});
const presetSchema = z.object({ game: z.string(), name: z.string(), values: valuesSchema });
const targetSchema = z.object({ game: z.string(), name: z.string().nullable() });
const bookSchema = z.object({
  edits: z.array(editSchema).default([]),
  presets: z.array(presetSchema).default([]),
  targets: z.array(targetSchema).optional(),
});

type Book = z.infer<typeof bookSchema>;
type Edit = z.infer<typeof editSchema>;

interface RunTuning {
  /** Each path as the game first declared it. */
  declared: Map<string, TunableMessage>;
  inherited: Map<string, TunedValue>;
}

/** What people have edited, by game name. A game that starts again gets it back, also after the app has. */
export class EditBook {
  private readonly stored: StoredJson<Book>;
  private readonly runs = new WeakMap<GameRun, RunTuning>();
  private readonly files = new Map<string, TuningFile>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly dataDir: string,
    private readonly tuningPath: string | undefined,
    onProblem: (text: string) => void,
    private readonly onChange: () => void,
  ) {
    this.stored = new StoredJson(join(dataDir, 'edits.json'), EDITS_VERSION, bookSchema, onProblem);
    const problem = tuningPath && this.fileOf('').problem;
    if (problem) onProblem(problem);
  }

  heard(run: GameRun, message: GameMessage): void {
    if (message.type !== 'tunable' && message.type !== 'tuned') return;
    // Another hub may have had this game since.
    if (!this.runs.has(run)) this.stored.refresh();
    const tuning: RunTuning = this.runs.get(run) ?? { declared: new Map(), inherited: new Map() };
    this.runs.set(run, tuning);
    const { path, value } = message;
    const declared = tuning.declared.get(path);
    if (message.type === 'tunable') {
      if (!declared)
        this.inherit(run, tuning, {
          ...message,
          value: message.present ?? message.value,
          initial: message.initial ?? message.value,
        });
    } else if (message.id !== undefined && message.refused === undefined && value !== undefined && declared) {
      if (sameValue(value, declared.value)) tuning.inherited.delete(path);
      this.remember(run.hello.name, declared, value);
    }
  }

  state(run: GameRun): TuningState {
    const game = run.hello.name;
    const { path, problem, values } = this.fileOf(game);
    const toSave = withEdits(values, this.of(game));
    return {
      inherited: Object.fromEntries(this.runs.get(run)?.inherited ?? []),
      toSave,
      unsaved: differingPaths(values, toSave),
      file: { path, problem },
      presets: this.stored.value.presets.filter((preset) => preset.game === game),
    };
  }

  save(game: string, onConflict: Requests['saveTuning'][0]['onConflict']): Requests['saveTuning'][1] {
    const file = this.fileOf(game);
    // Reading can find a problem, or find it mended.
    this.onChange();
    const onDisk = file.read();
    const conflicts = differingPaths(file.values, onDisk);
    if (conflicts.length > 0 && !onConflict) return { conflicts };
    const mine = withEdits(file.values, this.of(game));
    const unsaved = differingPaths(file.values, mine);
    const fresh = this.of(game).filter(({ path }) => unsaved.includes(path));
    file.write(onConflict === 'merge' ? withEdits(onDisk, fresh) : mine);
    for (const edit of this.of(game)) this.set(game, edit.path, { ...edit, saved: true });
    return {};
  }

  setPreset(game: string, name: string, values: TunedValues | undefined): void {
    this.change((book) => {
      const others = book.presets.filter((preset) => preset.game !== game || preset.name !== name);
      book.presets = values ? [...others, { game, name, values }] : others;
    });
  }

  /** A game that starts again is told which target was picked for it. */
  greet({ hello, connection }: GameRun): void {
    if (!hello.capabilities?.includes('target')) return;
    this.stored.refresh();
    const picked = this.stored.value.targets?.find(({ game }) => game === hello.name);
    if (picked) connection?.send({ type: 'target', name: picked.name });
  }

  setTarget(game: string, name: string | null | undefined): void {
    this.change((book) => {
      const others = book.targets?.filter((target) => target.game !== game) ?? [];
      book.targets = name === undefined ? others : [...others, { game, name }];
    });
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.stored.save();
  }

  private inherit(run: GameRun, tuning: RunTuning, declared: TunableMessage): void {
    const { path, value, initial = value } = declared;
    const game = run.hello.name;
    tuning.declared.set(path, declared);
    const edit = this.of(game).find((other) => other.path === path);
    if (!edit || sameValue(edit.value, value)) return;
    // The project has moved on since this edit was saved, and its new value wins.
    if (edit.saved && !(sameValue(value, initial) && sameValue(initial, edit.initial))) {
      this.set(game, path, undefined);
      return;
    }
    tuning.inherited.set(path, value);
    this.onChange();
    const failed = (reason: string): void => {
      tuning.inherited.delete(path);
      run.addProblem(`The edit of ${path} could not be applied again: ${reason}`);
    };
    run.connection?.ask({ type: 'edit', path, value: edit.value }).then(
      ({ refused }) => refused !== undefined && failed(refused),
      // A game that is busy loading answers late, and has applied it all the same.
      () => {},
    );
  }

  private remember(game: string, { path, value: started, initial = started }: TunableMessage, value: TunedValue): void {
    // A tuning file holds no NaN or Infinity. Such a value is only ever the game's own, so the edit has been undone.
    if (!sameValue(value, JSON.parse(JSON.stringify(value)))) {
      const isFiled = valueAt(this.fileOf(game).values, path) !== undefined;
      this.set(game, path, isFiled && sameValue(value, initial) ? { game, path, value, initial } : undefined);
      return;
    }
    if (this.of(game).some((edit) => edit.path === path && sameValue(edit.value, value))) return;
    const filed = valueAt(this.fileOf(game).values, path);
    const needless = sameValue(value, started) && sameValue(value, filed ?? initial);
    this.set(game, path, needless ? undefined : { game, path, value, initial, saved: sameValue(value, filed) });
  }

  private fileOf(game: string): TuningFile {
    const path = resolve(this.tuningPath ?? join(this.dataDir, 'tuning', `${safeName(game)}.json`));
    const file = this.files.get(path) ?? new TuningFile(path);
    this.files.set(path, file);
    return file;
  }

  private of(game: string): Edit[] {
    return this.stored.value.edits.filter((edit) => edit.game === game);
  }

  private set(game: string, path: string, edit: Edit | undefined): void {
    this.change((book) => {
      const others = book.edits.filter((other) => other.game !== game || other.path !== path);
      book.edits = edit ? [...others, edit] : others;
    });
  }

  private change(change: (book: Book) => void): void {
    this.stored.change(change);
    this.timer ??= setTimeout(() => this.flush(), SAVE_MS);
    this.onChange();
  }
}

function withEdits(values: TunedValues, edits: Edit[]): TunedValues {
  const merged = new Map(Object.entries(values));
  for (const { path, value, initial } of edits) {
    // A game that reads the file by its own means declares the file's value as its initial one.
    if (sameValue(value, initial) && !sameValue(value, merged.get(path))) merged.delete(path);
    else merged.set(path, value);
  }
  return Object.fromEntries(merged);
}
