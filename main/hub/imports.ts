import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { importOptionsSchema } from '../../core/import/options';
import { stampOf } from '../files/disk-file';
import { StoredJson } from '../files/stored';

const IMPORTS_VERSION = 1;
/** Of files whose recordings are gone, the corrections of the latest so many are kept. */
const CORRECTIONS_KEPT = 200;

const namedFile = z.object({ path: z.string(), name: z.string() });
const importSchema = namedFile.extend({
  /** Of the file, when it was read. */
  stamp: z.string().optional(),
  options: importOptionsSchema,
  level: namedFile.optional(),
  /** The name of the automatic recording that it was made into, which holds its bookmarks. */
  recording: z.string(),
});
const importsSchema = z.object({ files: z.array(importSchema).default([]) });

export type Import = z.infer<typeof importSchema>;

/** How each file was last read, and what it was made into. Newest first. */
export class Imports {
  private readonly stored: StoredJson<z.infer<typeof importsSchema>>;

  constructor(
    dataDir: string,
    private readonly recordings: string,
    onAlert: (text: string) => void,
  ) {
    this.stored = new StoredJson(join(dataDir, 'imports.json'), IMPORTS_VERSION, importsSchema, onAlert);
  }

  /** Otherwise `all` is only a guess. */
  get isReadable(): boolean {
    return this.stored.isReadable;
  }

  /** With what other hubs have added. */
  all(): Import[] {
    this.stored.refresh();
    return this.stored.value.files;
  }

  /** Those whose file is still the one that their recording was made from. */
  current(): Import[] {
    return this.all().filter((each) => this.recordingOf(each) && stampOf(each.path) === each.stamp);
  }

  /** Its path, unless it is gone. */
  recordingOf({ recording }: Import): string | undefined {
    const path = join(this.recordings, basename(recording));
    return existsSync(path) ? path : undefined;
  }

  /** With no `latest`, the file is forgotten. */
  set(path: string, latest?: Import): Promise<void> {
    this.stored.change((value) => {
      const others = value.files.filter(
        (each, i) => each.path !== path && (i < CORRECTIONS_KEPT || this.recordingOf(each)),
      );
      value.files = latest ? [latest, ...others] : others;
    });
    return this.stored.save();
  }

  close(): Promise<void> {
    return this.stored.save();
  }
}
