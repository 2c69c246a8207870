import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication } from '@playwright/test';
import { PNG } from 'pngjs';
import { clickMenu, table, test } from './desktop-app';
import { alerts, button, enter, expect, field } from './fixtures';
import { endGames, startGame } from './gliding-game';
import { COLORS, pictureOf, pixelsOf } from './pictures';
import { info } from './runs';

test.afterEach(endGames);

/**
 * Stands in for the person at the system's dialogs, who gives these answers in turn. `null` is Cancel. It gives what
 * each dialog was shown with, once all have been answered.
 */
function answerDialogs(app: ElectronApplication, choose: () => Promise<unknown>, ...answers: (string | null)[]) {
  const shown = app.evaluate(
    ({ dialog, session }, paths) =>
      new Promise((resolve) => {
        const asked = [];
        const answer = (options) => {
          if (asked.push(options) === paths.length) resolve(asked);
          return paths[asked.length - 1];
        };
        dialog.showOpenDialog = async (_window, options) => {
          const path = answer(options);
          return { canceled: !path, filePaths: path ? [path] : [] };
        };
        dialog.showSaveDialog = async (_window, options) => {
          const path = answer(options);
          return { canceled: !path, filePath: path ?? '' };
        };
        globalThis.answerDownload = answer;
        globalThis.answersDownloads ??= session.defaultSession.on('will-download', (_event, item) =>
          item.setSavePath(globalThis.answerDownload(item.getSaveDialogOptions())),
        );
      }),
    answers,
  );
  return choose().then(() => shown);
}

test('Open and Save start where the last file was, and a typed name keeps its format', async ({ launch, folder }) => {
  const [logs, out] = ['logs', 'out'].map((name) => join(folder, name));
  for (const made of [logs, out]) mkdirSync(made);
  writeFileSync(join(logs, 'flight.csv'), table(30));
  writeFileSync(join(out, 'taken.foxglove.mcap'), 'earlier');
  const { app, page } = await launch();
  const open = () => clickMenu(app, 'open');
  const exportAs = (format: string) => async () => {
    await clickMenu(app, 'export');
    await page.getByRole('combobox', { name: 'Format' }).selectOption(format);
    await button(page.getByRole('dialog'), 'Export').click();
  };

  expect(await answerDialogs(app, open, null)).toMatchObject([
    {
      defaultPath: realpathSync(folder),
      filters: [{ extensions: expect.arrayContaining(['mcap', 'csv']) }, { extensions: ['*'] }],
    },
  ]);
  await answerDialogs(app, open, join(logs, 'flight.csv'));
  await expect(page).toHaveTitle('flight.csv – Camscope');
  expect(await answerDialogs(app, () => clickMenu(app, 'level'), null)).toMatchObject([
    { defaultPath: logs, filters: [{ extensions: ['glb', 'gltf'] }, {}] },
  ]);

  expect(await answerDialogs(app, () => clickMenu(app, 'save'), join(out, 'bug 1.2'))).toMatchObject([
    { defaultPath: join(logs, 'flight.mcap'), properties: expect.arrayContaining(['showOverwriteConfirmation']) },
  ]);
  await expect(page.getByText(`Saved ${join(out, 'bug 1.2.mcap')}.`)).toBeVisible();
  expect(await info(join(out, 'bug 1.2.mcap'))).toMatchObject({ frames: 30 });

  // The completed name is that of a file, so the dialog asks again.
  expect(await answerDialogs(app, exportAs('foxglove.mcap'), join(out, 'taken.mcap'), null)).toMatchObject([
    { defaultPath: join(out, 'flight.foxglove.mcap') },
    { defaultPath: join(out, 'taken.foxglove.mcap') },
  ]);
  await answerDialogs(app, exportAs('foxglove.mcap'), join(out, 'other.csv'));
  await expect(page.getByText(`Saved ${join(out, 'other.csv')}.`)).toBeVisible();
  expect(readFileSync(join(out, 'taken.foxglove.mcap'), 'utf8')).toBe('earlier');
  await expect(alerts(page)).toHaveCount(0);

  await app.close();
  const { app: again } = await launch();
  const nextFolder = async () => (await answerDialogs(again, () => clickMenu(again, 'open'), null))[0].defaultPath;
  expect(await nextFolder()).toBe(out);
  rmSync(out, { recursive: true });
  expect(await nextFolder()).toBe(realpathSync(folder));
});

test('a picture is saved with its level, and a pose reaches the clipboard', async ({ launch, folder }) => {
  const log = join(folder, 'floor.jsonl');
  const floor = { type: 'mesh', name: 'floor', positions: [-500, 0, -500, 0, 0, 500, 500, 0, -500] };
  const frames = [0, 1].map((time) => ({ type: 'frame', time, cameras: [{ name: 'main', position: [time, 2, 3] }] }));
  writeFileSync(log, [floor, ...frames].map((line) => `${JSON.stringify(line)}\n`).join(''));
  const { app, page } = await launch(log);
  // The view is there before its frames are, and a picture shows what the view does.
  const cameraPixels = async () => pixelsOf(await pictureOf(page.getByTestId('debug-canvas')), COLORS.firstCamera);
  await expect.poll(cameraPixels).not.toHaveLength(0);
  expect(await app.evaluate((electron) => electron.app.commandLine.hasSwitch('enable-unsafe-swiftshader'))).toBe(true);

  const path = join(folder, 'view.png');
  const savePicture = () => clickMenu(app, 'view-picture');
  const [options] = await answerDialogs(app, savePicture, path);
  expect(options).toMatchObject({ title: 'Save', filters: [{ extensions: ['png'] }, {}] });
  expect(options.defaultPath.replace(/\d+\.png$/, '')).toBe(join(folder, 'floor-frame-'));
  await expect.poll(() => existsSync(path) && readFileSync(path).includes('IEND')).toBe(true);
  const picture = PNG.sync.read(readFileSync(path));
  expect(pixelsOf(picture, COLORS.firstCamera).length).toBeGreaterThan(20);
  expect(pixelsOf(picture, COLORS.background, 4).length).toBeLessThan((picture.width * picture.height) / 2);
  await answerDialogs(app, savePicture, join(log, 'view.png'));
  await expect(alerts(page)).toContainText('could not be written');

  await page.bringToFront();
  await clickMenu(app, 'view-copy');
  await expect(page.getByText('Copied the debug camera')).toBeVisible();
  const pose = JSON.parse(await app.evaluate(({ clipboard }) => clipboard.readText()));
  expect([pose.position.length, Math.hypot(...pose.rotation)]).toEqual([3, expect.closeTo(1, 4)]);
});

test('with the menus of macOS, a key that the page leaves alone never edits the game', async ({ launch }) => {
  const { app, page } = await launch();
  const agentUrl = await page.getByText(/^ws:/).first().innerText();
  await app.evaluate(({ BrowserWindow, Menu }) => {
    // The app makes its template for macOS, and Electron builds and runs it for the system that it is on.
    const [{ platform }, build] = [process, Menu.buildFromTemplate];
    const runOn = (value: string) => Object.defineProperty(process, 'platform', { value });
    const setMenu = Menu.setApplicationMenu;
    Menu.buildFromTemplate = (template) => runOn(platform) && build(template);
    Menu.setApplicationMenu = (menu) => {
      setMenu(menu);
      runOn('darwin');
    };
    globalThis.asItIs = (work: () => void) => {
      runOn(platform);
      work();
      runOn('darwin');
    };
    runOn('darwin');
    // With no window manager, no window has the focus.
    BrowserWindow.getAllWindows()[0].isFocused = () => true;
  });
  const settings = { distance: 6 };
  startGame(agentUrl, 'glider').scope.tune('follow', settings);
  /** As macOS does it: the page has the key first, and then the first enabled item with that key. */
  const pressCommand = async (key: string) => {
    const taken = await page.evaluate((letter) => {
      const event = new KeyboardEvent('keydown', { key: letter, ctrlKey: true, bubbles: true, cancelable: true });
      return !document.activeElement.dispatchEvent(event);
    }, key);
    if (taken) return;
    await app.evaluate(({ BrowserWindow, Menu }, accelerator) => {
      const [window] = BrowserWindow.getAllWindows();
      const item = Menu.getApplicationMenu()
        .items.flatMap(({ submenu }) => submenu.items)
        .find((each) => each.enabled && each.accelerator === accelerator);
      globalThis.asItIs(() => item.click({ triggeredByAccelerator: true, metaKey: true }, window, window.webContents));
    }, `CmdOrCtrl+${key}`);
  };
  const distance = field(page, 'follow/distance');
  await enter(page, 'follow/distance', '7');
  await expect.poll(() => settings.distance).toBe(7);
  const canUndo = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('undo').enabled);
  await expect.poll(canUndo).toBe(true);

  await distance.press('End');
  await distance.press('5');
  await expect(distance).toHaveValue('75');
  await pressCommand('Z');
  await expect(distance).toHaveValue('7');
  await distance.press('Escape');

  // A dialog keeps the keys from the app's actions, which the menu must not then run.
  await clickMenu(app, 'bookmark');
  const text = page.getByRole('dialog').getByRole('textbox');
  await text.focus();
  await pressCommand('E');
  await app.evaluate(({ clipboard }) => clipboard.writeText('by the pillar'));
  await text.press('Control+v');
  await expect(text).toHaveValue('by the pillar');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  expect(settings.distance).toBe(7);
  await pressCommand('Z');
  await expect.poll(() => settings.distance).toBe(6);
});
