import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { InputError, messageOf } from '../../protocol/errors';
import type { TapeHead } from '../../protocol/tape/format';

const COMMANDS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const MAC_APPS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'Chromium/Application/chrome.exe',
];
const START_MS = 60_000;

const SWITCHES = [
  // WebGL with no GPU. Nothing is drawn, so its speed does not matter.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--mute-audio',
  // A worker's WebSocket passes every other guard. It alone takes this proxy, whose name is never looked up.
  '--proxy-server=http=direct://;https=direct://;socks=socks5://no-sockets.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP no-sockets.invalid ~NOTFOUND',
];

export interface OpenBrowser {
  context: BrowserContext;
  /** It resolves when no process of it is left. */
  close(): Promise<void>;
}

/** Chrome, Edge or Chromium, where this system installs them. */
export function findBrowser({ env, platform }: Pick<NodeJS.Process, 'env' | 'platform'> = process): string | undefined {
  const inEach = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  const installed =
    platform === 'win32'
      ? inEach([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], WINDOWS_APPS)
      : platform === 'darwin'
        ? inEach(
            ['/', env.HOME],
            MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`),
          )
        : [];
  const all = [
    env.CHROME_PATH,
    env.CHROMIUM_PATH,
    ...installed,
    ...inEach((env.PATH ?? '').split(delimiter), COMMANDS),
  ];
  return all.find((path) => path && existsSync(path));
}

/** A browser with no window and a fresh profile, which looks to a page like the one that the tape was recorded in. */
export async function openBrowser(head: TapeHead, path = findBrowser()): Promise<OpenBrowser> {
  if (path === undefined)
    throw new InputError(
      'a replay needs Chrome, Edge or Chromium, and none was found. Install one',
      'or name it with --browser-path',
    );
  if (!existsSync(path)) throw new InputError(`there is no browser at ${path}`);
  // Loaded on demand: it would slow the start of every command.
  const { chromium } = await import('playwright-core');
  const browser = await chromium
    .launch({
      executablePath: path,
      args: SWITCHES,
      // Chromium does not start as root with its sandbox.
      chromiumSandbox: process.getuid?.() !== 0,
      timeout: START_MS,
      ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
    })
    .catch((error) => {
      throw new InputError(`the browser at ${path} did not start: ${reasonOf(error)}`);
    });
  const close = (): Promise<void> => browser.close();
  try {
    const context = await browser.newContext({
      viewport: { width: Math.max(1, Math.round(head.width)), height: Math.max(1, Math.round(head.height)) },
      deviceScaleFactor: head.pixelRatio,
      hasTouch: head.hasTouch,
      userAgent: head.userAgent,
      locale: head.locale,
      timezoneId: head.timeZone,
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    return { context, close };
  } catch (error) {
    await close();
    throw new InputError(`the browser cannot be set up as the tape says: ${reasonOf(error)}`);
  }
}

/** The first line of one of Playwright's errors, without the name of its call. */
export function reasonOf(error: unknown): string {
  return messageOf(error)
    .split('\n')[0]
    .replace(/^\w+\.\w+: /, '');
}
