import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alerts, button, choose, cursorFrame, expect, panel, test } from './fixtures';

const lines = (cells: (i: number) => unknown[]) => Array.from({ length: 101 }, (_, i) => `${cells(i)}\n`).join('');

async function send(page, path: string) {
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'File', 'Open…');
  await (await chooser).setFiles(path);
}

test('a table whose columns are not known is opened through the dialog, which shows what it will use', async ({
  page,
  serve,
  folder,
}) => {
  const table = join(folder, 'walk.csv');
  writeFileSync(table, `when,east,high,north,rot_x,rot_y,rot_z\n${lines((i) => [i * 20, i * 2, 170, 0, 0, i, 0])}`);
  await serve(table);
  const dialog = page.getByRole('dialog', { name: 'How walk.csv is read' });
  const choice = (name: string) => dialog.getByRole('combobox', { name, exact: true });
  const preview = dialog.getByRole('region', { name: 'Preview of the path' });
  await expect(dialog.getByRole('alert')).toContainText("names no column for the position's x, y, z");
  await expect(dialog).not.toContainText('--');
  await expect(button(dialog, 'Open')).toBeDisabled();
  for (const [name, meaning] of Object.entries({ when: 'time', east: 'x' })) {
    await choice(`Meaning of ${name}`).selectOption(meaning);
    await expect(choice(`Meaning of ${name}`)).toHaveValue(meaning);
  }
  await expect(choice('Meaning of north')).toHaveValue('z');
  await choice('Meaning of high').selectOption('z');
  await expect(choice('Meaning of north')).toHaveValue('y');
  await choice('Meaning of high').selectOption('y');
  await expect(choice('Meaning of north')).toHaveValue('z');

  await expect(choice('Euler order')).toHaveValue('XYZ');
  await choice('Axes and units').selectOption('unity');
  await expect(choice('Euler order')).toHaveValue('YXZ');
  await expect(choice('Time unit')).toHaveValue('ms');
  await choice('Length unit').selectOption({ label: 'centimetres' });
  await expect(preview).toContainText(/Duration2.000 s.*Extent2.000 m/);
  await button(dialog, 'Open').click();
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '2');
  await page.keyboard.press('End');
  await expect(page.getByTestId('value position')).toContainText('170');
  await expect(page.getByTestId('value speed')).toHaveText('1.00');
});

test('a tilted table is offered the preset that levels it, and comes back from Recent as it was left', async ({
  page,
  serve,
  folder,
}) => {
  const table = join(folder, 'drone.csv');
  const rows = lines((i) => [i / 50, i / 20, 0, 2, 0, 0, Math.sin(i / 80), Math.cos(i / 80).toFixed(6)]);
  writeFileSync(table, `t,x,y,z,qx,qy,qz,qw\n${rows.slice(0, -4)}`);
  const { command } = await serve();
  await send(page, table);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(/horizon is tilted by about \d+° throughout/);
  await button(dialog, 'Open').click();
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', '1.98');
  await page.keyboard.press('End');
  await page.keyboard.press('b');
  await page.getByRole('textbox', { name: 'Note' }).fill('here');
  await page.keyboard.press('Enter');
  await button(page, 'Use ROS').click();
  await expect(alerts(page)).toHaveText([/cut off in line 102/]);

  await command.stop();
  await serve();
  const recent = panel(page, 'Recent recordings').getByRole('button', { name: /drone/ });
  await expect(recent).toHaveCount(1);
  await recent.click();
  await expect(alerts(page)).toHaveText([/cut off in line 102/]);
  await page.getByRole('tab', { name: 'Bookmarks' }).click();
  await page.getByRole('option', { name: 'here' }).click();
  await expect.poll(() => cursorFrame(page)).toBe(99);
  await choose(page, 'File', 'How this file is read…');
  await expect(dialog.getByRole('combobox', { name: 'Axes and units' })).toHaveValue('ros');
  await expect(dialog).toContainText('Horizonlevel');
  await page.keyboard.press('Escape');
  await send(page, table);
  await expect(page.getByRole('combobox', { name: 'Game or file' }).getByRole('option')).toHaveCount(2);
});
