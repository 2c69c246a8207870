import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import type { FileInfo, HubState, RecentFile } from '../../core/viewer-protocol';
import { InputError } from '../../protocol/errors';
import { StoredJson } from '../files/stored';
import { newToken } from './access';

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
  recent: z.array(z.string()).default([]),
  preferences: z.record(z.string(), z.unknown()).default({}),
});

/** A name from a game, as a part of a file name that is safe on every system. */
export function safeName(name: string): string {
  // Cut between whole characters: half of one would reach the disk as another name than the hub holds.
  const characters = [...name.replace(/[^\p{L}\p{N}_-]+/gu, '-')].slice(0, 40);
  const safe = characters.join('').replace(/^-+|-+$/g, '') || 'game';
  return WINDOWS_DEVICE.test(safe) ? `${safe}_` : safe;
}

/** The data folder: automatic recordings within their budget, recent files, and settings. */
export class Library {
  readonly folder: string;
  readonly settings: StoredJson<z.infer<typeof settingsSchema>>;
  private readonly byId = new Map<string, FileInfo>();
  private readonly byPath = new Map<string, FileInfo>();

  constructor(dataDir: string, onProblem: (text: string) => void) {
    this.folder = resolve(dataDir, 'recordings');
    this.settings = new StoredJson(join(dataDir, 'settings.json'), SETTINGS_VERSION, settingsSchema, onProblem);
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

  automaticPath(name: string): string {
    mkdirSync(this.folder, { recursive: true });
    const now = new Date();
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
    const stamp = local.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
    return join(this.folder, `${safeName(name)}-${stamp}-${randomBytes(3).toString('hex')}.mcap`);
  }

  /** Whether the budget may remove a file at this path. */
  isAutomatic(path: string): boolean {
    return dirname(path) === this.folder && AUTOMATIC.test(path);
  }

  remember(path: string): void {
    if (this.isAutomatic(path)) return;
    const { value } = this.settings;
    value.recent = [path, ...value.recent.filter((other) => other !== path)].slice(0, RECENT_KEPT);
    this.settings.save();
  }

  /** Removes the oldest automatic recordings that are not in use, and says whether the rest fit the budget. */
  enforceBudget(inUse: ReadonlySet<string>): boolean {
    const files = this.automatic();
    let excess = totalBytes(files) - this.settings.value.diskBudgetBytes;
    for (const { path, bytes } of files.reverse()) {
      if (excess <= 0 || inUse.has(path)) continue;
      try {
        rmSync(path);
        excess -= bytes;
      } catch {
        // Another program has it open. The next oldest goes instead.
      }
    }
    return excess <= 0;
  }

  state(): Pick<HubState, 'recent' | 'disk' | 'preferences'> {
    const { recent, diskBudgetBytes, preferences } = this.settings.value;
    const automatic = this.automatic();
    const listed = [...recent.flatMap((path) => describe(path, false)), ...automatic.slice(0, RECENT_KEPT)];
    return {
      recent: listed.map((file) => ({ ...file, ...this.grant(file.path) })),
      disk: { usedBytes: totalBytes(automatic), budgetBytes: diskBudgetBytes, folder: this.folder },
      preferences,
    };
  }

  /** Newest first. */
  private automatic(): Found[] {
    const names = namesIn(this.folder).filter((name) => AUTOMATIC.test(name));
    return names.flatMap((name) => describe(join(this.folder, name), true)).sort((a, b) => b.modified - a.modified);
  }
}

type Found = Omit<RecentFile, 'id' | 'name'>;

/** A folder that cannot be read holds nothing. Writing to it is what gets reported. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function describe(path: string, automatic: boolean): Found[] {
  try {
    const { size, mtimeMs } = statSync(path);
    return [{ path, bytes: size, modified: mtimeMs, automatic }];
  } catch {
    return [];
  }
}

function totalBytes(files: Found[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
