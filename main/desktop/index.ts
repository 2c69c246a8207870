import { join, resolve } from 'node:path';
import { CommanderError } from 'commander';
import { app, BrowserWindow, Menu, nativeTheme } from 'electron';
import { messageOf } from '../../protocol/errors';
import { NEEDS_WEBGL, NO_WEBGL } from '../cli/software-drawing';
import { DIST } from '../paths';
import { parseArguments } from './arguments';
import { answerBridge } from './bridge';
import { Dialogs } from './dialogs';
import { HubClient } from './hub-client';
import { lockDown, serveViewer, VIEWER_ORIGIN } from './security';
import { lacksWebGl } from './webgl';

/** A hub that cannot finish its recordings in this time is stuck, and they open as cut off. */
const CLOSE_MS = 5000;

async function main(): Promise<void> {
  const { files, flags } = parseArguments(process.argv, app.getAppPath());
  app.setName('Camscope');
  app.setPath('userData', resolve(flags.dataDir, 'desktop'));
  lockDown();
  // With no GPU, as in a virtual machine or over a remote desktop, Chromium no longer draws WebGL in software unless
  // it is asked. It warns against this for pages that are not trusted, and the window shows only the app's own.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  Menu.setApplicationMenu(null);
  await app.whenReady();
  if (app.commandLine.hasSwitch(NEEDS_WEBGL) && (await lacksWebGl())) return app.exit(NO_WEBGL);
  nativeTheme.themeSource = 'dark';

  let closing = false;
  const hub = new HubClient(() => closing || process.stderr.write('camscope: the hub has stopped\n'));
  const { address, agentUrl, viewerToken } = await hub.call('start', flags);
  process.stdout.write(`Listening: ${agentUrl}\n`);
  if (files.length > 0) await hub.call('open', [files.map((file) => resolve(file)), flags]);

  app.on('window-all-closed', () => app.quit());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    closing = true;
    setTimeout(() => app.exit(), CLOSE_MS);
    const exit = (): void => app.exit();
    hub.call('close', undefined).then(exit, exit);
  });

  serveViewer(join(DIST, 'renderer'), address);
  const window = new BrowserWindow({
    width: 1500,
    height: 940,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: '#14161a',
    icon: join(DIST, 'renderer', 'icon.png'),
    webPreferences: { preload: join(DIST, 'preload', 'index.cjs'), sandbox: true, contextIsolation: true },
  });
  const report = (text: string): void => void hub.call('report', text).catch(() => {});
  const dialogs = new Dialogs(window, join(app.getPath('userData'), 'dialogs.json'), report);
  if (files.length > 0) void dialogs.remember(resolve(files[0]));
  answerBridge(window, hub, dialogs);
  const query = new URLSearchParams({ token: viewerToken, hub: address, ...(flags.demo && { demo: '1' }) });
  await window.loadURL(`${VIEWER_ORIGIN}/index.html?${query}`);
}

main().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) process.stderr.write(`camscope: ${messageOf(error)}\n`);
  app.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : 2);
});
