import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import { viewHeight } from '../../core/analysis/signals/sample';
import { tuningCode } from '../../core/tuning/code';
import { tuningJson } from '../../core/tuning/values';
import { Camscope } from '../support/command';
import { startSite } from './engines/site';
import { expect, test } from './fixtures';
import { framesOf, replay, saveFlight } from './replay/tools';
import { eventually, view } from './three/hub';

/** What differs between the engines' examples. All else is asked of each in the same words. */
const ENGINES = {
  three: { setting: ['camera/fov', 40], stages: ['rig', 'camera'] },
  babylon: { setting: ['orbit/fov', 40], stages: ['look-at point', 'orbit', 'boom'], hasGoal: true },
  playcanvas: { setting: ['chase/fov', 40], stages: ['rig', 'camera'], clamps: true },
  phaser: { setting: ['yard/zoom', 2], stages: ['goal', 'easing'], hasGoal: true, isFlat: true, clamps: true },
  phaser3: { setting: ['yard/zoom', 2], stages: ['goal', 'easing'], hasGoal: true, isFlat: true, clamps: true },
};

/** Two settings of each engine's camera: their paths, and how to read them in the file's units. */
const SHIPPED = {
  three: {
    'camera/fov': '360 / Math.PI * Math.atan(1 / camera.projectionMatrix.elements[5] * 1.2 * 1.25)',
    'camera/far': 'camera.far',
  },
  babylon: { 'orbit/fov': 'camera.fov * 180 / Math.PI', 'orbit/controls/wheelPrecision': 'camera.wheelPrecision' },
  playcanvas: { 'chase/fov': 'camera.camera.fov', 'chase/farClip': 'camera.camera.farClip' },
  phaser: { 'yard/follow/followOffset': 'camera.followOffset.y', 'yard/deadzone/width': 'camera.deadzone.width' },
};

const dataDir = mkdtempSync(join(tmpdir(), 'camscope-engines-'));
let hub: Camscope;
let site: Awaited<ReturnType<typeof startSite>>;

test.use({ viewport: { width: 240, height: 160 } });

test.beforeAll(async () => {
  hub = new Camscope(['--browser', '--no-open', '--port', '0', '--data-dir', dataDir]);
  const entries = Object.keys(ENGINES).map((name) => [name, `test/e2e/engines/${name.replace('3', '')}.ts`]);
  site = await startSite(Object.fromEntries(entries));
});

test.afterAll(async () => {
  await Promise.all([hub.stop(), site.stop()]);
  rmSync(dataDir, { recursive: true, force: true });
});

/** Where the recorded pose and lens put a point of the game's world, from -1 to 1 to the right and up. */
function screenOf({ camera, model }, point) {
  const [{ space }, lens] = [model, camera()];
  const turn = new Quaternion(...space.cameraRotation(lens.rotation)).invert();
  const local = new Vector3(...space.point(point))
    .sub(new Vector3(...space.point(lens.position)))
    .applyQuaternion(turn);
  const half = viewHeight(lens, -local.z, space) / 2;
  const [across = 0, up = 0] = lens.lensShift ?? [];
  return [local.x / (half * lens.aspect) + across, local.y / half + up];
}

function boxOf(game, name) {
  const meshes = Object.values(game.meshes()).filter((mesh) => mesh.name.startsWith(name));
  const along = (axis) => meshes.flatMap(({ positions }) => [...positions].filter((_, i) => i % 3 === axis));
  return [Math.min, Math.max].flatMap((pick) => [0, 1, 2].map((axis) => pick(...along(axis))));
}

/** Whether the still is blue at its top left, and green at its bottom left. */
async function hasSkyOverGrass(page, jpeg) {
  const [[, skyGreen, skyBlue], [, grassGreen, grassBlue]] = await page.evaluate(async (text) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${text}`)).blob());
    const context = new OffscreenCanvas(100, 100).getContext('2d');
    context.drawImage(picture, 0, 0, 100, 100);
    return [2, 95].map((y) => [...context.getImageData(70, y, 1, 1).data]);
  }, jpeg);
  return skyBlue > skyGreen + 10 && grassGreen > grassBlue + 10;
}

const near = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));

for (const [engine, { setting, stages, hasGoal, isFlat, clamps }] of Object.entries(ENGINES)) {
  test(`${engine}: one tag records what the engine itself has, controls its time, and replays it`, async ({
    page,
    folder,
  }) => {
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.stack));
    page.on(
      'console',
      (message) => /camscope|GL_INVALID|INVALID_/.test(message.text()) && complaints.push(message.text()),
    );
    const { origin } = new URL(await hub.printed('Viewer'));
    await page.goto(site.page(engine, `<script src="${origin}/auto.js"></script>`, engine));
    const game = await view(await hub.printed('Viewer'), engine);
    const last = () => game.frames().at(-1);

    await eventually(() => boxOf(game, 'floor')).toEqual(
      near(await page.waitForFunction('boxOf("floor")').then((box) => box.jsonValue())),
    );
    // The play below turns the camera and narrows its lens, which may leave no sky in view.
    await eventually(last).toBeDefined();
    const still = () => game.ask('picture', { chunk: game.lastChunk(), time: last().time });
    await eventually(still).toBeDefined();
    // An engine's first frames may be bare, while its shaders compile.
    await eventually(async () => hasSkyOverGrass(page, (await still()).jpeg)).toBe(true);

    await page.keyboard.down('d');
    await eventually(() => last()?.values?.['player input']).toBe('D');
    await eventually(() => last().targets?.[0].name).toBe('hero');
    const [startX] = game.camera().position;
    await eventually(() => game.camera().position[0]).not.toBe(startX);
    await page.keyboard.up('d');
    await page.mouse.move(100, 80);
    await page.mouse.down();
    await page.mouse.move(160, 80, { steps: 2 });
    await page.mouse.up();
    await eventually(() => game.frames().some(({ cameras }) => cameras?.[0].aiming)).toBe(true);

    await game.ask('control', { paused: true });
    await eventually(game.paused).toBe(true);
    const expectSameView = async () => {
      const hero = await page.evaluate('heroAt()');
      await eventually(() => last().targets[0].position).toEqual(near(hero));
      for (const offset of [
        [0, 0, 0],
        [2, 1, -1],
        [-1, 2, 3],
      ]) {
        const point = hero.map((part, i) => part + offset[i] * (isFlat ? 20 : 1));
        const onScreen = await page.evaluate(`screenOf([${point}])`);
        await eventually(() => screenOf(game, point)).toEqual(near(onScreen, 3));
      }
    };
    await expectSameView();
    expect(last().stages?.map(({ name }) => name)).toEqual(stages);
    expect('desiredPosition' in game.camera()).toBe(hasGoal === true);
    if (isFlat) {
      expect(game.model.space.space.flat).toBe(true);
      expect(last().guides).toMatchObject([{ name: 'dead zone' }]);
      expect(game.model.boundsAt().max.slice(0, 2)).toEqual([3840, 640]);
    } else {
      expect(last().rays).toMatchObject([{ hit: expect.closeTo(0.45), material: 'floor' }]);
      expect(Object.keys(game.meshes()).filter((name) => name.startsWith('pillar'))).toHaveLength(8);
    }

    const lens = () => game.camera().fov ?? game.camera().orthoHeight;
    const [before, steps] = [lens(), 3];
    expect(await game.edit(...setting)).toMatchObject({ value: setting[1] });
    await game.ask('step', { count: steps });
    const edited = () =>
      game.frames().filter(({ cameras }) => cameras && (cameras[0].fov ?? cameras[0].orthoHeight) < 0.9 * before);
    await eventually(() => edited().map(({ held }) => held)).toEqual(Array(steps).fill(true));
    await expectSameView();

    await game.ask('control', { paused: false, scale: 0.25 });
    await eventually(() => game.frames().at(-3).held).not.toBe(true);
    const share = await page.evaluate(async () => {
      const clocks = () =>
        new Promise((resolve) => requestAnimationFrame((ms) => resolve([ms, document.timeline.currentTime])));
      const [game, real] = await clocks();
      let now = await clocks();
      while (now[1] < real + 500) now = await clocks();
      return (now[0] - game) / (now[1] - real);
    });
    expect(share).toBeLessThan(0.6);

    await eventually(async () => (await still()).time).toBeGreaterThan(edited()[steps - 1].time);
    expect(await page.evaluate('attach({ target: () => hero }) === camscope')).toBe(true);
    expect([...complaints, ...game.warnings()]).toEqual([]);

    // The test's own calls since the last step are on no tape.
    const to = String(edited()[steps + 2].time);
    const file = await saveFlight(page, join(folder, 'play.camscope'));
    game.close();
    await page.close();
    const { report } = await replay(file, '--to', to, '--out', join(folder, 'again.mcap'));
    expect(report.replay).toMatchObject({ peakMeters: 0, blocked: [] });
    expect(report.replay.cameraLeft).toBeUndefined();
    expect((await framesOf(join(folder, 'again.mcap'))).flatMap(({ writes }) => writes ?? [])).toContainEqual(
      expect.objectContaining({ file: expect.stringMatching(/\.js$/) }),
    );
  });

  test(`${engine}: attach does as much with no tag, in a game that is running, and what is tuned there ships`, async ({
    page,
  }) => {
    const name = `late ${engine}`;
    await page.goto(site.page(name, '', engine));
    await page.waitForFunction('window.hero');
    await page.evaluate(`void attach({ name: '${name}', url: '${await hub.printed('Listening')}', target: hero })`);
    const game = await view(await hub.printed('Viewer'), name);
    await eventually(() => boxOf(game, 'floor')).toEqual(near(await page.evaluate('boxOf("floor")')));
    await eventually(() => game.frames().at(-1)?.targets?.[0].position).toEqual(near(await page.evaluate('heroAt()')));
    // The steps of the first frames are clamped as loading.
    await eventually(() => game.frames().length).toBeGreaterThan(4);
    const before = game.frames().length;
    await page.evaluate('for (const end = performance.now() + 400; performance.now() < end; );');
    const stall = () => game.frames().find(({ time }, i, all) => i >= before && time - all[i - 1].time > 0.35);
    await eventually(stall).toBeDefined();
    expect(stall().dt < 0.3).toBe(clamps === true);
    expect(game.warnings()).toEqual([]);
    game.close();

    await page.evaluate('attach({}).close()');
    const settings = Object.entries(SHIPPED[engine.replace('3', '')]);
    const camera = settings[0][0].split('/')[0];
    const ways = [
      (values) => `attach({ enabled: false }).loadTuning(${tuningJson(values)})`,
      (values) => `applyTuning(${tuningJson(values)}, { ${camera}: cameraOf() })`,
      (values) => `{ const ${camera} = cameraOf(); ${tuningCode(values, game.model.tunables.values())} }`,
    ];
    for (const [i, way] of ways.entries()) {
      const value = 30 + i;
      await page.evaluate(
        way(Object.fromEntries(settings.map(([path]) => [path, path.endsWith('Offset') ? [0, value] : value]))),
      );
      const read = `((camera) => [${settings.map(([, code]) => code)}])(cameraOf())`;
      await eventually(() => page.evaluate(read)).toEqual(near([value, value]));
    }
  });
}
