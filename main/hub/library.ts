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
  readonly inUse: InUse;
  private readonly byId = new Map<string, FileInfo>();
  private readonly byPath = new Map<string, FileInfo>();

  constructor(dataDir: string, onProblem: (text: string) => void) {
    this.folder = resolve(dataDir, 'recordings');
    this.settings = new StoredJson(join(dataDir, 'settings.json'), SETTINGS_VERSION, settingsSchema, onProblem);
    this.inUse = new InUse(join(dataDir, 'in-use'));
  }

  /** Lets viewers refer to a path that the user chose. */
  grant(given: string, name?: string): FileInfo {
    const path = resolve(given);
    const file = this.byPath.get(path) ?? { id: newToken(), name: name ?? basename(path), path };
    this.byId.set(file.id, file);
    this.byPath.set(path, file);
    return file;
  }

  file(id: string): FileInfo {
    const file = this.byId.get(id);
    if (!file) throw new InputError('that file is not known to this hub: open it again');
    return file;
  }

  automaticPath(game: string): string {
    mkdirSync(this.folder, { recursive: true });
    const name = `${safeName(game)}-${timeStamp(new Date())}-${randomBytes(3).toString('hex')}.mcap`;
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
      recent: [...recent.flatMap(describe), ...shown].map((file) => ({ ...file, ...this.grant(file.path) })),
      disk: { usedBytes: totalBytes(budgeted), keptBytes: totalBytes(kept), budgetBytes, folder: this.folder },
      preferences,
    };
  }

  /** Newest first. */
  automatic(): Found[] {
    return namesIn(this.folder)
      .filter((name) => AUTOMATIC.test(name))
      .flatMap((name) => describe(join(this.folder, name)))
      .map((file) => ({ ...file, automatic: true, kept: this.isKept(file.path) === true }))
      .sort((a, b) => b.modified - a.modified);
  }

  async close(): Promise<void> {
    await this.settings.save();
    this.inUse.set([]);
  }
}

type Found = Omit<RecentFile, 'id' | 'name'>;

function describe(path: string): Found[] {
  try {
    const { size, mtimeMs } = statSync(path);
    return [{ path, bytes: size, modified: mtimeMs, automatic: false, kept: false }];
  } catch {
    return [];
  }
}

export function totalBytes(files: Found[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
