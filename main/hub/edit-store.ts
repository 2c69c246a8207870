import { join } from 'node:path';
import * as z from 'zod';
import type { Edit } from '../../core/tuning/edits';
import type { TunedValues } from '../../core/tuning/values';
import { tunedSchema } from '../../protocol/schemas';
import { StoredJson } from '../files/stored';
import { valuesSchema } from './tuning-file';

const EDITS_VERSION = 1;
/** A drag is many edits, and a few writes. */
const SAVE_MS = 100;

const editSchema = z.object({
  game: z.string(),
  path: z.string(),
  value: tunedSchema,
  initial: tunedSchema.optional(),
  base: z.null().or(tunedSchema).optional(),
  /** It is no longer an edit. It only tells what the code's value was when this went into the file. */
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
export type KeptEdit = Edit & { saved?: boolean };

/** The edits, presets and picked targets of each game, by its name, in the data folder. */
export class EditStore {
  private readonly stored: StoredJson<Book>;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    dataDir: string,
    onAlert: (text: string) => void,
    private readonly onChange: () => void,
  ) {
    this.stored = new StoredJson(join(dataDir, 'edits.json'), EDITS_VERSION, bookSchema, onAlert);
  }

  /** Another hub may have had a game since. */
  refresh(): void {
    this.stored.refresh();
  }

  /** Those that are not saved. */
  edits(game: string): Edit[] {
    return this.stored.value.edits.filter((edit) => edit.game === game && !edit.saved);
  }

  kept(game: string, path: string): KeptEdit | undefined {
    return this.stored.value.edits.find((edit) => edit.game === game && edit.path === path);
  }

  keep(game: string, path: string, edit: KeptEdit | undefined): void {
    this.change((book) => {
      const others = book.edits.filter((other) => other.game !== game || other.path !== path);
      book.edits = edit ? [...others, { ...edit, game }] : others;
    });
  }

  presets(game: string): Book['presets'] {
    return this.stored.value.presets.filter((preset) => preset.game === game);
  }

  setPreset(game: string, name: string, values: TunedValues | undefined): void {
    this.change((book) => {
      const others = book.presets.filter((preset) => preset.game !== game || preset.name !== name);
      book.presets = values ? [...others, { game, name, values }] : others;
    });
  }

  target(game: string): string | null | undefined {
    return this.stored.value.targets?.find((target) => target.game === game)?.name;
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

  private change(change: (book: Book) => void): void {
    this.stored.change(change);
    this.timer ??= setTimeout(() => this.flush(), SAVE_MS);
    this.onChange();
  }
}
