import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { SOFTWARE_SWITCHES } from '../../main/cli/software-drawing';
import { ROOT } from '../support/command';
import { test as base, expect } from './fixtures';

export const test = base.extend<{
  electron: (script: string, ...args: string[]) => Promise<ElectronApplication>;
  launch: (...args: string[]) => Promise<{ app: ElectronApplication; page: Page }>;
}>({
  /** Starts Electron, drawing as the command has it draw where there is no GPU. */
  electron: [
    async ({ folder }, use) => {
      base.skip(!process.env.ELECTRON_PATH, 'there is no Electron, or no display');
      const apps: ElectronApplication[] = [];
      await use(async (script, ...args) => {
        apps.push(await _electron.launch({ args: [script, ...SOFTWARE_SWITCHES, ...args], cwd: folder }));
        return apps.at(-1);
      });
      await Promise.allSettled(apps.map((app) => app.close()));
    },
    { auto: true },
  ],
  /** Starts the desktop app in the test's folder. */
  launch: ({ electron, folder }, use) =>
    use(async (...args) => {
      const app = await electron(ROOT, '--port', '0', '--data-dir', join(folder, 'data'), ...args);
      return { app, page: await app.firstWindow() };
    }),
});

/** Chooses an item of the native menus, once it is enabled. */
export function clickMenu(app: ElectronApplication, id: string) {
  const click = ({ Menu }, wanted: string) => {
    const item = Menu.getApplicationMenu()?.getMenuItemById(wanted);
    if (item?.enabled) item.click({});
    return item?.enabled;
  };
  return expect.poll(() => app.evaluate(click, id)).toBe(true);
}

export function table(rows: number) {
  return `time,x,y,z\n${Array.from({ length: rows }, (_, i) => `${i / 10},${i},2,3\n`).join('')}`;
}
