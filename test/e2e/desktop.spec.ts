import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { _electron, type ElectronApplication } from '@playwright/test';
import { Camscope, ROOT } from '../support/command';
import { alerts, button, cursorFrame, expect, panel, test } from './fixtures';
import { driveTheDemo } from './live-loop';
import { CLAMP, lookPastTheZenith, startProject } from './replay/project';
import { saveFlight } from './replay/tools';
import { info } from './runs';
import { eventually, view } from './three/hub';

test.skip(!process.env.ELECTRON_PATH, 'there is no Electron, or no display');

const SWITCHES = [
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
];
let app: ElectronApplication | undefined;

async function launch(folder: string, ...args: string[]) {
  app = await _electron.launch({
    args: [ROOT, ...SWITCHES, '--port', '0', '--data-dir', join(folder, 'data'), ...args],
  });
  return { app, page: await app.firstWindow() };
}

const clickMenu = (id: string) =>
  expect
    .poll(() =>
      app?.evaluate(({ Menu }, wanted) => {
        const item = Menu.getApplicationMenu()?.getMenuItemById(wanted);
        if (item?.enabled) item.click();
        return item?.enabled;
      }, id),
    )
    .toBe(true);

test.afterEach(() => app?.close().catch(() => {}));

test('the demo can be paused, stepped, slowed, tuned and scrubbed in the desktop app', async ({ folder }) => {
  const { app, page } = await launch(folder, '--demo');
  await driveTheDemo(page);

  await clickMenu('pause');
  await expect(button(page, 'Resume')).toBeVisible();
  const frames = await cursorFrame(page);
  await app.close();
  const recordings = join(folder, 'data', 'recordings');
  const recorded = await info(join(recordings, readdirSync(recordings)[0]));
  expect(recorded).toMatchObject({ name: 'demo', truncated: false, dropped: 0 });
  expect(recorded.frames).toBeGreaterThan(frames);
});

test('files open from the command line and the menu, and save through a dialog', async ({ folder }) => {
  const table = (rows: number) =>
    `time,x,y,z\n${Array.from({ length: rows }, (_, i) => `${i / 10},${i},2,3`).join('\n')}`;
  const [first, second, saved] = ['first.csv', 'second.csv', 'saved.mcap'].map((name) => join(folder, name));
  writeFileSync(first, table(20));
  writeFileSync(second, table(30));
  const { app, page } = await launch(folder, first);
  await expect(page).toHaveTitle('first.csv – Camscope');

  await app.evaluate(
    ({ dialog }, [open, save]) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [open] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: save });
    },
    [second, saved],
  );
  await clickMenu('open');
  await expect(page).toHaveTitle('second.csv – Camscope');
  await clickMenu('layer-grid');
  await expect(page.getByRole('checkbox', { name: 'Grid' })).not.toBeChecked();
  await clickMenu('save');
  await expect.poll(() => existsSync(saved)).toBe(true);
  expect(await info(saved)).toMatchObject({ frames: 30 });

  // A dropped file reaches the hub by its path, and is not copied.
  const client = await page.context().newCDPSession(page);
  const data = { items: [], files: [saved], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await client.send('Input.dispatchDragEvent', { type, x: 300, y: 15, data });
  await expect(page).toHaveTitle('saved.mcap – Camscope');
});

test('the window is locked down', async ({ folder }) => {
  const { app, page } = await launch(folder);
  await expect(page.getByText('Listening for games at')).toBeVisible();
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  });
  expect(
    await page.evaluate(async () => {
      const script = Object.assign(document.createElement('script'), { textContent: 'window.injected = true' });
      document.body.append(script);
      return {
        origin: location.origin,
        node: [typeof require, typeof process],
        bridge: Object.keys(window.camscope).sort(),
        inlineScriptRan: 'injected' in window,
        opened: window.open('about:blank'),
        notifications: await Notification.requestPermission(),
        forgedDrop: await window.camscope.droppedFile({ path: '/some/file' }),
      };
    }),
  ).toEqual({
    origin: 'app://viewer',
    node: ['undefined', 'undefined'],
    bridge: ['chooseFile', 'chooseSavePath', 'droppedFile', 'onAction', 'setMenus'],
    inlineScriptRan: false,
    opened: null,
    notifications: 'denied',
    forgedDrop: undefined,
  });
  const served = (url: string) => app.evaluate(async ({ net }, wanted) => (await net.fetch(wanted)).status, url);
  expect(
    await Promise.all(
      ['app://viewer/icon.svg', 'app://viewer/..%2Fmain%2Fcli.cjs', 'app://other/icon.svg'].map(served),
    ),
  ).toEqual([200, 404, 404]);
  const prevented = app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    return new Promise((resolve) => {
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented));
      webContents.executeJavaScript('location.href = "app://viewer/icon.svg"');
    });
  });
  expect(await prevented).toBe(true);
});

test('a port in use is named in the window, with the address that it has instead', async ({ folder }) => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  const { port } = other.address();
  const { page } = await launch(folder, '--port', String(port));
  await expect(alerts(page)).toContainText(new RegExp(`Port ${port} is in use.*This window listens at ws:`));
  other.close();
});

test('the command starts the desktop app, and ends with it', async ({ folder }) => {
  const command = new Camscope(['--port', '0', '--data-dir', folder]);
  await command.printed('Listening');
  expect(await command.stop()).toBe(0);
  expect(command.stdout).not.toContain('Viewer:');
});

test('a game that Electron loads from a file is let in by the flag that the hub advises', async ({ folder }) => {
  const [main, html] = ['main.cjs', 'index.html'].map((name) => join(folder, name));
  writeFileSync(
    main,
    `const { app, BrowserWindow } = require('electron');
    app.setPath('userData', __dirname);
    app.whenReady().then(() => new BrowserWindow().loadURL('about:blank'));`,
  );
  app = await _electron.launch({ args: [main, ...SWITCHES] });
  const game = await app.firstWindow();
  const recordWith = async (...flags: string[]) => {
    const hub = new Camscope(['record', '--port', '0', '--once', '--out', join(folder, 'run.mcap'), ...flags]);
    const tag = `<script src="${(await hub.printed('Listening')).replace('ws', 'http').replace('agent', 'auto.js')}"></script>`;
    const play = `const scope = window[Symbol.for('camscope.page')].connect({ url: document.scripts[0].dataset.url });
      scope.frame(0.1, () => {});
      scope.close();`;
    writeFileSync(html, `${tag}<script>${play}</script>`);
    await game.goto(pathToFileURL(html).href);
    return { code: await hub.exited, said: hub.stderr };
  };
  const refused = await recordWith();
  expect(refused).toEqual({ code: 1, said: expect.stringContaining('--allow-origin file://') });
  expect(await recordWith('--allow-origin', 'file://')).toEqual({ code: 0, said: expect.stringContaining('1 frame') });
});

test('a fix is proved in the desktop app, whatever Node its Electron has', async ({ page: game, serve, folder }) => {
  const hub = await serve();
  const project = await startProject(folder, hub.agentUrl);
  try {
    await game.setViewportSize({ width: 240, height: 160 });
    await game.goto(project.address);
    const run = await view(hub.viewerUrl, 'yard');
    await eventually(() => run.camera()).toBeDefined();
    await lookPastTheZenith(game, run);
    const bug = await saveFlight(game, join(folder, 'bug.camscope'));
    run.close();
    await game.close();
    await hub.command.stop();
    await project.save(CLAMP);

    const { page } = await launch(folder, bug);
    await button(page, 'Replay').click();
    await expect(panel(page, 'Compare').getByRole('status')).toHaveText('1 problem is fixed. Nothing is new.');
  } finally {
    await project.stop();
  }
});
