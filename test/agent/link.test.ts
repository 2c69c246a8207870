import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { ROOT } from '../support/command';
import {
  absentHub,
  consoleWarnings,
  point,
  range,
  read,
  testFeed,
  testFolder,
  testGame,
  testHub,
} from '../support/hub';
import { stockRead } from '../support/recordings';

/** Stands between a game and a hub, to cut or to stall the connection. */
async function relay(hub: { port: number }) {
  const pairs: [Socket, Socket][] = [];
  const server = createServer((game) => {
    const toHub = connect(hub.port, '127.0.0.1');
    game
      .on('error', () => {})
      .pipe(toHub)
      .on('error', () => {})
      .pipe(game);
    pairs.push([game, toHub]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of pairs.splice(0).flat()) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    agentUrl: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/agent`,
    cut,
    stall: () => pairs[0][0].unpipe().pause(),
    resume: () => pairs[0][0].pipe(pairs[0][1]),
  };
}

function play(scope, count: number, update = () => {}) {
  for (const _ of range(count)) scope.frame(1 / 64, update);
}

/** About 100 KB a frame. */
function heavy(scope) {
  const label = scope.shapes('labels');
  let count = 0;
  return () => {
    for (const _ of range(25)) label.label(point(), `${count++}`.padEnd(4000));
  };
}

const numbers = (frames) => frames.map(({ frame }) => frame);
const TERRAIN = { positions: range(9 * 4500) };

test('a late hub and a late viewer get the last 30 seconds, the declarations and the level', async () => {
  const absent = await absentHub();
  const scope = testGame(absent);
  scope.mesh('terrain', TERRAIN);
  scope.value('speed', { unit: 'm/s' });
  expect(await scope.flush()).toBe(false);
  play(scope, 64 * 100);
  const flight = join(testFolder(), 'bug.camscope');
  writeFileSync(flight, scope.flightRecording());
  const hub = await testHub({ port: absent.port });
  await expect.poll(() => scope.connected).toBe(true);
  await scope.flush();
  const feed = await testFeed(hub, hub.runs()[0].id).caughtUp();
  const saved = await read(flight);
  for (const [frames, notes] of [
    [await feed.allFrames(), feed.notes],
    [saved.frames, saved.messages],
  ]) {
    expect(frames.length / 64).toBeGreaterThanOrEqual(30);
    expect(frames.length / 64).toBeLessThan(31);
    expect(numbers(frames)).toEqual(range(frames.length, 6400 - frames.length));
    expect(frames.filter(({ dropped }) => dropped)).toEqual([]);
    expect(notes).toContainEqual({ type: 'value', name: 'speed', unit: 'm/s' });
    expect(notes.flatMap(({ positions }) => [...(positions ?? [])])).toEqual(TERRAIN.positions);
  }
});

test('a reconnect goes on with the run, losing and doubling nothing, and a restart begins another', async () => {
  const hub = await testHub();
  const wire = await relay(hub);
  const scope = testGame(wire);
  scope.mesh('terrain', TERRAIN);
  play(scope, 100);
  scope.mark('once');
  await scope.flush();
  wire.stall();
  play(scope, 100);
  wire.cut();
  await expect.poll(() => hub.runs()[0].connection).toBeUndefined();
  play(scope, 100);
  await expect.poll(() => scope.flush()).toBe(true);
  await scope.close();
  await expect.poll(() => hub.runs()[0].connection).toBeUndefined();
  const { frames, messages, truncated, warnings } = await hub.recorded();
  expect(numbers(frames)).toEqual(range(300));
  expect(messages.map(({ type }) => type).filter((type) => type !== 'frame')).toEqual([
    'hello',
    'mesh',
    'mesh',
    'mesh',
    'mark',
  ]);
  expect([truncated, warnings, frames.some(({ dropped }) => dropped)]).toEqual([false, [], false]);
  expect((await stockRead(hub.runs()[0].store.path)).frames).toEqual(frames);

  const again = testGame(hub);
  play(again, 5);
  await again.flush();
  expect(hub.runs().map((run) => run.frameCount)).toEqual([300, 5]);
});

test('against a hub that stops reading, whole frames are dropped and counted', async () => {
  const hub = await testHub();
  const wire = await relay(hub);
  const scope = testGame(wire);
  await scope.flush();
  wire.stall();
  play(scope, 500, heavy(scope));
  expect(await scope.flush(50)).toBe(false);
  wire.resume();
  expect(await scope.flush(100_000)).toBe(true);
  const { frames } = await hub.recorded();
  const dropped = frames.reduce((sum, frame) => sum + (frame.dropped ?? 0), 0);
  expect(dropped).toBeGreaterThan(0);
  expect(frames.length + dropped).toBe(500);
  expect(frames.every(({ shapes }) => shapes.length === 25)).toBe(true);
});

test('frames that overflow the backlog before the socket opens are counted as dropped', async () => {
  const hub = await testHub();
  const scope = testGame(hub);
  play(scope, 500, heavy(scope));
  expect(await scope.flush(100_000)).toBe(true);
  const { frames } = await hub.recorded();
  expect(frames.length).toBeLessThan(500);
  expect(frames.length + frames[0].dropped).toBe(500);
});

test('a hub that stays frozen is given up on, since a waiting write would keep the process alive', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const wire = await relay(await testHub());
  const scope = testGame(wire);
  await scope.flush();
  vi.advanceTimersByTime(60_000);
  expect(await scope.flush()).toBe(true);
  wire.stall();
  play(scope, 300, heavy(scope));
  await expect.poll(() => vi.advanceTimersByTime(21_000) && scope.connected).toBe(false);
});

test('with flush, a run far faster than real time drops nothing', async () => {
  const hub = await testHub();
  const scope = testGame(hub, { simulated: true });
  for (const _ of range(4)) {
    play(scope, 64 * 120);
    expect(await scope.flush(100_000)).toBe(true);
  }
  expect(numbers((await hub.recorded()).frames)).toEqual(range(4 * 64 * 120));
});

test('a Node process stays alive only for flush and close', async () => {
  const hub = await testHub();
  const run = async (url: string, rest: string) => {
    const script = `const scope = require('camscope/agent').connect({ url: '${url}' }); scope.frame(1, () => {}); ${rest}`;
    const child = spawn(process.execPath, ['-e', script], { cwd: ROOT });
    onTestFinished(() => void child.kill());
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    return [(await once(child, 'close'))[0], output];
  };
  const flush = 'scope.flush(100000).then((done) => console.log([done, scope.connected].join(" ")))';
  expect(await run(hub.agentUrl, flush)).toEqual([0, 'true true\n']);
  expect(await run(hub.agentUrl, "scope.close(100000).then(() => console.log('closed'))")).toEqual([0, 'closed\n']);
  expect(hub.runs().map((game) => game.frameCount)).toEqual([1, 1]);
  expect(await run(hub.agentUrl, '')).toEqual([0, '']);
  expect(await run((await absentHub()).agentUrl, flush)).toEqual([0, 'false false\n']);
});

test("a hub's refusal of the version reaches the game's console once", async () => {
  const warnings = consoleWarnings();
  const server = new WebSocketServer({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  server.on('connection', (socket) => {
    socket.send(JSON.stringify({ type: 'refused', reason: "upgrade the game's agent" }));
    socket.close(4001);
  });
  const scope = testGame({ agentUrl: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/agent` });
  expect([await scope.flush(), await scope.flush()]).toEqual([false, false]);
  expect(warnings).toEqual(["camscope: the hub refused the connection: upgrade the game's agent"]);
});
