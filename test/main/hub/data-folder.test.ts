import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { createCameraPath } from '../../../core/curves';
import { tuningJson } from '../../../core/tuning/values';
import { parseTuning } from '../../../main/hub/tuning-file';
import { ROOT } from '../../support/command';
import { jsonGame, testFolder, testGame, testHub, testViewer } from '../../support/hub';

// This data folder stands for those that people have kept. It is never made again.
const GOLDEN = join(ROOT, 'test/golden/version-1');
const TUNING = readFileSync(join(GOLDEN, 'tuning/golden.json'), 'utf8');

async function start(change = (_dataDir: string) => {}) {
  const dataDir = testFolder();
  cpSync(GOLDEN, dataDir, { recursive: true });
  change(dataDir);
  const hub = await testHub({ dataDir });
  const scope = testGame(hub, { name: 'golden' });
  const settings = { distance: 6, fov: 55 };
  scope.tune('follow', settings);
  // Once for the declarations, and once for the answers to the edits that they bring.
  await scope.flush();
  await scope.flush();
  return { hub, settings, viewer: await testViewer(hub) };
}

test('the settings, edits, presets and checks of version 1 read as they always have', async () => {
  const { hub, settings, viewer } = await start();
  expect(settings).toEqual({ distance: 7.5, fov: 70 });
  expect(hub.workspace.library.settings.value.recent).toEqual(['run.mcap']);
  expect(viewer.state).toMatchObject({
    alerts: [],
    disk: { budgetBytes: 2 ** 29 },
    preferences: { sample: { on: true } },
    runs: [{ tuning: { unsaved: ['follow/fov'], presets: [{ name: 'wide', values: { 'follow/fov': 90 } }] } }],
  });
  expect(viewer.state.checks.config).toEqual({
    version: 1,
    rules: { pop: { severity: 'error', budget: 2, thresholds: { distance: 0.5 } }, roll: { severity: 'off' } },
    zoneBudgets: { camera: 1.5 },
  });
});

test('a tuning file of version 1 is written back the same, and its path plays the same', () => {
  const values = parseTuning(TUNING);
  expect(tuningJson(values)).toBe(TUNING);
  const { position, fov } = createCameraPath(values['intro/path']).poseAt(1);
  expect([...position, fov]).toEqual([2, 2, 8, 56.875].map((number) => expect.closeTo(number, 6)));
  expect(() => parseTuning(TUNING.replace('"version": 1', '"version": 3'))).toThrow(
    /line 9: .*reads versions 1 and 2 of a camera path/,
  );
});

test.each(['settings.json', 'edits.json', 'checks.json', 'tuning/golden.json'])(
  'a newer %s is named, and never written over',
  async (name) => {
    const newer = '{ "version": 2, "future": true }';
    const { hub, viewer } = await start((dataDir) => writeFileSync(join(dataDir, name), newer));
    const [{ id: run, tuning }] = viewer.state.runs;
    const said = [...viewer.state.alerts.map(({ text }) => text), tuning.file.failure].filter(Boolean);
    expect(said).toEqual([expect.stringMatching(`${basename(name)}.*(newer Camscope|reads version 1)`)]);
    await Promise.allSettled([
      viewer.ask('setPreference', { key: 'sample', value: 1 }),
      viewer.ask('setPreset', { run, name: 'tight', values: {} }),
      viewer.ask('setChecks', { config: {} }),
      viewer.ask('saveTuning', { run, onConflict: 'overwrite' }),
    ]);
    await hub.close();
    expect(readFileSync(join(hub.dataDir, name), 'utf8')).toBe(newer);
  },
);

test("a game's tuning file never has the name of a Windows device", async () => {
  const hub = await testHub();
  for (const name of ['con', 'COM1', 'nul!', 'console']) await (await jsonGame(hub, { type: 'hello', name })).sync();
  const files = hub.runs().map((run) => basename(hub.workspace.edits.state(run).file.path));
  expect(files).toEqual(['con_.json', 'COM1_.json', 'nul_.json', 'console.json']);
});
