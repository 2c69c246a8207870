import { join, resolve } from 'node:path';
import { entry } from '../../core/maps';
import type { TunedValues } from '../../core/tuning/values';
import type { SaveChoice, TuningState } from '../../core/viewer-protocol';
import type { GameMessage } from '../../protocol/messages';
import { EditStore } from './edit-store';
import type { GameRun } from './game-run';
import { GameTuning } from './game-tuning';
import { safeName } from './library';
import { RunTuning } from './run-tuning';
import { TuningFile } from './tuning-file';

/** A pull reaches a running game within this long. */
const LOOK_MS = 500;

/** Joins each game that connects to its tuning file, and to what people have edited and picked for it. */
export class EditBook {
  readonly store: EditStore;
  private readonly files = new Map<string, TuningFile>();
  private readonly games = new Map<string, GameTuning>();
  private readonly runs = new WeakMap<GameRun, RunTuning>();
  private readonly joined = new Set<GameRun>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly dataDir: string,
    private readonly tuningPath: string | undefined,
    onAlert: (text: string) => void,
    private readonly onChange: () => void,
  ) {
    this.store = new EditStore(dataDir, onAlert, onChange);
    const failure = tuningPath && this.fileOf('').failure;
    if (failure) onAlert(failure);
  }

  of(run: GameRun): RunTuning {
    const known = this.runs.get(run);
    if (known) return known;
    const made = new RunTuning(run, this.ofGame(run.hello.name), this.tuningPath !== undefined, this.onChange);
    this.runs.set(run, made);
    return made;
  }

  state(run: GameRun): TuningState {
    return this.of(run).state();
  }

  /** A game that starts again is told which target was picked for it. One that comes back gets what it has missed of the file. */
  greet(run: GameRun): void {
    const { hello, connection } = run;
    this.store.refresh();
    this.joined.add(run);
    this.lookAtFiles();
    this.of(run).followFile();
    const name = this.store.target(hello.name);
    if (name !== undefined && hello.capabilities?.includes('target')) connection?.send({ type: 'target', name });
  }

  heard(run: GameRun, message: GameMessage): void {
    if (message.type === 'tunable') this.of(run).declared(message);
    else if (message.type === 'tuned') this.of(run).changed(message);
  }

  /** Edits a game by its name: at once if it is running, and otherwise when it next starts. It gives whether it is running. */
  async editByName(game: string, values: TunedValues): Promise<boolean> {
    const run = this.running(game).at(-1);
    for (const [path, value] of Object.entries(values)) {
      if (run) await this.of(run).edit(path, value);
      else this.ofGame(game).edit({ path, value });
    }
    return run !== undefined;
  }

  save(game: string, choice: SaveChoice): string[] | undefined {
    const conflicts = this.ofGame(game).save(choice);
    if (!conflicts) for (const run of this.running(game)) this.of(run).followFile(choice.theirs);
    return conflicts;
  }

  flush(): Promise<void> {
    return this.store.flush();
  }

  /** Again and again while a game runs. Unlike a watcher, that follows a file that is missing, linked to, or replaced. */
  private lookAtFiles(): void {
    clearTimeout(this.timer);
    for (const run of this.joined) if (!run.connection) this.joined.delete(run);
    for (const file of new Set([...this.joined].map(({ hello }) => this.fileOf(hello.name)))) file.look();
    if (this.joined.size > 0) this.timer = setTimeout(() => this.lookAtFiles(), LOOK_MS).unref();
  }

  private running(game: string): GameRun[] {
    return [...this.joined].filter(({ hello, connection }) => connection && hello.name === game);
  }

  private ofGame(game: string): GameTuning {
    return entry(this.games, game, () => {
      const tuning = new GameTuning(game, this.fileOf(game), this.store);
      tuning.file.on('change', () => {
        for (const run of this.running(game)) this.of(run).followFile();
      });
      return tuning;
    });
  }

  private fileOf(game: string): TuningFile {
    const path = resolve(this.tuningPath ?? join(this.dataDir, 'tuning', `${safeName(game)}.json`));
    return entry(this.files, path, () => new TuningFile(path).on('read', this.onChange));
  }
}
