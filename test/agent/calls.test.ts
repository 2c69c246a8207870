import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { connect } from '../../agent/node';
import { EVERY_CALL, everyCall, withoutTimings } from '../support/every-call';
import { absentHub, consoleWarnings, point, read, testFolder, testGame, testHub } from '../support/hub';

test('every call arrives as the log spells it, at the hub and in a flight recording', async () => {
  const hub = await testHub();
  const space = { up: 'z', handedness: 'left', forward: 'x', unitsPerMeter: 100 } as const;
  const scope = testGame(hub, { name: 'my-game', space });
  everyCall(scope);
  const flight = join(testFolder(), 'bug.camscope');
  writeFileSync(flight, scope.flightRecording());
  expect(await scope.flush()).toBe(true);
  for (const run of [await hub.recorded(), await read(flight)]) {
    expect(run.hello).toMatchObject({ name: 'my-game', space, capabilities: ['time'] });
    expect(withoutTimings(run)).toEqual(EVERY_CALL);
    const [outer, inner] = run.frames[0].zones;
    expect(inner.start).toBeGreaterThanOrEqual(outer.start);
    expect(outer.duration).toBeGreaterThanOrEqual(inner.duration);
    expect(run.frames[0].duration).toBeGreaterThanOrEqual(outer.duration);
  }
});

test('a lens holds, a cut waits for a pose, and a bad dt is kept while time never goes back', async () => {
  const hub = await testHub();
  const scope = testGame(hub, { simulated: true });
  const camera = scope.camera('main');
  camera.lens(50);
  camera.cut();
  const given = [];
  for (const dt of [0.5, Number.NaN, -1, Number.POSITIVE_INFINITY, 0.25]) {
    given.push(scope.beginFrame(dt));
    if (dt !== 0.5) camera.pose(point());
    scope.endFrame();
  }
  await scope.flush();
  const { frames } = await hub.recorded();
  expect(given).toEqual([0.5, Number.NaN, -1, Number.POSITIVE_INFINITY, 0.25]);
  expect(frames.map(({ dt }) => dt)).toEqual(given);
  expect(frames.map(({ time }) => time)).toEqual([0.5, 0.5, 0.5, 0.5, 0.75]);
  expect(frames.map(({ cameras }) => cameras?.[0].cut)).toEqual([undefined, true, undefined, undefined, undefined]);
  expect(frames[4]).toMatchObject({ cameras: [{ fov: 50 }] });
  expect(frames[4].wallDt).toBeUndefined();
});

test("the game's own error passes through, and its frame is kept", async () => {
  const hub = await testHub();
  const scope = testGame(hub);
  expect(() => scope.frame(1, () => JSON.parse('{'))).toThrow(SyntaxError);
  await scope.flush();
  expect((await hub.recorded()).frames).toHaveLength(1);
});

test('each misuse is reported once, to the console and to the viewer', async () => {
  const warnings = consoleWarnings();
  const hub = await testHub();
  const scope = testGame(hub);
  for (let i = 0; i < 3; i++) {
    scope.value('early').set(1);
    scope.frame(0.1, () => {
      scope.zone('closed').end();
      scope.target('player').at(undefined);
      for (let ray = 0; ray < 10_001; ray++) scope.rays('many').add(point(), point());
      scope.zone('open').begin();
    });
    scope.endFrame();
    scope.mesh('broken', { positions: [0, 0, 0], indices: [0, 1, 2] });
  }
  await scope.flush();
  const { messages, frames } = await hub.recorded();
  const expected = [
    /"early".*outside a frame/,
    /"closed" was ended and not begun/,
    /"player" was ignored/,
    /limit of 10,000/,
    /"open" was begun and not ended/,
    /no frame begun/,
    /past the last vertex/,
  ].map((text) => expect.stringMatching(text));
  expect(warnings).toEqual(expected);
  expect(messages.flatMap((note) => (note.type === 'warning' ? note.text : []))).toEqual(expected);
  expect(frames.map(({ rays }) => rays.length)).toEqual([10_000, 10_000, 10_000]);
});

const hostile = new Proxy(
  {},
  {
    get() {
      throw Object.create(null);
    },
  },
);
const JUNK = [
  undefined,
  null,
  Number.NaN,
  -1,
  2,
  1n,
  true,
  '',
  'x'.repeat(5000),
  Symbol('junk'),
  {},
  [],
  new Array(2),
  new Float32Array(),
  Object.create(null),
  hostile,
  () => {},
  point(1),
  { x: 1n },
  { positions: [1] },
  { a: 1 },
  { choices: new Array(2) },
  { a: { choices: new Array(1), unit: 1, step: -1 } },
  {
    target: Object.create(null),
    radius: 1n,
    layer: 7,
    unit: {},
    budgetMs: '1',
    priority: Symbol('junk'),
    overrides: { a: null },
  },
];
const junk = fc.array(fc.nat(JUNK.length - 1), { minLength: 5, maxLength: 5 });

test('no call throws on junk, and the hub accepts all that comes of it', async () => {
  const warnings = consoleWarnings();
  const hub = await testHub();
  const scope = testGame(hub);
  const callAll = (object, args) => {
    for (const [name, call] of Object.entries(object)) {
      if (typeof call !== 'function' || /^(flush|close|flightRecording)$|frame$|^(begin|end)Frame$/.test(name))
        continue;
      const handle = call(...args);
      if (handle && object === scope) callAll(handle, [...args].reverse());
    }
  };
  const fine = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
  const cases = [...JUNK.map((_, i) => [2, i, i, i, i]), ...fc.sample(junk, 150)];
  for (const picks of cases) {
    const args = picks.map((pick) => JUNK[pick]);
    callAll(scope, args);
    callAll(scope, [`name ${picks}`, () => {}, ...args]);
    callAll(scope, [`name ${picks}`, { a: 1 }, ...args]);
    scope.frame(args[0] as number, args[1] as never);
    scope.beginFrame(args[0] as number);
    callAll(scope, args);
    callAll(scope.mesh('fine', fine), args);
    scope.endFrame();
    if (picks[1] % 4 === 0) expect(await scope.flush(Number.POSITIVE_INFINITY)).toBe(true);
  }
  expect(await scope.flush(Symbol('junk') as never)).toBe(true);
  expect(hub.runs().map((run) => [...run.alerts])).toEqual([[]]);
  expect(hub.runs()[0].frameCount).toBeGreaterThanOrEqual(cases.length);
  expect(new Set(warnings).size).toBe(warnings.length);
});

test('connect does not throw on junk options', async () => {
  const warnings = consoleWarnings();
  const { agentUrl } = await absentHub();
  for (const value of JUNK) {
    for (const options of [{ name: value }, { space: value }, { space: { up: value } }]) {
      const scope = connect({ url: agentUrl, ...options } as never);
      expect(scope.beginFrame(0.5)).toBe(0.5);
      await scope.close(0);
    }
  }
  await connect({ url: 'not a url' }).close();
  expect(warnings.join()).toMatch(/options of connect cannot be used.*cannot connect to not a url/s);
});

test('a disabled or closed scope runs the game and sends nothing', async () => {
  const warnings = consoleWarnings();
  const hub = await testHub();
  const closed = testGame(hub);
  await closed.close();
  for (const scope of [testGame(hub, { enabled: false }), closed]) {
    everyCall(scope);
    const steps = [];
    scope.frame(0.5, (dt) => steps.push(dt));
    expect([steps, scope.beginFrame(2), scope.connected, await scope.flush()]).toEqual([[0.5], 2, false, false]);
  }
  expect(hub.runs().map((run) => run.frameCount)).toEqual([0]);
  expect(warnings).toEqual([]);
});
