import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { camscope } from '../support/command';
import { stockRead } from '../support/recordings';
import { alerts, button, choose, cursorFrame, expect, panel, shownRange, test } from './fixtures';
import { info, writeLog } from './runs';

/** Ten seconds at 20 Hz, with x equal to the time, and an event at each of 2 and 6 s. */
function writeWalk(folder: string) {
  const lines = Array.from({ length: 201 }, (_, i) => ({
    type: 'frame',
    time: i / 20,
    cameras: [{ name: 'main', position: [i / 20, 1, 0] }],
    events: i === 40 || i === 120 ? [{ name: 'door', text: `opened ${i}` }] : undefined,
  }));
  const wall = { type: 'mesh', name: 'wall', positions: [0, 0, -5, 9, 0, -5, 0, 3, -5] };
  return writeLog(folder, 'walk', [wall, ...lines]);
}

async function openThroughMenu(page, path: string) {
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'File', 'Open…');
  await (await chooser).setFiles(path);
}

test('a log plays, steps both ways, jumps between events, loops a range and saves it as a clip', async ({
  page,
  serve,
  folder,
}) => {
  await serve(writeWalk(folder));
  const cursor = page.getByRole('slider', { name: 'Cursor' });
  await expect(cursor).toHaveAttribute('aria-valuemax', '10');
  const press = async (key: string, frame: number) => {
    await page.keyboard.press(key);
    await expect.poll(() => cursorFrame(page)).toBe(frame);
  };
  await press(']', 40);
  await press('ArrowRight', 41);
  await press('ArrowLeft', 40);
  await page.keyboard.press('i');
  await press('Shift+ArrowRight', 60);
  await page.keyboard.press('o');
  await press(']', 120);
  await expect(page.getByTestId('value position')).toHaveText('6.00, 1.00, 0.00');
  await expect(page.getByTestId('range')).toHaveText('2.00 s to 3.00 s');
  await page.keyboard.press('z');
  await expect.poll(() => shownRange(page)).toEqual([2, 3]);
  await expect(cursor).toHaveAttribute('aria-valuemax', '10');

  await page.keyboard.press('r');
  await page.keyboard.press('Space');
  await expect.poll(() => cursorFrame(page)).toBeLessThanOrEqual(60);
  let last = 0;
  const wrapped = async () => {
    const [before, now] = [last, await cursorFrame(page)];
    expect(now >= 40 && now <= 60).toBe(true);
    last = now;
    return now < before;
  };
  await expect.poll(wrapped, { intervals: [130] }).toBe(true);
  await page.keyboard.press('r');
  await page.getByRole('combobox', { name: 'Playback speed' }).selectOption('4');
  await expect.poll(() => cursorFrame(page)).toBe(200);
  await expect(button(page, 'Play back')).toBeVisible();

  const download = page.waitForEvent('download');
  await button(page, 'Save the range as a clip…').click();
  const clip = join(folder, (await download).suggestedFilename());
  await (await download).saveAs(clip);
  expect(await info(clip)).toMatchObject({ frames: 21, start: 2, end: 3, triangles: 1 });
});

test('a bookmark is kept in the recording, which is then a recent file', async ({ page, serve, folder }) => {
  const recording = join(folder, 'walk.mcap');
  await camscope('export', writeWalk(folder), '--out', recording);
  await serve(recording);
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '10');
  await page.keyboard.press(']');
  await page.keyboard.press('b');
  await page.getByRole('textbox', { name: 'Note' }).fill('<b>swings</b> here');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await info(recording)).marks).toMatchObject([{ time: 2, text: '<b>swings</b> here' }]);

  await choose(page, 'File', 'Close this run');
  await panel(page, 'Recent recordings')
    .getByRole('button', { name: /walk\.mcap/ })
    .click();
  await page.getByRole('tab', { name: 'Bookmarks' }).click();
  await page.getByRole('option', { name: '<b>swings</b> here' }).click();
  await expect.poll(() => cursorFrame(page)).toBe(40);
  await button(page, 'Remove the bookmark').click();
  await expect.poll(async () => (await info(recording)).marks).toEqual([]);
});

test('what a table leaves open is shown, and can be changed', async ({ page, serve, folder }) => {
  const table = join(folder, 'table.csv');
  writeFileSync(table, 'time;x;y;z\n0;0;1,5;0\n1;100;1,5;0\n2;200;1,5;0\n');
  await serve();
  await openThroughMenu(page, table);
  await expect(page.getByText(/^Assumed: /)).toBeVisible();
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '2');
  await page.keyboard.press('End');
  await expect(page.getByTestId('value speed')).toHaveText('100.00');
  await button(page, 'Change…').click();
  await page.getByRole('dialog').locator('select[name=preset]').selectOption('unreal');
  await button(page, 'Read again').click();
  await expect(panel(page, 'Inspector')).toContainText('cm');
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '2');
  await page.keyboard.press('End');
  await expect(page.getByTestId('value speed')).toHaveText('1.00');
  await expect(page.getByRole('combobox', { name: 'Game or file' }).getByRole('option')).toHaveCount(2);
});

test('a broken file names its line, and one that was cut off opens with a warning', async ({ page, serve, folder }) => {
  const log = readFileSync(writeWalk(folder), 'utf8');
  const broken = join(folder, 'broken.jsonl');
  writeFileSync(broken, log.replace('"time":0.1,', '"time":"soon",'));
  await serve();
  await openThroughMenu(page, broken);
  await expect(alerts(page)).toContainText(/broken\.jsonl.*line 4.*time must be a number/);
  await button(page, 'Dismiss').click();

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'cut.jsonl'));
      return transfer;
    },
    log.slice(0, -20),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(page).toHaveTitle('cut.jsonl – Camscope');
  await expect(alerts(page)).toContainText('cut off');
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '9.95');
});

test('the layout is remembered by the next start', async ({ page, serve, folder }) => {
  const log = writeWalk(folder);
  const { command, dataDir } = await serve(log);
  await page.getByRole('tab', { name: 'Events' }).click();
  await choose(page, 'View', 'Trails', '3 s');
  const stored = () => JSON.stringify(JSON.parse(readFileSync(join(dataDir, 'settings.json'), 'utf8')).preferences);
  await expect.poll(stored).toContain('"activeView":"events"');
  await expect.poll(stored).toContain('"view.trailSeconds":3');
  await command.stop();
  await serve(log);
  await expect(page.getByRole('option', { name: 'opened 40' })).toBeVisible();
});

test('the event log finds one row in a million', async ({ page, serve, folder }) => {
  const frame = (i: number) => ({
    type: 'frame',
    time: i / 60,
    events: Array.from({ length: 1000 }, (_, n) => ({
      name: n % 2 ? 'timer' : 'trigger',
      text: i === 765 && n === 4 ? 'the Needle (1)' : `tick ${n}`,
    })),
  });
  await serve(
    writeLog(
      folder,
      'events',
      Array.from({ length: 1000 }, (_, i) => frame(i)),
    ),
  );
  await page.getByRole('tab', { name: 'Events' }).click();
  const shown = page.getByTestId('event-count');
  const rows = page.getByRole('listbox', { name: 'Event log' }).getByRole('option');
  await expect(shown).toHaveText('1,000,000 of 1,000,000');
  await page.keyboard.press('Escape');
  await choose(page, 'Playback', 'Move the cursor', 'Last frame');
  await expect(rows.last()).toHaveText(/16\.650 s.*tick 999$/);
  expect(await rows.count()).toBeLessThan(30);
  await page.getByRole('checkbox', { name: 'Show timer events' }).uncheck();
  await expect(shown).toHaveText('500,000 of 1,000,000');
  await page.getByRole('searchbox', { name: 'Search the events' }).fill('needle (1');
  await expect(shown).toHaveText('1 of 1,000,000');
  await rows.click();
  await expect.poll(() => cursorFrame(page)).toBe(765);
});

test('a recording with a damaged chunk says what is missing, and is never called clear', async ({
  page,
  serve,
  folder,
}) => {
  const recording = join(folder, 'walk.mcap');
  await camscope('export', writeWalk(folder), '--out', recording);
  const bytes = readFileSync(recording);
  bytes[(await stockRead(bytes)).chunks[2].end - 5] ^= 0xff;
  writeFileSync(recording, bytes);
  await serve(recording);
  await expect(alerts(page)).toContainText(/incomplete: the recording is damaged.*between/);
  await button(page, '0 problems, incomplete').click();
  await expect(panel(page, 'Findings')).toContainText('that could be read');
  await page.getByRole('button', { name: /^Incomplete/ }).click();
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(0);
  expect(readFileSync(recording)).toEqual(bytes);
});

test('a run can be kept from the disk budget, and let go again', async ({ page, serve, folder }) => {
  await serve(writeWalk(folder));
  await expect(page).toHaveTitle('walk.jsonl – Camscope');
  await choose(page, 'File', 'Keep this run');
  await choose(page, 'File', 'Close this run');
  const recent = panel(page, 'Recent recordings');
  await expect(recent).toContainText(/KB kept/);
  await button(recent, 'Let the disk budget remove it').click();
  await expect(recent).not.toContainText('kept');
});
