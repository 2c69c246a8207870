import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_PORT } from '../../protocol/versions';
import type { ListenOptions } from '../hub/server';
import { addImportFlags, type ImportFlags } from './import-flags';

export interface ListenFlags {
  port: number;
  host?: string;
  allowOrigin?: string[];
  token?: string;
}

export interface AppFlags extends ListenFlags, ImportFlags {
  browser?: boolean;
  open: boolean;
  demo?: boolean;
  dataDir: string;
  tuning?: string;
  config?: string;
}

export function addListenFlags(command: Command): Command {
  return command
    .option('--port <number>', 'the port to listen on, or 0 for any', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'listen beyond this machine, for phones and devkits; games then need the token')
    .option('--token <text>', 'the token that games must present (default with --host: a random one)')
    .option('--allow-origin <origin>', 'let pages from this origin connect as games (repeatable)', addOrigin);
}

export function listenOptionsOf({ port, host, allowOrigin, token }: ListenFlags): ListenOptions {
  return { port, host, token: token || undefined, allowOrigins: allowOrigin };
}

/** The flags of the app, which are the same in a window and in a browser. */
export function addAppFlags(command: Command): Command {
  command
    .option('--browser', 'serve the viewer to a browser, in place of the desktop app')
    .option('--no-open', 'with --browser, only print the address')
    .option('--demo', 'start the demo game')
    .option('--data-dir <folder>', 'where recordings and settings are kept', defaultDataDir())
    .option('--tuning <file>', 'where "Save tuning" writes')
    .option('--config <file>', 'the config of the fault rules, shared with "camscope check"');
  return addImportFlags(addListenFlags(command));
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

function addOrigin(text: string, others: string[] = []): string[] {
  // This is what a page that Electron has loaded from a file sends.
  if (/^file:\/{0,3}$/i.test(text)) return [...others, 'file://'];
  if (text !== 'null' && !/^[a-z][a-z\d+.-]*:\/\/[^/*]+\/?$/i.test(text)) {
    throw new InvalidArgumentError('It must look like https://example.com, or be "file://" or "null".');
  }
  return [...others, text.replace(/\/$/, '').toLowerCase()];
}

function defaultDataDir(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? homedir(), 'Camscope');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Camscope');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'camscope');
}

export function parseSeconds(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds.');
}
