import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openFile } from '../../main/files/open';
import type { Frame } from '../../protocol/frame';
import { camscope, ROOT } from '../support/command';

export function writeLog(folder: string, name: string, messages: object[]) {
  const path = join(folder, `${name}.jsonl`);
  writeFileSync(path, messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  return path;
}

/** One lap of the demo, and its frames as they read back. */
export async function recordTour(folder: string, ...flags: string[]) {
  const path = join(folder, 'tour.mcap');
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/tour.ts', '--out', path, ...flags], { cwd: ROOT });
  const frames: Frame[] = [];
  for await (const group of (await openFile(path)).messages)
    for (const message of group) if (message.type === 'frame') frames.push(message);
  return { path, frames };
}

export async function info(path: string) {
  return JSON.parse((await camscope('info', path, '--json')).stdout);
}

export const POPS = [60, 180, 300];

export function poppingLog(folder: string) {
  const frames = Array.from({ length: 400 }, (_, frame) => ({
    type: 'frame',
    frame,
    time: frame / 60,
    cameras: [{ name: 'main', position: [frame / 60 + 2 * POPS.filter((at) => frame >= at).length, 2, 0] }],
  }));
  return writeLog(folder, 'pops', frames);
}
