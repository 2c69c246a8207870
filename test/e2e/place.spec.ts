import type { Page } from '@playwright/test';
import {
  alerts,
  button,
  choose,
  cursorFrame,
  enter,
  expect,
  field,
  panel,
  press,
  runState,
  seek,
  shownRange,
  test,
} from './fixtures';
import { endGames, startGame } from './gliding-game';
import { poppingLog } from './runs';

/** What a person has set up stays as it is, whatever else they do. */

test.afterEach(endGames);

const picker = (page: Page) => page.getByRole('combobox', { name: 'Game or file' });

async function showGame(page: Page, name: string) {
  await picker(page).selectOption(
    await picker(page)
      .getByRole('option', { name: new RegExp(`^${name} `) })
      .getAttribute('value'),
  );
  await expect(page).toHaveTitle(`${name} – Camscope`);
}

test('the run, cursor, range and undo history outlast a visit to another game, and a reload', async ({
  page,
  serve,
}) => {
  const { agentUrl } = await serve();
  startGame(agentUrl, 'first');
  await expect(page).toHaveTitle('first – Camscope');
  const settings = { distance: 6 };
  startGame(agentUrl, 'second').scope.tune('follow', settings);
  startGame(agentUrl, 'third');
  await showGame(page, 'second');
  await enter(page, 'follow/distance', '9');
  await expect.poll(() => settings.distance).toBe(9);
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(30);
  await press(page, 'Home');
  await expect.poll(() => cursorFrame(page)).toBe(0);
  await seek(page, 9);
  await press(page, 'i');
  await seek(page, 19);
  await press(page, 'o');
  const expectPlace = async () => {
    await expect(page).toHaveTitle('second – Camscope');
    await expect.poll(() => cursorFrame(page)).toBe(19);
    await expect(page.getByTestId('range')).toHaveText('0.20 s to 0.40 s');
    await expect(page.getByRole('button', { name: 'Undo' })).toBeEnabled();
  };

  await showGame(page, 'first');
  await expect(page.getByTestId('range')).toBeHidden();
  await showGame(page, 'second');
  await expectPlace();
  await page.reload();
  await expectPlace();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => settings.distance).toBe(6);
  await expect(field(page, 'follow/distance')).toHaveValue('6');
});

test('two tabs keep the plots that each of them adds', async ({ page, serve, folder, context }) => {
  const { viewerUrl } = await serve(poppingLog(folder));
  const other = await context.newPage();
  await other.goto(viewerUrl);
  for (const [tab, line] of [
    [page, /^acceleration/],
    [other, /^position/],
  ] as const)
    await panel(tab, 'Inspector').getByRole('switch', { name: line }).click();
  await page.reload();
  for (const tab of [page, other])
    for (const name of ['acceleration', 'x, y, z', 'speed'])
      await expect(panel(tab, 'Plots').getByRole('figure', { name, exact: true })).toBeAttached();
  await other.close();
});

test('resetting the layout leaves the demo running', async ({ page, serve }) => {
  await serve('--demo');
  await expect(runState(page)).toHaveText('live');
  const demo = page.frames().at(-1);
  await demo.evaluate(() => Object.assign(window, { isSameLoad: true }));
  await page.getByRole('tab', { name: 'Plots' }).getByRole('button').click();
  await expect(page.getByRole('tab', { name: 'Plots' })).toBeHidden();
  await choose(page, 'Window', 'Reset the layout');
  await expect(panel(page, 'Plots')).toBeVisible();
  expect(await demo.evaluate(() => window.isSameLoad)).toBe(true);
  await expect(panel(page, 'Demo game')).toBeVisible();
  await expect(picker(page).getByRole('option')).toHaveText(['Start screen', /^demo · connected/]);
});

test('with the hub gone, each run that has arrived can be read, and no other is offered', async ({ page, serve }) => {
  const { agentUrl, command } = await serve();
  for (const [name, height] of Object.entries({ first: 1, second: 2 })) {
    startGame(agentUrl, name, (_, position) => Object.assign(position, { y: height }));
    await showGame(page, name);
    await expect.poll(() => cursorFrame(page)).toBeGreaterThan(5);
  }
  startGame(agentUrl, 'unseen');
  const unseen = picker(page).getByRole('option', { name: /^unseen/ });
  await expect(unseen).toBeEnabled();
  await command.stop('SIGKILL');
  await expect(alerts(page)).toContainText('The hub has stopped');
  await expect(unseen).toBeDisabled();
  for (const [name, position] of Object.entries({ first: '0.02, 1.00, 0.00', second: '0.02, 2.00, 0.00' })) {
    await showGame(page, name);
    await press(page, 'Home');
    await expect(page.getByTestId('value position')).toHaveText(position);
  }
});

test('a live event log stays where it is scrolled to, and keeps its search', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const game = startGame(agentUrl, 'game', (scope, _, frame) => scope.event('tick', `number ${frame}`));
  await page.getByRole('tab', { name: 'Events' }).click();
  const log = page.getByRole('listbox', { name: 'Event log' });
  const top = log.getByRole('option').first();
  const topNumber = async () => Number(/number (\d+)/.exec(await top.innerText())?.[1] ?? 0);
  await expect.poll(topNumber).toBeGreaterThan(30);

  await log.hover();
  await page.mouse.wheel(0, -1e6);
  await expect(button(page, 'Follow the cursor')).toBeVisible();
  await expect.poll(topNumber).toBeLessThan(20);
  const later = game.frames + 60;
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(later);
  expect(await topNumber()).toBeLessThan(20);
  await button(page, 'Follow the cursor').click();
  await expect.poll(topNumber).toBeGreaterThan(later - 20);

  const search = page.getByRole('searchbox', { name: 'Search the events' });
  await search.fill('number 12');
  await page.getByRole('tab', { name: 'Plots' }).click();
  await expect(search).toBeHidden();
  await page.getByRole('tab', { name: 'Events' }).click();
  await expect(search).toHaveValue('number 12');
  await expect(top).toContainText('number 12');
});

test("going live undoes a finding's zoom", async ({ page, serve }) => {
  const { agentUrl } = await serve();
  startGame(agentUrl, 'game', (_, position, frame) => {
    if (frame === 40) position.x += 3;
  });
  await expect(button(page, '1 problem')).toBeVisible();
  const liveWidth = async () => {
    const [start, end] = await shownRange(page);
    return end - start;
  };
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(40);
  await page.keyboard.press('n');
  await expect.poll(() => cursorFrame(page)).toBe(40);
  expect(await liveWidth()).toBeLessThan(3.1);
  await page.keyboard.press('l');
  await expect(runState(page)).toHaveText('live');
  await expect.poll(liveWidth).toBeGreaterThan(4);
});
