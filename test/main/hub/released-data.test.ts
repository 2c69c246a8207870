import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createCameraPath } from '../../../core/curves';
import { camscope, ROOT } from '../../support/command';
import { testFolder, testGame, testHub, testViewer } from '../../support/hub';

// The first release wrote these, with a real game and viewer. They are never made again.
const FOLDER = join(ROOT, 'test/golden/version-1-data-folder');
const PATH = JSON.parse(readFileSync(join(ROOT, 'test/golden/version-1-camera-path.json'), 'utf8'));
const stored = (name: string, folder = FOLDER) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const RECORDINGS = readdirSync(join(FOLDER, 'recordings')).sort();

function declare(scope) {
  const settings = { distance: 6, fov: 55, invert: false, offset: { x: 0, y: 1.5, z: 0 }, side: 'left' };
  const paths = { intro: { version: 1, duration: 2, keys: PATH.keys.slice(0, 1) } };
  scope.tune('follow', settings, {
    distance: {},
    fov: {},
    invert: {},
    offset: {},
    side: { choices: ['left', 'right'] },
  });
  scope.tune('paths', paths, { intro: { cameraPath: createCameraPath } });
  return { settings, paths };
}

const SAVED = { distance: 7.5, invert: true, offset: { x: 0.5, y: 1, z: 0 }, side: 'right' };

test('a data folder of the first release opens whole, and keeps all of it when it is written again', async () => {
  const dataDir = testFolder();
  cpSync(FOLDER, dataDir, { recursive: true });
  const hub = await testHub({ dataDir });
  const scope = testGame(hub, { name: 'bookmarked' });
  const game = declare(scope);
  await expect.poll(() => game).toEqual({ settings: { ...SAVED, fov: 70 }, paths: { intro: PATH } });
  const viewer = await testViewer(hub);
  expect(viewer.state).toMatchObject({
    alerts: [],
    disk: { budgetBytes: 50 * 2 ** 30 },
    preferences: stored('settings.json').preferences,
    checks: { config: stored('checks.json') },
    runs: [{ tuning: { unsaved: ['follow/fov'], presets: [{ name: 'wide', values: { 'follow/fov': 90 } }] } }],
  });
  expect(viewer.state.recent.map(({ name }) => name)).toEqual(expect.arrayContaining(RECORDINGS));
  await viewer.ask('setPreference', { key: 'stepCount', value: 2 });
  await viewer.ask('setPreset', { run: await viewer.run(), name: 'none' });
  await hub.close();
  for (const name of ['settings.json', 'edits.json']) expect(stored(name, dataDir)).toMatchObject(stored(name));
});

test('its recordings and its config give the verdict that they gave', async () => {
  for (const name of RECORDINGS) {
    const path = join(FOLDER, 'recordings', name);
    const { code, stdout } = await camscope('check', path, '--config', join(FOLDER, 'checks.json'), '--json');
    const { findings, summary } = JSON.parse(stdout);
    expect([code, summary.frames, findings]).toMatchObject([1, 192, [{ rule: 'clipping', start: 2 }]]);
    const { marks } = JSON.parse((await camscope('info', path, '--json')).stdout);
    expect(marks).toEqual(name.startsWith('bookmarked') ? [{ time: 2, text: 'through the wall' }] : []);
  }
});

test('its tuning file loads into a release build', () => {
  const scope = testGame({ agentUrl: '' }, { enabled: false });
  const game = declare(scope);
  scope.loadTuning(readFileSync(join(FOLDER, 'tuning/bookmarked.json'), 'utf8'));
  expect(game).toEqual({ settings: { ...SAVED, fov: 55 }, paths: { intro: PATH } });
});

test.each([
  [0.5, [0.34375, 2, 7.828125, 0.0167004, 59.586567]],
  [2, [4, 2, 6, 0.2584096, 47.135909]],
  [3.25, [7.261719, 2, 4.369141, 0.4487213, 40.492049]],
])('its camera path plays as it did at %f s', (seconds, expected) => {
  const { position, rotation, fov } = createCameraPath(PATH).poseAt(seconds);
  expect([...position, rotation[1], fov]).toEqual(expected.map((number) => expect.closeTo(number, 5)));
});
