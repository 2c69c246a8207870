import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import camscopePlugin from 'camscope/vite';
import { createServer } from 'vite';
import { camscope, ROOT } from '../support/command';
import { button, choose, expect, field, panel, problems, test } from './fixtures';
import { framesOf, replay, saveFlight } from './replay/tools';
import { eventually, view } from './three/hub';

const LOOK = '  camera.rotation.x -= movementY / 200;';
const CLAMP = `${LOOK}\n  camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x, -1.55, 1.55);`;

/** A copy of the examples that a test may change, under a dev server. */
async function startProject(folder: string, url: string) {
  const root = join(folder, 'project');
  for (const name of ['first-person', 'keys.ts', 'yard.ts'])
    cpSync(`${ROOT}examples/${name}`, join(root, name), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, join(root, 'node_modules'), 'junction');
  const server = await createServer({
    ...{ root, configFile: false, logLevel: 'error', cacheDir: join(folder, 'node_modules/.vite') },
    plugins: [camscopePlugin({ url, name: 'yard', pictures: false })],
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  const path = join(root, 'first-person/main.ts');
  const code = readFileSync(path, 'utf8');
  const address = `${server.resolvedUrls.local[0]}first-person/`;
  return {
    address,
    lineOf: (text: string) => code.slice(0, code.indexOf(text)).split('\n').length,
    async save(look: string) {
      writeFileSync(path, code.replace(LOOK, look));
      await eventually(async () => (await (await fetch(`${address}main.ts`)).text()).includes('MathUtils.clamp(')).toBe(
        look === CLAMP,
      );
    },
    stop: () => server.close(),
  };
}

async function showFinding(page, rule: string) {
  await choose(page, 'Window', 'Findings');
  const problem = problems(page)
    .filter({ hasText: `${rule} ·` })
    .first();
  if ((await problem.getAttribute('aria-expanded')) === 'false') await problem.click();
  await panel(page, 'Findings').getByRole('option').first().click();
}

async function lookPastTheZenith(game, run) {
  await game.mouse.click(120, 150);
  await game.waitForFunction('document.pointerLockElement');
  for (let y = 150; !run.findings()?.some(({ rule }) => rule === 'roll'); y -= 10) {
    // At 120°, it stays there.
    if (y > -270) await game.mouse.move(120, y);
    const { length } = run.frames();
    await eventually(() => run.frames().length).toBeGreaterThan(length);
  }
}

test('a fault is found, mended in the source, proved fixed in the app, and held in CI', async ({
  page,
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  const project = await startProject(folder, app.agentUrl);
  try {
    const game = await context.newPage();
    await game.setViewportSize({ width: 240, height: 160 });
    await game.goto(project.address);
    const run = await view(app.viewerUrl, 'yard');
    await eventually(() => run.camera()).toBeDefined();
    await lookPastTheZenith(game, run);
    const bug = await saveFlight(game, join(folder, 'bug.camscope'));
    run.close();
    await showFinding(page, 'roll');

    // Saving reloads the game, and the window stays with the play that has the fault.
    await project.save(CLAMP);
    await expect(page.getByLabel('Game or file').locator('option')).toHaveCount(3);
    await game.close();
    await button(page, 'Replay').click();
    const compare = panel(page, 'Compare');
    await expect(compare.getByRole('status')).toHaveText('1 problem is fixed. Nothing is new.');
    await expect(compare.getByRole('button', { name: /^Fixed .*: (once|\d+ times) roll/ })).toBeVisible();
    await expect(compare).toContainText('The camera left its recorded path at');
    await expect(page.getByTestId('second-lens-canvas')).toBeVisible();
    const fixed = await camscope('replay', bug);
    expect([fixed.code, fixed.stdout]).toEqual([0, expect.stringContaining('1 problem is fixed. Nothing is new.')]);

    await compare.getByLabel('Replay on save').check();
    await expect(compare).toContainText('Watching');
    await project.save(LOOK);
    await expect(compare.getByRole('status')).toHaveText('1 problem remains. Nothing is new.');
    const place = `first-person/main.ts:${project.lineOf(LOOK)}`;
    await showFinding(page, 'roll');
    await expect(panel(page, 'Findings')).toContainText(`Written by look, ${place}`);
    const { code, report } = await replay(bug);
    expect([code, report.replay.problems.map(({ rule, status }) => [rule, status])]).toEqual([
      1,
      [['roll', 'remains']],
    ]);
    const { source } = report.findings.find(({ rule }) => rule === 'roll').cause;
    expect([source.function, `${source.file}:${source.line}`]).toEqual(['look', place]);
  } finally {
    await project.stop();
  }
});

test('a file is traced, tried with other values, swept and played at other rates, and that can be cancelled', async ({
  page,
  context,
  serve,
  folder,
}) => {
  const first = await serve();
  const project = await startProject(folder, first.agentUrl);
  try {
    const game = await context.newPage();
    await game.setViewportSize({ width: 240, height: 160 });
    await game.goto(project.address);
    const run = await view(first.viewerUrl, 'yard');
    await eventually(() => run.camera()).toBeDefined();
    await game.keyboard.down('w');
    await eventually(() => run.findings()?.map(({ rule }) => rule)).toContain('pop');
    const file = await saveFlight(game, join(folder, 'stray.camscope'));
    run.close();
    await game.close();
    await first.command.stop();

    await replay(file, '--rate', '144', '--out', join(folder, 'fast.mcap'));
    const fast = await framesOf(join(folder, 'fast.mcap'));
    expect(fast.filter(({ dt }) => dt === 1 / 144).length).toBeGreaterThan(0.9 * fast.length);

    await serve(file);
    const compare = panel(page, 'Compare');
    await button(page, 'Replay').click();
    await button(page.locator('.jobs'), 'Cancel').click();
    await expect(page.locator('.jobs').getByRole('progressbar')).toHaveCount(0);
    await button(page, 'Replay').click();
    await expect(compare).toContainText('The camera kept to its recorded path');
    await showFinding(page, 'pop');
    await choose(page, 'Window', 'Inspector');
    const functions = page.getByRole('list', { name: 'Functions that moved the camera' });
    await expect(functions.locator('code')).toHaveText(['walk', 'bringBackStray']);

    await choose(page, 'Game', 'Sweep a tunable…');
    await page.getByRole('dialog').getByRole('combobox').selectOption('camera/fov');
    await field(page, 'Values').fill('2');
    await button(page, 'Sweep').click();
    await expect(compare.getByRole('button', { name: /^Apply/ })).toHaveCount(2);
    await choose(page, 'Game', 'Test frame rates');
    await expect(compare.getByRole('row', { name: /144 Hz/ })).toBeVisible({ timeout: 120_000 });
  } finally {
    await project.stop();
  }
});

test('the demo, which connects by itself, replays from its tape through pauses and edits', async ({
  context,
  serve,
  folder,
}) => {
  const app = await serve();
  const game = await context.newPage();
  await game.setViewportSize({ width: 240, height: 160 });
  await game.addInitScript(readFileSync(`${ROOT}dist/lib/auto.js`, 'utf8'));
  await game.goto(new URL('/demo/?still', app.viewerUrl).href);
  const run = await view(app.viewerUrl, 'demo');
  const play = async () => {
    const { length } = run.frames();
    await eventually(() => run.frames().length).toBeGreaterThan(length + 5);
  };
  await game.keyboard.down('w');
  await play();
  await run.ask('control', { paused: true });
  await run.edit('follow/distance', 3);
  await run.ask('step', { count: 8 });
  await play();
  await run.ask('control', { paused: false, scale: 0.5 });
  await game.keyboard.down('ArrowLeft');
  await play();
  const [file, out] = [await saveFlight(game, join(folder, 'demo.camscope')), join(folder, 'again.mcap')];
  run.close();
  await game.close();
  await replay(file, '--out', out);
  const cameras = async (path: string) =>
    (await framesOf(path)).map(({ time, cameras }) => [time, cameras[0].position]);
  expect(await cameras(out)).toEqual(await cameras(file));
});
