import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import type { FileInfo, HubState, RecentFile } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { namesIn } from '../files/disk-file';
import { timeStamp } from '../files/set-aside';
import { StoredJson } from '../files/stored';
import { newToken } from './access';
import { Imports } from './imports';
import { InUse } from './in-use';

const SETTINGS_VERSION = 1;
/** More than a day of a usual game. */
const DEFAULT_BUDGET_BYTES = 2 * 2 ** 30;
const RECENT_KEPT = 20;
/** Only files with a name that the hub gave are ever removed. */
const AUTOMATIC = /-\d{8}-\d{6}-[0-9a-f]{6}\.mcap$/;

/** Windows takes a file of such a name for a device, whatever its extension. */
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;

const settingsSchema = z.object({
  diskBudgetBytes: z.number().positive().default(DEFAULT_BUDGET_BYTES),
  /** By the name of an automatic recording. One that is not listed is kept if it has a bookmark. */
  kept: z.record(z.string(), z.boolean()).optional(),
  recent: z.array(z.string()).default([]),
  preferences: z.record(z.string(), z.unknown()).default({}),
});

type Settings = z.infer<typeof settingsSchema>;

/** A name from a game, as a part of a file name that is safe on every system. */
export function safeName(name: string): string {
  // Cut between whole characters: half of one would reach the disk as another name than the hub holds.
  const characters = [...name.replace(/[^\p{L}\p{N}_-]+/gu, '-')].slice(0, 40);
  const safe = characters.join('').replace(/^-+|-+$/g, '') || 'game';
  return WINDOWS_DEVICE.test(safe) ? `${safe}_` : safe;
}

/** The data folder: automatic recordings, recent files, and settings. */
export class Library {
  readonly folder: string;
  readonly settings: StoredJson<Settings>;
  readonly uploadsFolder: string;
  readonly imports: Imports;
  readonly inUse: InUse;
  private readonly byId = new Map<string, FileInfo>();
  private readonly byPath = new Map<string, FileInfo>();

  constructor(dataDir: string, onAlert: (text: string) => void) {
    this.folder = resolve(dataDir, 'recordings');
    this.settings = new StoredJson(join(dataDir, 'settings.json'), SETTINGS_VERSION, settingsSchema, onAlert);
    this.uploadsFolder = resolve(dataDir, 'uploads');
    this.imports = new Imports(dataDir, this.folder, onAlert);
    this.inUse = new InUse(join(dataDir, 'in-use'));
  }

  /** Lets viewers refer to a path that the user chose. */
  grant(given: string, name?: string): FileInfo {
    const path = resolve(given);
    const file = this.byPath.get(path) ?? { id: newToken(), name: name ?? basename(path), path };
    file.name = name ?? file.name;
    this.byId.set(file.id, file);
    this.byPath.set(path, file);
    return file;
  }

  file(id: string): FileInfo {
    const file = this.byId.get(id);
    if (!file) throw new InputError('that file is not known to this hub: open it again');
    return file;
  }

  /** With the `digest` of a recording that was sent, it is the path that the same one got before, if that is still there. */
  automaticPath(game: string, digest?: string): string {
    mkdirSync(this.folder, { recursive: true });
    const [start, end] = [`${safeName(game)}-`, `-${(digest ?? randomBytes(3).toString('hex')).slice(0, 6)}.mcap`];
    const sent = digest && namesIn(this.folder).find((each) => each.startsWith(start) && each.endsWith(end));
    const name = sent || start + timeStamp(new Date()) + end;
    this.inUse.add(name);
    return join(this.folder, name);
  }

  /** Whether the budget may remove a file at this path. */
  isAutomatic(path: string): boolean {
    return dirname(path) === this.folder && AUTOMATIC.test(path);
  }

  /** Nothing, if nobody has said. */
  isKept(path: string): boolean | undefined {
    return this.settings.value.kept?.[basename(path)];
  }

  async keep(path: string, isKept: boolean): Promise<void> {
    if (!this.isAutomatic(path)) return;
    await this.change((settings) => {
      const others = Object.entries(settings.kept ?? {}).filter(([name]) => existsSync(join(this.folder, name)));
      settings.kept = Object.fromEntries([...others, [basename(path), isKept]]);
    });
  }

  async remember(path: string): Promise<void> {
    if (this.isAutomatic(path)) return;
    await this.change((settings) => {
      settings.recent = [path, ...settings.recent.filter((other) => other !== path)].slice(0, RECENT_KEPT);
    });
  }

  async forget(path: string): Promise<void> {
    if (!this.settings.value.recent.includes(path)) return;
    await this.change((settings) => {
      settings.recent = settings.recent.filter((other) => other !== path);
    });
  }

  change(change: (settings: Settings) => void): Promise<void> {
    this.settings.change(change);
    return this.settings.save();
  }

  state(): Pick<HubState, 'recent' | 'disk' | 'preferences'> {
    const { recent, diskBudgetBytes: budgetBytes, preferences } = this.settings.value;
    const automatic = this.automatic();
    const [kept, budgeted] = [true, false].map((isKept) => automatic.filter((file) => file.kept === isKept));
    const shown = automatic.filter(({ kept, path }, i) => kept || i < RECENT_KEPT || this.inUse.has(basename(path)));
    return {
      recent: this.rowsOf([...recent.flatMap(describe), ...shown], automatic),
      disk: { usedBytes: totalBytes(budgeted), keptBytes: totalBytes(kept), budgetBytes, folder: this.folder },
      preferences,
    };
  }

  /** Newest first. Each weighs as much as it and the uploads that are kept for it. */
  automatic(): Found[] {
    const sentBytes = new Map(
      this.imports.all().map(({ recording, path, level }) => {
        const sent = [path, level?.path ?? ''].filter((each) => dirname(each) === this.uploadsFolder);
        return [recording, totalBytes(sent.flatMap(describe))];
      }),
    );
    return namesIn(this.folder)
      .filter((name) => AUTOMATIC.test(name))
      .flatMap((name) => describe(join(this.folder, name)))
      .map((file) => ({
        ...file,
        bytes: file.bytes + (sentBytes.get(basename(file.path)) ?? 0),
        recording: file.path,
        automatic: true,
        kept: this.isKept(file.path) === true,
      }))
      .sort((a, b) => b.modified - a.modified);
  }

  /** The automatic recording that a file's row stands for: the one that was made from it, or else itself. */
  recordingFor(path: string): string {
    const made = this.imports.current().find((each) => each.path === path);
    return (made && this.imports.recordingOf(made)) ?? path;
  }

  async close(): Promise<void> {
    await Promise.all([this.settings.save(), this.imports.close()]);
    this.inUse.set([]);
  }

  /** A file and the recording that was made from it are one row, under the file's name. */
  private rowsOf(files: Found[], automatic: Found[]): RecentFile[] {
    const imports = this.imports.current();
    return files.flatMap((file) => {
      const source = imports.find(({ recording }) => file.automatic && recording === basename(file.path));
      if (files.some(({ path }) => path === source?.path)) return [];
      const made = imports.find(({ path }) => path === file.path);
      const { recording, kept } = automatic.find(({ path }) => basename(path) === made?.recording) ?? file;
      const granted = this.grant(file.path);
      return { ...file, ...granted, name: source?.name ?? granted.name, recording, kept };
    });
  }
}

type Found = Omit<RecentFile, 'id' | 'name'>;

function describe(path: string): Found[] {
  try {
    const stats = statSync(path);
    return [
      {
        path,
        bytes: stats.size,
        modified: stats.mtimeMs,
        isFolder: stats.isDirectory(),
        automatic: false,
        kept: false,
      },
    ];
  } catch {
    return [];
  }
}

export function totalBytes(files: Found[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
