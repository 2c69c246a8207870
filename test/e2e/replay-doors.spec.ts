import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RULE_NAMES } from '../../core/analysis/catalogue';
import { Camscope, camscope } from '../support/command';
import { expect, test } from './fixtures';
import { startDoorSite } from './replay/door-site';
import { framesOf, replay, saveFlight } from './replay/tools';

const DOORS =
  `pointerdown mousemove click mousewheel keydown keyup touchstart resize slider observer storage worker message
  interval timeout fetch xhr image frame`.split(/\s+/);

const kept = mkdtempSync(join(tmpdir(), 'camscope-doors-'));
const [file, quiet] = [join(kept, 'play.camscope'), join(kept, 'checks.json')];
let site: Awaited<ReturnType<typeof startDoorSite>>;

test.beforeAll(async ({ browser }) => {
  writeFileSync(
    quiet,
    JSON.stringify({ rules: Object.fromEntries(RULE_NAMES.map((rule) => [rule, { severity: 'off' }])) }),
  );
  site = await startDoorSite();
  const page = await browser.newPage({ hasTouch: true, viewport: { width: 400, height: 300 } });
  await page.addInitScript(`
    localStorage.level = 'cellar';
    localStorage.password = 'hunter2';
    const real = performance.now.bind(performance);
    navigator.getGamepads = () => [{ id: 'pad', connected: true, mapping: '', axes: [Math.sin(real())], buttons: [{ value: 1 }] }];`);
  await page.goto(site.url);
  const play = async (frames: number) => {
    const until = (await page.evaluate('frameCount()')) + frames;
    await expect.poll(() => page.evaluate('frameCount()'), { intervals: [20] }).toBeGreaterThan(until);
  };
  await play(20);
  await page.mouse.click(200.5, 200.25);
  await page.mouse.wheel(0, 120);
  await page.keyboard.press('Shift+KeyW');
  await page.touchscreen.tap(100, 150);
  await page.setViewportSize({ width: 500, height: 300 });
  await play(20);
  await page.click('#zoom', { position: { x: 20, y: 5 } });
  await page.click('#name');
  await page.keyboard.type('qzj');
  await page.click('#post');
  await expect.poll(() => page.evaluate('[...seen].sort()')).toEqual(DOORS.toSorted());
  await play(40);
  await saveFlight(page, file);
  await page.close();
});

test.beforeEach(() => void Object.assign(site, { extra: '', hangs: false }));

test.afterAll(() => {
  site.stop();
  rmSync(kept, { recursive: true, force: true });
});

const positions = async (path: string) => (await framesOf(path)).map(({ cameras }) => cameras[0].position);

test('all that came through any door comes again in its place, and the score is not posted twice', async ({
  folder,
}) => {
  const out = join(folder, 'again.mcap');
  site.extra = `if (frames === 1) {
    const dial = "new WebSocket('ws://" + location.host + "/chat')";
    new Worker(URL.createObjectURL(new Blob([dial])));
  }`;
  const { code, report } = await replay(file, '--out', out, '--config', quiet);
  expect(await positions(out)).toEqual(await positions(file));
  expect(report.replay.blocked).toEqual([`tried to POST to ${site.url}score`]);
  expect([code, site.posts, site.sockets]).toEqual([0, 1, 0]);
  expect(readFileSync(file, 'latin1')).not.toMatch(/hunter2|Key[QZJ]/);
});

test('a clip keeps the tape from the start, and an export can leave it out', async ({ folder }) => {
  const [clip, bare, out] = ['clip.jsonl', 'bare.mcap', 'again.mcap'].map((name) => join(folder, name));
  await camscope('export', file, '--from', '0.8', '--to', '1.2', '--out', clip);
  await replay(clip, '--out', out, '--set', 'view/height=4');
  expect(await positions(out)).toEqual((await positions(clip)).map(([x, , z]) => [x, 4, z]));

  await camscope('export', file, '--no-tape', '--out', bare);
  const hasTape = async (path: string) => JSON.parse((await camscope('info', path, '--json')).stdout).tape;
  expect([await hasTape(clip), await hasTape(bare)]).toEqual([true, false]);
  expect(await camscope('replay', bare)).toMatchObject({ code: 2, stderr: expect.stringContaining('it has no tape') });
});

test('code that has new timers and loads gets them, by the clock of the tape', async ({ folder }) => {
  const out = join(folder, 'again.mcap');
  site.extra = `if (frames === 10) setTimeout(() => fetch('/slow/new').then(() => (settings.height = 7)), 1);
    if (frames === 11) for (const until = performance.now() + 0.2; performance.now() < until; );`;
  await replay(file, '--out', out, '--to', '0.5');
  const heights = (await positions(out)).map(([, y]) => y);
  expect([heights[9], heights[14], heights.length]).toEqual([1, 7, 30]);
});

test('a replay that a server would have steered is no proof', async () => {
  site.extra = `if (frames === 30) { new WebSocket('/chat'); sum++; }`;
  const { code, stdout } = await camscope('replay', file, '--config', quiet);
  expect(stdout).toContain('left its recorded path at 0.52 s (frame 30)');
  expect(stdout).toContain('The replay is other play, since the game opened a WebSocket');
  expect([code, site.sockets]).toEqual([1, 0]);
});

test('what keeps a replay from starting is named', async () => {
  const fails = async (text: string | RegExp, ...args: string[]) =>
    expect(await camscope('replay', file, ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(text) });
  await fails('could not be loaded.*--url', '--url', `${site.url}gone`);
  await fails('there is no browser at', '--browser-path', join(kept, 'chrome'));
  await fails('no tunable "view/width". It has view/height', '--set', 'view/width=1', '--to', '0.1');
  site.extra = '}';
  await fails('gave no frames, because the page threw');
  if (process.platform !== 'linux') return;
  const alone = new Camscope(['replay', file], { env: {} });
  expect([await alone.exited, alone.stderr]).toEqual([2, expect.stringContaining('Chrome, Edge or Chromium')]);
});

for (const [how, code] of [
  ['hangs', 1],
  ['SIGINT', 130],
  ['SIGKILL', null],
]) {
  test(`no process is left behind when the replay ends by: ${how}`, async ({ folder }) => {
    test.skip(process.platform === 'win32', 'it needs signals and ps');
    const { posts } = site;
    const temporary = join(folder, 'temporary');
    mkdirSync(temporary);
    site.extra = `if (frames === 60) fetch('/slow/hanging').then(() => { for (;;); });`;
    const env = {
      ...process.env,
      DISPLAY: undefined,
      TMPDIR: temporary,
      CAMSCOPE_HANG_SECONDS: how === 'hangs' ? '8' : '600',
    };
    const run = new Camscope(['replay', file, '--config', quiet], { env });
    const browsers = () =>
      String(execFileSync('ps', ['-A', '-ww', '-o', 'args=']))
        .split('\n')
        .filter((line) => line.includes(temporary));
    await expect.poll(() => browsers().length).toBeGreaterThan(0);
    if (how !== 'hangs') {
      await expect.poll(() => site.hangs).toBe(true);
      run.child.kill(how);
    }
    expect(await run.exited).toBe(code);
    if (how === 'hangs') expect(run.stdout).toContain('because the page hung');
    await expect.poll(browsers).toEqual([]);
    expect(site.posts).toBe(posts);
  });
}

test('with no browser, Electron replays it', async ({ folder }) => {
  test.skip(!process.env.ELECTRON_PATH, 'there is no Electron');
  const { DISPLAY, XAUTHORITY } = process.env;
  const out = join(folder, 'again.mcap');
  const run = new Camscope(['replay', file, '--out', out, '--config', quiet], {
    env: { CAMSCOPE_ELECTRON: process.env.ELECTRON_PATH, DISPLAY, XAUTHORITY },
  });
  expect([await run.exited, run.stderr]).toEqual([0, '']);
  expect(await positions(out)).toEqual(await positions(file));
  expect(site.posts).toBe(1);
});

test('a click on a menu waits for the script that listens to it', async ({ page, folder }) => {
  await page.goto(`${site.url}?menu`);
  await page.mouse.dblclick(200, 200);
  await page.waitForFunction('window.frameCount?.() > 20');
  const played = await saveFlight(page, join(folder, 'menu.camscope'));
  await page.close();
  const { report } = await replay(played, '--config', quiet);
  expect(report.summary.frames).toBeGreaterThan(10);
});
