import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { Camscope } from '../support/command';
import { clickMenu, table, test } from './desktop-app';
import { alerts, button, cursorFrame, expect, panel } from './fixtures';
import { driveTheDemo } from './live-loop';
import { CLAMP, lookPastTheZenith, startProject } from './replay/project';
import { saveFlight } from './replay/tools';
import { info } from './runs';
import { eventually, view } from './three/hub';

test('the demo can be paused, stepped, slowed, tuned and scrubbed in the desktop app', async ({ launch, folder }) => {
  const { app, page } = await launch('--demo');
  await driveTheDemo(page);

  await clickMenu(app, 'pause');
  await expect(button(page, 'Resume')).toBeVisible();
  const frames = await cursorFrame(page);
  await app.close();
  const recordings = join(folder, 'data', 'recordings');
  const recorded = await info(join(recordings, readdirSync(recordings)[0]));
  expect(recorded).toMatchObject({ name: 'demo', truncated: false, dropped: 0 });
  expect(recorded.frames).toBeGreaterThan(frames);
});

test('files open from the command line and the menu, and save through a dialog', async ({ launch, folder }) => {
  const [first, second, saved] = ['first.csv', 'second.csv', 'saved.mcap'].map((name) => join(folder, name));
  writeFileSync(first, table(20));
  writeFileSync(second, table(30));
  const { app, page } = await launch(first);
  await expect(page).toHaveTitle('first.csv – Camscope');

  await app.evaluate(
    ({ dialog }, [open, save]) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [open] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: save });
    },
    [second, saved],
  );
  await clickMenu(app, 'open');
  await expect(page).toHaveTitle('second.csv – Camscope');
  await clickMenu(app, 'layer-grid');
  await expect(page.getByRole('checkbox', { name: 'Grid' })).not.toBeChecked();
  await clickMenu(app, 'save');
  await expect.poll(() => existsSync(saved)).toBe(true);
  expect(await info(saved)).toMatchObject({ frames: 30 });

  // A dropped file reaches the hub by its path, and is not copied.
  const client = await page.context().newCDPSession(page);
  const data = { items: [], files: [saved], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await client.send('Input.dispatchDragEvent', { type, x: 300, y: 15, data });
  await expect(page).toHaveTitle('saved.mcap – Camscope');
});

test('the window is locked down', async ({ launch }) => {
  const { app, page } = await launch();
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
    bridge: ['chooseFile', 'chooseFiles', 'chooseSavePath', 'droppedFile', 'onAction', 'setMenus'],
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

test('a port in use is named in the window, with the address that it has instead', async ({ launch }) => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  const { port } = other.address();
  const { page } = await launch('--port', String(port));
  await expect(alerts(page)).toContainText(new RegExp(`Port ${port} is in use.*This window listens at ws:`));
  other.close();
});

test('the command starts the app as Windows needs, again if it has no WebGL, and ends with it', async ({ folder }) => {
  test.skip(process.platform !== 'linux', 'the stand-in for a machine with no GPU is a shell script');
  // The real Electron, which has no WebGL until it is told to draw in software.
  writeFileSync(
    join(folder, 'electron'),
    `#!/bin/sh
    echo "$*" >> "${folder}/starts"
    case "$*" in *use-angle=swiftshader*) off= ;; *) off="--disable-gpu --disable-software-rasterizer" ;; esac
    exec "${process.env.ELECTRON_PATH}" $off "$@"`,
    { mode: 0o755 },
  );
  const origin = 'https://game.example';
  const command = new Camscope(['--allow-origin', origin, '--port', '0', '--data-dir', folder], {
    env: { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: folder },
  });
  const game = new WebSocket(await command.printed('Listening'), { origin });
  await once(game, 'open');
  game.close();
  expect(await command.stop()).toBe(0);
  expect(command.stdout).toMatch(/^Listening: \S+\n$/);
  expect(existsSync(join(folder, 'desktop'))).toBe(true);

  const starts = readFileSync(join(folder, 'starts'), 'utf8').trim().split('\n');
  expect(starts.map((line) => line.includes('swiftshader'))).toEqual([false, true]);
  // On Windows, nothing may follow a URL until a `--` has come.
  for (const line of starts) expect(line.split(' -- ')[0]).not.toContain(origin);
});

test('a game that Electron loads from a file is let in by the flag that the hub advises', async ({
  electron,
  folder,
}) => {
  const [main, html] = ['main.cjs', 'index.html'].map((name) => join(folder, name));
  writeFileSync(
    main,
    `const { app, BrowserWindow } = require('electron');
    app.setPath('userData', __dirname);
    app.whenReady().then(() => new BrowserWindow().loadURL('about:blank'));`,
  );
  const game = await (await electron(main)).firstWindow();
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

test('a fix is proved in the desktop app, whatever Node its Electron has', async ({
  page: game,
  serve,
  launch,
  folder,
}) => {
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

    const { page } = await launch(bug);
    await button(page, 'Replay').click();
    await expect(panel(page, 'Compare').getByRole('status')).toHaveText('1 problem is fixed. Nothing is new.');
  } finally {
    await project.stop();
  }
});
