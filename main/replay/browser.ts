import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { InputError, messageOf } from '../../protocol/errors';
import type { TapeHead } from '../../protocol/tape/format';
import { hasDisplay } from '../cli/find-electron';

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
  page: Page;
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

/** The app's own, if it is running or has been downloaded. A replay does not download it. It cannot start with no display. */
function findOwnElectron(dist: string): string | undefined {
  try {
    const folder = dirname(createRequire(join(dist, 'main', 'cli.cjs')).resolve('electron'));
    const path = process.env.CAMSCOPE_ELECTRON ?? join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** A browser with no window and a fresh profile, which looks to a page like the one that the tape was recorded in. */
export async function openBrowser(head: TapeHead, dist: string, given: string | undefined): Promise<OpenBrowser> {
  const path = given ?? findBrowser() ?? (hasDisplay() ? findOwnElectron(dist) : undefined);
  if (path === undefined)
    throw new InputError(
      'a replay needs Chrome, Edge or Chromium, and none is installed',
      'install one, or name it with --browser-path',
    );
  if (!existsSync(path)) throw new InputError(`there is no browser at ${path}`);
  const closers: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const closer of closers.reverse()) await closer();
  };
  try {
    const start = /^electron(\.exe)?$/i.test(basename(path)) ? startElectron : startChromium;
    const page = await start({ path, head, dist, onClose: (closer) => closers.push(closer) });
    await page.setViewportSize({
      width: Math.max(1, Math.round(head.width)),
      height: Math.max(1, Math.round(head.height)),
    });
    return { page, close };
  } catch (error) {
    await close();
    throw new InputError(`the browser at ${path} did not start: ${reasonOf(error)}`);
  }
}

interface Start {
  path: string;
  head: TapeHead;
  dist: string;
  onClose(closer: () => Promise<void>): void;
}

/** Chromium does not start as root with its sandbox. */
const canSandbox = (): boolean => process.getuid?.() !== 0;

async function startChromium({ path, head, onClose }: Start): Promise<Page> {
  const browser = await (await import('playwright-core')).chromium.launch({
    executablePath: path,
    args: SWITCHES,
    chromiumSandbox: canSandbox(),
    timeout: START_MS,
    ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
  });
  onClose(() => browser.close());
  const { pixelRatio: deviceScaleFactor, hasTouch, userAgent, locale, timeZone: timezoneId } = head;
  const context = await browser.newContext({
    ...{ deviceScaleFactor, hasTouch, userAgent, locale, timezoneId },
    serviceWorkers: 'block',
    acceptDownloads: false,
  });
  return context.newPage();
}

async function startElectron({ path, head, dist, onClose }: Start): Promise<Page> {
  const profile = await mkdtemp(join(tmpdir(), 'camscope-replay-'));
  onClose(() => rm(profile, { recursive: true, force: true, maxRetries: 5 }));
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env as Record<string, string>;
  const app = await (await import('playwright-core'))._electron.launch({
    executablePath: path,
    args: [join(dist, 'main', 'replay-window.cjs'), ...SWITCHES, `--user-data-dir=${profile}`],
    chromiumSandbox: canSandbox(),
    ...{ env, locale: head.locale, timezoneId: head.timeZone, timeout: START_MS },
  });
  const child = app.process();
  const exited = once(child, 'exit');
  // It would wait for a page that hangs.
  onClose(async () => void (await Promise.allSettled([app.evaluate((electron) => electron.app.exit()), exited])));
  return app.firstWindow();
}

/** The first line of one of Playwright's errors, without the name of its call. */
export function reasonOf(error: unknown): string {
  return messageOf(error)
    .split('\n')[0]
    .replace(/^\w+\.\w+: /, '');
}
