import { writeFileSync } from 'node:fs';
import { openFile } from '../../../main/files/open';
import { camscope } from '../../support/command';

/** Saves what the agent of a tagged page has kept, as a game's own key for it would. */
export async function saveFlight(page, path: string) {
  const text = await page.evaluate(() =>
    btoa(Array.from(window.camscope.flightRecording(), (byte) => String.fromCharCode(byte)).join('')),
  );
  writeFileSync(path, Buffer.from(text, 'base64'));
  return path;
}

export async function replay(...args: string[]) {
  const { code, stdout, stderr } = await camscope('replay', ...args, '--json');
  if (!stdout) throw new Error(stderr);
  return { code, report: JSON.parse(stdout) };
}

export async function framesOf(path: string) {
  const frames = [];
  for await (const group of (await openFile(path)).messages)
    frames.push(...group.filter(({ type }) => type === 'frame'));
  return frames;
}
