import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { Camscope } from '../support/command';

export interface App {
  agentUrl: string;
  viewerUrl: string;
  dataDir: string;
  command: Camscope;
}

export const test = base.extend<{ folder: string; serve: (...args: string[]) => Promise<App> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'camscope-e2e-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
  /** Starts `camscope --browser` with more arguments, and opens its viewer. An error in the page fails the test. */
  serve: async ({ page, folder }, use) => {
    const commands: Camscope[] = [];
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(async (...args) => {
      const dataDir = join(folder, 'data');
      const command = new Camscope(['--browser', '--no-open', '--port', '0', '--data-dir', dataDir, ...args]);
      commands.push(command);
      const viewerUrl = await command.printed('Viewer');
      await page.goto(viewerUrl);
      return { agentUrl: await command.printed('Listening'), viewerUrl, dataDir, command };
    });
    await page.close();
    await Promise.all(commands.map((command) => command.stop()));
    expect(errors).toEqual([]);
  },
});

export { expect };

export function panel(page: Page, title: string) {
  // The dock gives its groups the same role and names.
  return page.locator(`section[aria-label="${title}"]`);
}

/** The dock keeps an empty one of its own. */
export function alerts(page: Page) {
  return page.getByRole('alert').filter({ hasText: /./ });
}

export function button(within: Pick<Page, 'getByRole'>, name: string) {
  return within.getByRole('button', { name, exact: true });
}

/** Chooses an item of a browser's menu bar, through any submenus on the way. */
export async function choose(page: Page, menu: string, ...items: string[]) {
  await page.getByRole('menubar').getByRole('menuitem', { name: menu, exact: true }).click();
  for (const [depth, item] of items.entries())
    await page.getByRole('menu').nth(depth).getByText(item, { exact: true }).click();
}

export async function cursorFrame(page: Page) {
  return Number((await page.getByTestId('cursor-frame').innerText()).replaceAll(',', ''));
}

/** Past whatever has the focus, and quickly enough for thousands. */
export function press(page: Page, key: string, times = 1) {
  return page.evaluate(
    ([name, count]) => {
      for (let i = 0; i < count; i++)
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: name, bubbles: true }));
    },
    [key, times] as const,
  );
}

export async function seek(page: Page, frame: number) {
  const by = frame - (await cursorFrame(page));
  await press(page, by > 0 ? 'ArrowRight' : 'ArrowLeft', Math.abs(by));
  await expect.poll(() => cursorFrame(page)).toBe(frame);
}

export function runState(page: Page) {
  return page.getByRole('status', { name: 'State of the run' });
}

export function field(within: Pick<Page, 'getByRole'>, name: string) {
  return within.getByRole('spinbutton', { name, exact: true });
}

export async function enter(within: Pick<Page, 'getByRole'>, name: string, text: string) {
  await field(within, name).fill(text);
  await field(within, name).press('Enter');
}

/** The seconds that the timeline shows, from and to. */
export async function shownRange(page: Page) {
  const text = await page.getByRole('slider', { name: 'Cursor' }).getAttribute('aria-description');
  return text.match(/-?[\d.]+/g).map(Number);
}

/** The headings of the Findings panel's problems. */
export function problems(page: Page) {
  return page.getByRole('list', { name: 'Problems' }).locator('[aria-expanded]');
}
