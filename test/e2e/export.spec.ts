import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { camscope } from '../support/command';
import { alerts, button, choose, expect, test } from './fixtures';

test('a run is exported for Foxglove from the app, which says what that file is when it is opened', async ({
  page,
  serve,
  folder,
}) => {
  const table = join(folder, 'flight.csv');
  writeFileSync(table, 'time,x,y,z\n0,0,2,3\n0.1,1,2,3\n');
  await serve(table);
  await expect(page).toHaveTitle('flight.csv – Camscope');
  await choose(page, 'File', 'Export…');
  await page.getByRole('combobox', { name: 'Format' }).selectOption('foxglove.mcap');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page.getByRole('dialog'), 'Export').click(),
  ]);
  expect(download.suggestedFilename()).toBe('flight.foxglove.mcap');

  // Whatever it is then called.
  const renamed = join(folder, 'renamed.mcap');
  await download.saveAs(renamed);
  const said = 'this is an export for Foxglove and Lichtblick';
  expect(await camscope('check', renamed)).toMatchObject({ code: 2, stderr: expect.stringContaining(said) });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose(page, 'File', 'Open…')]);
  await chooser.setFiles(renamed);
  await expect(alerts(page)).toContainText(said);
});
