import { once } from 'node:events';
import WebSocket from 'ws';
import { alerts, button, choose, cursorFrame, enter, expect, panel, runState, test } from './fixtures';
import { endGames, startGame } from './gliding-game';

test.afterEach(endGames);

test('the first game shows at once, others are in the picker, and a restart is followed', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  await expect(page.getByText(agentUrl).first()).toBeVisible();
  const first = startGame(agentUrl, 'first');
  await expect(page).toHaveTitle('first – Camscope');
  startGame(agentUrl, 'second');
  const picker = page.getByRole('combobox', { name: 'Game or file' });
  await expect(picker.getByRole('option')).toHaveText(['Start screen', /^second · connected/, /^first · connected/]);
  await expect(page).toHaveTitle('first – Camscope');

  await first.scope.close();
  await expect(runState(page)).toHaveText('ended');
  startGame(agentUrl, 'first');
  await expect(runState(page)).toHaveText('live');
  await expect(picker.getByRole('option')).toHaveText([/Start/, /^first · connected/, /^second/, /^first · ended/]);
  await picker.selectOption({ index: 2 });
  await expect(page).toHaveTitle('second – Camscope');

  await picker.selectOption('Start screen');
  await panel(page, 'Recent recordings')
    .getByRole('button', { name: /^first/ })
    .last()
    .click();
  await expect(page).toHaveTitle('first – Camscope');
});

test('both kinds of slow motion reach the game, and it runs on when the viewer is closed', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const game = startGame(agentUrl, 'slow');
  await page.getByRole('combobox', { name: 'Game speed' }).selectOption('0.25');
  await expect.poll(() => game.steps.at(-1)).toBe(0.005);
  await page.getByRole('combobox', { name: 'Kind of slow motion' }).selectOption('fewer updates');
  await expect.poll(() => game.steps.at(-1)).toBe(0.02);
  const { frames, ticks } = game;
  await expect.poll(() => game.ticks).toBeGreaterThan(ticks + 40);
  expect(Math.abs(game.frames - frames - (game.ticks - ticks) / 4)).toBeLessThan(1);

  await button(page, 'Pause').click();
  await expect(runState(page)).toHaveText('paused');
  const pausedAt = game.frames;
  await page.goto('about:blank');
  await expect.poll(() => game.frames).toBeGreaterThan(pausedAt);
});

test('a bad message closes that game with a reason, and names stay text', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const markup = '<img src=x onerror=alert(1)>';
  const socket = new WebSocket(agentUrl);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', name: markup }));
  for (const time of [1, 2, 3]) {
    socket.send(
      `{"type":"frame","time":${time},"cameras":[{"name":"${markup}","position":[0,0,0]}],"values":{"__proto__":7,"constructor":"${markup}"}}`,
    );
  }
  await expect.poll(() => cursorFrame(page)).toBe(2);
  const other = startGame(agentUrl, 'other');
  socket.send('{"type":"frame","time":4,"cameras":[{"name":"main","position":[0,0]}]}');
  await expect(alerts(page)).toContainText('cameras[0].position must be a list of 3 numbers');
  await expect(page).toHaveTitle(`${markup} – Camscope`);
  await expect(page.getByTestId('value __proto__')).toHaveText('7');
  await expect(page.getByTestId('value constructor')).toHaveText(markup);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  expect(await other.scope.flush()).toBe(true);
});

test('breakpoints stop the game, with the cursor on the frame that did it', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  let cause: string | undefined;
  let causedAt = -1;
  const world = { heat: 0, hint: 'yard' };
  startGame(agentUrl, 'game', (scope, position, frame) => {
    if (cause) causedAt = frame;
    if (cause === 'pop') position.x += 3;
    if (cause === 'heat') world.heat = 11;
    if (cause === 'hint') world.hint = 'corridor';
    cause = undefined;
    scope.value('heat').set(world.heat);
    scope.hint(world.hint).candidate(true);
  });
  await expect(button(page, '0 problems')).toBeVisible();
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(30);

  const cases = {
    pop: async () => {},
    hint: () => page.getByLabel('Stop the game when').selectOption('hint'),
    async heat() {
      await page.getByLabel('Stop the game when').selectOption('value');
      await button(page, 'Series').click();
      await page.getByRole('checkbox', { name: 'Values: heat' }).click();
      await page.getByRole('spinbutton', { name: 'Limit' }).fill('10');
    },
  };
  for (const [name, fillIn] of Object.entries(cases)) {
    await choose(page, 'Game', 'Add a breakpoint…');
    await fillIn();
    await button(page, 'Add').click();
    await expect(panel(page, 'Breakpoints')).toBeVisible();
    await expect(runState(page)).toHaveText('live');
    cause = name;
    await expect(runState(page)).toHaveText('paused');
    await expect.poll(() => cursorFrame(page)).toBe(causedAt);
    await button(page, 'Resume').click();
    await expect(runState(page)).toHaveText('live');
  }
});

test('a paused, untouched app draws nothing', async ({ page, serve }) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.drawn = 0;
    window.requestAnimationFrame = (callback) => {
      window.drawn++;
      return request(callback);
    };
  });
  const { agentUrl } = await serve();
  const game = startGame(agentUrl, 'game');
  await expect.poll(() => page.evaluate(() => window.drawn)).toBeGreaterThan(20);
  await button(page, 'Pause').click();
  await expect(runState(page)).toHaveText('paused');
  const drawnInFiftyTicks = async () => {
    const [before, until] = [await page.evaluate(() => window.drawn), game.ticks + 50];
    await expect.poll(() => game.ticks).toBeGreaterThan(until);
    return (await page.evaluate(() => window.drawn)) - before;
  };
  await expect.poll(drawnInFiftyTicks).toBe(0);
});

test('what has arrived can still be read when the hub is killed', async ({ page, serve }) => {
  const { agentUrl, command } = await serve();
  const game = startGame(agentUrl, 'game');
  await expect.poll(() => cursorFrame(page)).toBeGreaterThan(10);
  await button(page, 'Pause').click();
  await expect(runState(page)).toHaveText('paused');
  const pausedAt = game.frames;
  await command.stop('SIGKILL');
  await expect(alerts(page)).toContainText('The hub has stopped');
  await expect.poll(() => game.frames).toBeGreaterThan(pausedAt);
  await page.keyboard.press('Home');
  await expect(page.getByTestId('value position')).toHaveText('0.02, 2.00, 0.00');
});

test('a hidden game says why its frames have stopped, and still takes edits', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  // A headless browser never hides a tab, so the game gets a document that can be hidden.
  const tab = Object.assign(new EventTarget(), { hidden: false });
  Object.assign(globalThis, { document: tab });
  const { scope, stop } = startGame(agentUrl, 'game');
  Reflect.deleteProperty(globalThis, 'document');
  const settings = { distance: 6 };
  scope.tune('follow', settings);
  await expect(runState(page)).toHaveText('live');
  stop();
  tab.hidden = true;
  tab.dispatchEvent(new Event('visibilitychange'));
  await expect(page.getByText("The game's tab is hidden")).toBeVisible();
  await enter(page, 'follow/distance', '9');
  await expect.poll(() => settings.distance).toBe(9);
  tab.hidden = false;
  tab.dispatchEvent(new Event('visibilitychange'));
  await expect(page.getByText("The game's tab is hidden")).toBeHidden();
});

test('a panel that throws takes only itself down, and missing frames are shown as missing', async ({ page, serve }) => {
  const { agentUrl } = await serve();
  const socket = new WebSocket(agentUrl);
  await once(socket, 'open');
  const send = (time: number, more = {}) =>
    socket.send(JSON.stringify({ type: 'frame', time, values: { fragile: 4321.5 }, ...more }));
  send(1);
  await expect(page.getByTestId('value fragile')).toHaveText('4321.5');
  await page.evaluate(() => {
    const { toFixed } = Number.prototype;
    window.mend = () => Object.assign(Number.prototype, { toFixed });
    Number.prototype.toFixed = function (digits) {
      if (Number(this) === 4321.5) throw new Error('broken on purpose');
      return toFixed.call(this, digits);
    };
  });
  send(2, { dropped: 59 });
  await expect(panel(page, 'Inspector')).toContainText('broken on purpose');
  await expect(page.getByRole('listitem', { name: 'Bad frames: 59 missing' })).toBeVisible();
  await expect(page.getByText('59 frames missing')).toBeVisible();
  await page.evaluate(() => window.mend());
  await button(page, 'Try again').click();
  await expect(page.getByTestId('value fragile')).toHaveText('4321.5');
  socket.close();
});
