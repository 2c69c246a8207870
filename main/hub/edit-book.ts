import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { TuningState } from '../../core/viewer-protocol';
import type { GameMessage, TunedValue } from '../../protocol/messages';
import { StoredJson } from '../files/stored';
import type { GameRun } from './game-run';

const EDITS_VERSION = 1;
/** A drag is many edits, and one write. */
const SAVE_MS = 200;

const value = z.union([z.number(), z.boolean(), z.string(), z.array(z.number())]);
const editsSchema = z.object({ edits: z.array(z.object({ game: z.string(), path: z.string(), value })).default([]) });

interface RunTuning {
  /** The value with which the game registered each path. */
  initial: Map<string, TunedValue>;
  inherited: Set<string>;
}

/** What people have edited, by game name. A game that starts again gets it back, also after the app has. */
export class EditBook {
  private readonly stored: StoredJson<z.infer<typeof editsSchema>>;
  private readonly runs = new WeakMap<GameRun, RunTuning>();
  private timer: NodeJS.Timeout | undefined;

  constructor(dataDir: string, onProblem: (text: string) => void) {
    this.stored = new StoredJson(join(dataDir, 'edits.json'), EDITS_VERSION, editsSchema, onProblem);
  }

  /** Whether the run's tuning state has changed. */
  heard(run: GameRun, message: GameMessage): boolean {
    const tuning = this.runs.get(run) ?? { initial: new Map(), inherited: new Set() };
    this.runs.set(run, tuning);
    if (message.type === 'tunable' && !tuning.initial.has(message.path)) {
      const { path } = message;
      tuning.initial.set(path, message.initial ?? message.value);
      const edit = this.of(run).find((other) => other.path === path);
      if (!edit || isDeepStrictEqual(edit.value, message.value)) return false;
      tuning.inherited.add(path);
      run.connection?.ask({ type: 'edit', path, value: edit.value }).catch(() => tuning.inherited.delete(path));
      return true;
    }
    if (message.type !== 'tuned' || message.id === undefined || message.value === undefined) return false;
    if (message.refused !== undefined) return tuning.inherited.delete(message.path);
    if (!value.safeParse(message.value).success) return false;
    const reverted = isDeepStrictEqual(message.value, tuning.initial.get(message.path));
    if (reverted) tuning.inherited.delete(message.path);
    this.set(run.hello.name, message.path, reverted ? undefined : message.value);
    return true;
  }

  state(run: GameRun): TuningState {
    return {
      edits: Object.fromEntries(this.of(run).map((edit) => [edit.path, edit.value])),
      inherited: [...(this.runs.get(run)?.inherited ?? [])],
    };
  }

  flush(): void {
    if (this.timer) this.stored.save();
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private of(run: GameRun): { path: string; value: TunedValue }[] {
    return this.stored.value.edits.filter(({ game }) => game === run.hello.name);
  }

  private set(game: string, path: string, value: TunedValue | undefined): void {
    const others = this.stored.value.edits.filter((edit) => edit.game !== game || edit.path !== path);
    this.stored.value.edits = value === undefined ? others : [...others, { game, path, value }];
    this.timer ??= setTimeout(() => this.flush(), SAVE_MS);
  }
}
