import { type BrowserWindow, ipcMain } from 'electron';
import * as z from 'zod';
import type { Dialogs } from './dialogs';
import type { HubClient } from './hub-client';
import { menusSchema, setMenus } from './menu';
import { VIEWER_ORIGIN } from './security';

/** The main process's side of `preload/index.ts`. */
export function answerBridge(window: BrowserWindow, hub: HubClient, dialogs: Dialogs): void {
  function handle<T>(channel: string, schema: z.ZodType<T>, answer: (argument: T) => unknown): void {
    ipcMain.handle(channel, ({ senderFrame }, argument) => {
      const fromViewer =
        senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(`${VIEWER_ORIGIN}/`);
      if (!fromViewer) throw new Error('only the viewer may use the bridge');
      return answer(schema.parse(argument));
    });
  }
  const grant = (path: string | undefined): Promise<string> | undefined => (path ? hub.call('grant', path) : undefined);

  handle('choose-file', z.enum(['run', 'level']), async (purpose) => grant((await dialogs.open(purpose))[0]));
  handle('choose-files', z.enum(['files', 'folder']), async (kind) =>
    Promise.all((await dialogs.open(kind)).map(grant)),
  );
  handle('choose-save-path', z.string(), async (name) => grant(await dialogs.save(name)));
  handle('dropped-file', z.string(), grant);
  handle('set-menus', menusSchema, (menus) => setMenus(window, menus));
}
