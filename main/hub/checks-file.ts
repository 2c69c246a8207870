import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type AnalysisConfig, CONFIG_VERSION, parseConfig } from '../../core/analysis/config';
import type { HubState } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import { readText, writeAtomically } from '../files/stored';

/** The config of the fault rules, in the file that `camscope check --config` reads too. */
export class ChecksFile {
  readonly state: HubState['checks'];
  /** The file's text when it was last read or written. */
  private text: string | undefined;

  constructor(path: string, onAlert: (text: string) => void) {
    this.state = { path: resolve(path), config: {} };
    try {
      this.load();
    } catch (error) {
      onAlert(`The rules use their defaults. ${messageOf(error)}`);
    }
  }

  set(config: AnalysisConfig): void {
    const { path } = this.state;
    if (existsSync(path) && readText(path) !== this.text) {
      this.load();
      throw new InputError(`${path} had changed on disk, and has been read again. Make your change once more.`);
    }
    const text = `${JSON.stringify({ version: CONFIG_VERSION, ...config }, null, 2)}\n`;
    const checked = parseConfig(text);
    writeAtomically(path, text);
    this.text = text;
    this.state.config = checked;
  }

  private load(): void {
    const { path } = this.state;
    if (!existsSync(path)) return;
    const text = readText(path);
    this.state.config = parseConfig(text, path);
    this.text = text;
  }
}
