import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Analyzer } from '../../core/analysis/analyzer';
import { RunModel, withoutShape } from '../../core/model/model';
import { box } from '../core/analysis/cases/models';
import { absentHub, consoleWarnings, point, range, read, testFolder, testGame, testHub } from '../support/hub';

/** What a game changes over time reaches every reader in its place among the frames. */

const WALL = box('wall', [0, 0, 0], [1, 9, 9]);

function flightOf(scope) {
  const path = join(testFolder(), 'bug.camscope');
  writeFileSync(path, scope.flightRecording());
  return read(path);
}

/** The ways in which a run can reach the checks. `play` takes a scope, and yields after each second. */
const WAYS = {
  async 'a live hub'(play) {
    const hub = await testHub();
    const scope = testGame(hub, { simulated: true });
    for (const _ of play(scope)) await scope.flush();
    await scope.flush();
    return hub.recorded();
  },
  async 'a loop that never yields'(play) {
    const hub = await testHub();
    const scope = testGame(hub, { simulated: true });
    Array.from(play(scope));
    await scope.flush();
    return hub.recorded();
  },
  async 'a flight recording'(play) {
    const scope = testGame(await absentHub(), { simulated: true });
    Array.from(play(scope));
    return flightOf(scope);
  },
  async 'a late hub'(play) {
    const absent = await absentHub();
    const scope = testGame(absent, { simulated: true });
    await scope.flush();
    Array.from(play(scope));
    const hub = await testHub({ port: absent.port });
    await expect.poll(() => scope.flush()).toBe(true);
    return hub.recorded();
  },
};

/** The camera goes through x = 0 two seconds after `lead`. `changes` are called at their seconds. */
const crossing = (changes, lead = 0) =>
  function* (scope) {
    const camera = scope.camera('main');
    for (const frame of range(60 * (lead + 8))) {
      if (frame % 60 === 0) changes[frame / 60]?.(scope);
      scope.frame(1 / 60, () => camera.pose(point(frame / 60 - lead - 2, 0, 0)));
      if (frame % 60 === 59) yield;
    }
  };

function clippings({ messages }) {
  const analyzer = new Analyzer();
  for (const message of messages) analyzer.push(message);
  return analyzer
    .findings()
    .flatMap(({ rule, start, end }) => (rule === 'clipping' ? Math.round((start + end) / 2) : []));
}

describe.each(Object.keys(WAYS))('through %s', (way) => {
  const add = (scope) => scope.mesh('wall', WALL);
  const remove = (scope) => add(scope).remove();
  const far = (scope) => scope.mesh('wall', box('wall', [-50, 0, 0], [1, 9, 9]));

  test.each([
    ['removed later', { 0: add, 5: remove }, [2]],
    ['replaced later', { 0: add, 5: far }, [2]],
    ['added later', { 5: add }, []],
    ['given that shape later', { 0: far, 5: add }, []],
    ['moved away before', { 0: (scope) => add(scope).at(point(-50)) }, []],
    [
      'moved away, removed and added again before',
      { 0: (scope) => add(scope).at(point(-50)), 1: (scope) => [remove(scope), add(scope)] },
      [2],
    ],
  ])('a wall that is %s is judged as it was', async (_, changes, expected) => {
    expect(clippings(await WAYS[way](crossing(changes)))).toEqual(expected);
  });

  test('what was changed more than 30 seconds ago still holds', async () => {
    const changes = {
      0: (scope) => [far(scope).at(point(0, 90, 0)), scope.mesh('gone', box('gone', [3, 0, 0], [1, 9, 9]))],
      1: (scope) => scope.mesh('gone', { positions: [] }),
      2: (scope) => far(scope).at(point(50, 0, 0)),
      45: (scope) => far(scope).at(point(-50, 0, 0)),
    };
    expect(clippings(await WAYS[way](crossing(changes, 40)))).toEqual([42]);
  });

  test('a tunable has the value that it had in each frame', async () => {
    const settings = { distance: 1 };
    const changes = {
      0: (scope) => scope.tune('', settings),
      3: () => settings.distance++,
      5: () => settings.distance++,
    };
    const model = new RunModel(withoutShape);
    const seen = new Map();
    for (const message of (await WAYS[way](crossing(changes))).messages) {
      model.add(message);
      if (message.type === 'frame') seen.set(message.frame, model.tunedValue('distance'));
    }
    expect([0, 179, 180, 299, 300].map((frame) => seen.get(frame))).toEqual([1, 1, 2, 2, 3]);
  });
});

test('meshes that were placed once are sent once, and leave the flight recorder its 30 seconds', async () => {
  const scope = testGame(await absentHub());
  for (const i of range(5000)) scope.mesh(`crate ${i}`, { positions: range(9) }).at(point(i));
  for (const _ of range(60 * 40)) scope.frame(1 / 60, () => {});
  const { frames } = await flightOf(scope);
  expect(frames.length).toBeGreaterThanOrEqual(60 * 30);
  expect(frames.flatMap(({ transforms }) => transforms?.length ?? [])).toEqual([5000]);
  expect(frames[0].transforms[4999]).toEqual({ name: 'crate 4999', position: [4999, 0, 0] });
});

test('a flight recorder that cannot keep 30 seconds says so', async () => {
  const warnings = consoleWarnings();
  const scope = testGame(await absentHub());
  const rays = scope.rays('many');
  for (const _ of range(200)) scope.frame(1 / 60, () => range(5000).map(() => rays.add(point(), point(1))));
  expect(warnings).toEqual([expect.stringMatching(/keeps only the last \d\.\d s/)]);
  expect((await flightOf(scope)).messages).toContainEqual({
    type: 'warning',
    text: warnings[0].replace('camscope: ', ''),
  });
});

test('meshes that come and go leave nothing behind', async () => {
  const warnings = consoleWarnings();
  const scope = testGame(await absentHub());
  await scope.flush();
  for (const wave of range(6000)) {
    const meshes = range(10).map((i) => scope.mesh(`bullet ${wave} ${i}`, { positions: range(9) }));
    scope.frame(1 / 30, () => meshes.map((mesh) => mesh.at(point(wave))));
    for (const mesh of meshes) mesh.remove();
  }
  scope.mesh('last', WALL);
  for (const _ of range(30 * 32)) scope.frame(1 / 30, () => {});
  const { messages, frames } = await flightOf(scope);
  expect(messages.filter(({ type }) => type === 'mesh').map(({ name }) => name)).toEqual(['last']);
  expect([frames.filter(({ transforms }) => transforms), warnings]).toEqual([[], []]);
});

test('what is declared again in every frame, unchanged, is sent once', async () => {
  const scope = testGame(await absentHub());
  for (const _ of range(100))
    scope.frame(1 / 60, () => [scope.tune('', { distance: 6 }), scope.command('go', () => {})]);
  const { messages } = await flightOf(scope);
  expect(messages.flatMap(({ type }) => (type === 'frame' ? [] : type))).toEqual(['hello', 'tunable', 'command']);
});
