import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { camscope } from '../support/command';
import { glidingFrames, wallAt } from '../support/faulty-logs';
import { button, choose, cursorFrame, expect, panel, press, problems, runState, test } from './fixtures';
import { endGames, startGame } from './gliding-game';
import { pictureOf, pixelsOf } from './pictures';
import { POPS, writeLog } from './runs';

/** The Findings panel's problems, and accepting them. */

test.afterEach(endGames);

test('what is accepted in the app passes in CI, until it is taken back', async ({ page, serve, folder }) => {
  const log = writeLog(folder, 'walk', [
    wallAt('hedge', 0.51),
    ...glidingFrames(
      400,
      POPS.map((at) => at + 60),
    ),
  ]);
  const config = join(folder, 'camscope.json');
  writeFileSync(config, '{ "accept": [{ "rule": "roll", "why": "<b>The ship</b> leans." }] }');
  const entries = () => JSON.parse(readFileSync(config, 'utf8')).accept.slice(1);
  const check = async () => (await camscope('check', log, '--config', config)).code;
  await serve(log, '--config', config);
  await button(page, '2 problems').click();
  const accepted = panel(page, 'Accepted');
  await expect(accepted).toContainText(config);
  await expect(accepted.getByRole('group')).toContainText(/<b>The ship<\/b> leans\.Nothing in this run/);
  await expect(problems(page)).toHaveText([/: 3 times/, /: once/]);

  await problems(page).last().click();
  await button(page, 'Ignore this mesh').click();
  await expect(button(page, '1 problem')).toBeVisible();
  expect(entries()).toEqual(['clipping', 'occluded', 'out-of-world'].map((rule) => ({ rule, mesh: 'hedge' })));
  await button(accepted.getByRole('group', { name: /hedge/ }), 'Say why').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('It fades.');
  await page.keyboard.press('Enter');
  await expect(accepted).toContainText('It fades.');
  expect(entries().map(({ why }) => why)).toEqual(Array(3).fill('It fades.'));

  await problems(page).first().click();
  await panel(page, 'Findings').getByRole('option').first().click();
  await button(page, 'Only here').click();
  await expect(problems(page).first()).toContainText(/: 2 times.*1 more accepted/);
  await button(page, 'This is intended').click();
  await expect(button(page, '0 problems')).toBeVisible();
  const entry = { rule: 'pop', cause: expect.any(String), camera: 'main' };
  expect(entries().slice(3)).toEqual([{ ...entry, near: expect.any(Array) }, entry]);
  expect(await check()).toBe(0);

  await button(accepted.getByRole('group').last(), 'Take back').click();
  await expect(button(page, '1 problem')).toBeVisible();
  expect([entries().length, await check()]).toEqual([4, 1]);
});

test('many moments come a page at a time, each with its picture, and N opens the right one', async ({
  page,
  serve,
  folder,
}) => {
  const [red, blue] = await page.evaluate(() =>
    ['#ff0000', '#0000ff'].map((fillStyle) => {
      const canvas = document.createElement('canvas');
      Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, canvas.width, canvas.height);
      return canvas.toDataURL('image/jpeg').split(',')[1];
    }),
  );
  const pops = Array.from({ length: 45 }, (_, i) => 120 * (i + 1));
  const messages = glidingFrames(120 * 46, pops).flatMap((frame) =>
    pops.includes(frame.frame)
      ? [frame, { type: 'picture', time: frame.time, jpeg: frame.frame === pops[43] ? red : blue }]
      : frame,
  );
  await serve(writeLog(folder, 'many', [{ type: 'hello', name: 'many', capabilities: ['pictures'] }, ...messages]));
  await expect(page.getByRole('slider', { name: 'Cursor' })).toHaveAttribute('aria-valuemax', /^91\.9/);
  await expect(panel(page, 'Findings')).toBeHidden();
  await button(page, '1 problem').click();
  await expect(problems(page)).toContainText(': 45 times');
  await press(page, 'End');
  await press(page, 'ArrowLeft', 125);
  await page.keyboard.press('Shift+N');
  const findings = panel(page, 'Findings');
  await expect(findings).toContainText('Moments 41 to 45 of 45');
  const selected = findings.getByRole('option', { selected: true });
  const still = selected.getByRole('img', { name: 'What the player saw at 88.00 s' });
  await expect.poll(async () => pixelsOf(await pictureOf(still), '#ff0000').length).toBeGreaterThan(1000);

  await findings.getByRole('option').first().click();
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => cursorFrame(page)).toBe(pops[39]);
  await expect(selected).toBeFocused();
  await expect(findings.getByRole('option')).toHaveCount(20);
  await button(page, 'Previous moments').click();
  await expect(findings).toContainText('Moments 1 to 20 of 45');
});

test('a live list stands still under the pointer, and a breakpoint passes over what is accepted', async ({
  page,
  serve,
}) => {
  const { agentUrl } = await serve();
  let popAt = 20;
  const game = startGame(agentUrl, 'game', (_, position, frame) => {
    if (frame === popAt) position.x += 3;
  });
  /** Far enough from the last to be a moment of its own. */
  const popSoon = () => (popAt = Math.max(game.frames + 5, popAt + 60));
  await button(page, '1 problem').click();
  await problems(page).click();
  const moments = panel(page, 'Findings').getByRole('option');
  const first = await moments.innerText();
  popSoon();
  await expect(button(page, 'Show 1 new')).toBeVisible();
  expect(await moments.allInnerTexts()).toEqual([first]);
  await runState(page).hover();
  await expect(moments).toHaveCount(2);

  await button(page, 'This is intended').click();
  await expect(button(page, '0 problems')).toBeVisible();
  await choose(page, 'Game', 'Add a breakpoint…');
  await page.getByRole('dialog').locator('select[name=rule]').selectOption('pop');
  await button(page, 'Add').click();
  await expect(panel(page, 'Breakpoints')).toContainText('When pop is found');
  await button(page, '0 problems').click();
  popSoon();
  await expect(problems(page)).toContainText(': 3 times');
  await button(panel(page, 'Accepted'), 'Take back').click();
  await expect(button(page, '1 problem')).toBeVisible();
  await expect(runState(page)).toHaveText('live');
  popSoon();
  await expect(runState(page)).toHaveText('paused');
  await expect.poll(() => cursorFrame(page)).toBe(popAt);
});
