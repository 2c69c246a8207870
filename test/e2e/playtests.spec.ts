import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { levelOf, Play } from '../support/playtests';
import { clickMenu, test as desktopTest } from './desktop-app';
import { alerts, button, cursorFrame, expect, panel, test } from './fixtures';
import { writeLog } from './runs';

/** Two runs pop at x = 20, in frame 300 and after. The first also pops once upstairs. */
function writeWeek(folder: string) {
  const week = join(folder, 'week');
  mkdirSync(join(week, 'tuesday'), { recursive: true });
  const play = (by: number) => new Play('keep', levelOf(1)).to(20, 8).pops(2, 2, by);
  const files = [
    writeLog(week, 'ann', play(0.6).cut([0, 7, 0]).to(20, 8).pops(1, 2).messages),
    writeLog(join(week, 'tuesday'), 'bo', play(0.9).messages),
    writeLog(week, 'racer', new Play('racer').wait(2).messages),
  ];
  writeFileSync(join(week, 'broken.mcap'), 'not a recording');
  writeFileSync(join(week, 'notes.txt'), 'Ask about the cellar.');
  return { week, files };
}

const moments = (page: Page) => page.getByRole('list', { name: 'Moments' }).getByRole('button');
const levels = (page: Page) => page.getByRole('navigation', { name: 'Levels' }).getByRole('button');

async function drop(page: Page, files: string[]) {
  const client = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await client.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 15,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

test('a folder of playtests becomes a map, whose hot spot opens a run at its fault', async ({
  page,
  serve,
  folder,
}) => {
  const { week } = writeWeek(folder);
  await serve();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open playtests').click();
  await (await chooser).setFiles(week);
  await expect(page).toHaveTitle('week – Camscope');
  await expect(alerts(page)).toHaveText(/^broken\.mcap could not be read[^.]*\.$/);
  await expect(levels(page)).toHaveText([/^keep2 runs/, /^racer1 run/]);
  await expect(panel(page, 'Problems')).toContainText(/5 times.*in 2 of 2 runs/);

  await page.getByRole('button', { name: /^Floor 2/ }).click();
  await page.locator('[data-spot] path:not(.around)').click({ position: { x: 1, y: 4 } });
  await expect(moments(page)).toHaveText([/^ann\.jsonl/]);
  await page.getByRole('button', { name: /^Floor 1/ }).click();
  await page.locator('.trouble-map .number').click();
  await expect(moments(page)).toHaveText([/^bo\.jsonl/, /^bo\.jsonl/, /^ann\.jsonl/, /^ann\.jsonl/]);
  await moments(page).filter({ hasText: 'bo.jsonl, 9.97 s' }).click();
  await expect(page).toHaveTitle('bo.jsonl – Camscope');
  await expect.poll(() => cursorFrame(page)).toBe(300);

  await button(page, 'Trouble map').click();
  await page.reload();
  await expect(moments(page)).toHaveCount(4);
  await drop(page, [join(week, 'tuesday')]);
  await expect(page).toHaveTitle('tuesday – Camscope');
  await expect(levels(page)).toHaveText([/^keep1 run/]);
});

desktopTest('the desktop app takes several files, and a folder from its menu', async ({ launch, folder }) => {
  const { week, files } = writeWeek(folder);
  const { app, page } = await launch(files[0], files[1]);
  await expect(page).toHaveTitle('2 files – Camscope');
  await app.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, week);
  await clickMenu(app, 'open-playtests');
  await expect(levels(page)).toHaveCount(2);
  await drop(page, files);
  await expect(page).toHaveTitle('3 files – Camscope');
});
