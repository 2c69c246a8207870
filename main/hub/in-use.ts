import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { namesIn } from '../files/disk-file';
import { readText, writeAtomically } from '../files/stored';

const claimSchema = z.object({ host: z.string(), pid: z.number(), names: z.array(z.string()) });
const CLAIM_VERSION = 1;

/** The recordings that each hub on a data folder is writing or showing. Each hub says so in a file of its own. */
export class InUse {
  private readonly path: string;
  private names: string[] = [];

  constructor(private readonly folder: string) {
    this.path = join(folder, `${randomUUID()}.json`);
  }

  has(name: string): boolean {
    return this.names.includes(name);
  }

  add(name: string): void {
    this.set([...this.names, name]);
  }

  set(names: string[]): void {
    if (names.join('/') === this.names.join('/')) return;
    this.names = names;
    const claim = { version: CLAIM_VERSION, host: hostname(), pid: process.pid, names };
    try {
      if (names.length > 0) writeAtomically(this.path, JSON.stringify(claim));
      else rmSync(this.path, { force: true });
    } catch {
      // A folder that takes no claim takes no recording either, and that is what gets reported.
    }
  }

  /** By any hub. */
  all(): Set<string> {
    return new Set([...this.names, ...this.elsewhere()]);
  }

  /** By the other hubs. What one that was killed has left behind is cleared away. */
  elsewhere(): string[] {
    const claims = namesIn(this.folder).map((name) => join(this.folder, name));
    return claims.filter((path) => path.endsWith('.json') && path !== this.path).flatMap(claimedBy);
  }
}

function claimedBy(path: string): string[] {
  try {
    const { host, pid, names } = claimSchema.parse(JSON.parse(readText(path)));
    if (host !== hostname() || isRunning(pid)) return names;
    rmSync(path);
  } catch {
    // Its hub has just closed.
  }
  return [];
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
