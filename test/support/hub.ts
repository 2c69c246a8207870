import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { type ConnectOptions, connect } from '../../agent/node';
import { entry } from '../../core/maps';
import { createPreparer, type Prepared } from '../../core/timeline/feed';
import { Timeline } from '../../core/timeline/timeline';
import type { HubState } from '../../core/viewer-protocol';
import { openFile } from '../../main/files/open';
import { type Hub, type HubOptions, startHub } from '../../main/hub/hub';
import type { Frame } from '../../protocol/frame';
import { drain } from './sources';

/** Real hubs, games and viewers on loopback. Each ends with the test that made it. */

export const point = (x = 0, y = 0, z = 0) => ({ x, y, z });
export const range = (count: number, from = 0) => Array.from({ length: count }, (_, i) => from + i);
export const read = (path: string) => drain(openFile(path));

export function testFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'camscope-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function testHub(options: Partial<HubOptions> = {}) {
  const dataDir = options.dataDir ?? testFolder();
  const hub = await startHub({ port: 0, ...options, dataDir });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= hub.close());
  onTestFinished(close);
  const runs = () => [...hub.workspace.games.runs];
  return {
    ...hub,
    close,
    dataDir,
    port: Number(new URL(hub.agentUrl).port),
    runs,
    /** All that a game's run holds so far. */
    recorded(index = 0) {
      const { input, isGrowing } = runs()[index].recording();
      return drain(openFile(input, { isGrowing }));
    },
  };
}

/** A hub that has stopped, whose port another can take. */
export async function absentHub() {
  const hub = await testHub();
  await hub.close();
  return hub;
}

export function testGame(hub: { agentUrl: string }, options: ConnectOptions = {}) {
  const scope = connect({ url: hub.agentUrl, ...options });
  onTestFinished(() => scope.close(0));
  return scope;
}

/** What the agent has told the game's console. */
export function consoleWarnings() {
  const lines: string[] = [];
  const spy = vi.spyOn(console, 'warn').mockImplementation((line) => lines.push(line));
  onTestFinished(() => spy.mockRestore());
  return lines;
}

export function testSocket(url: string, options = {}) {
  const socket = new WebSocket(url, options).on('error', () => {});
  onTestFinished(() => socket.terminate());
  return socket;
}

/** A game with no agent. */
export async function jsonGame(hub: { agentUrl: string }, ...first: unknown[]) {
  const socket = testSocket(hub.agentUrl);
  const heard = [];
  socket.on('message', (data) => heard.push(JSON.parse(String(data))));
  const closed = new Promise<{ code: number; reason: string }>((resolve) =>
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
  );
  await once(socket, 'open');
  const send = (...messages: unknown[]) => {
    for (const m of messages) socket.send(typeof m === 'string' || m instanceof Uint8Array ? m : JSON.stringify(m));
  };
  let syncs = 0;
  const sync = async () => {
    const id = ++syncs;
    send({ type: 'sync', id });
    await expect.poll(() => heard).toContainEqual({ type: 'synced', id });
  };
  send(...first);
  return { socket, heard, closed, send, sync };
}

export const frameAt = (time: number, more = {}): Frame => ({
  type: 'frame',
  time,
  cameras: [{ name: 'main', position: [time, 2, 6] }],
  ...more,
});

type Served = Pick<Hub, 'address' | 'viewerToken'>;
const viewerUrl = (hub: Served) => `ws://${hub.address}/viewer?token=${hub.viewerToken}`;

export async function testViewer(hub: Served) {
  const socket = testSocket(viewerUrl(hub));
  const replies = new Map();
  const feeds = new Map<string, ReturnType<typeof testFeed>>();
  const viewer = {
    socket,
    state: undefined as HubState,
    // biome-ignore lint/suspicious/noExplicitAny: each request has a result of its own
    ask(type: string, fields = {}): Promise<any> {
      const id = replies.size;
      socket.send(JSON.stringify({ id, type, ...fields }));
      return new Promise((resolve, reject) =>
        replies.set(id, ({ result, error }) => (error ? reject(new Error(error)) : resolve(result))),
      );
    },
    /** The game's answer, as it comes with the run's data. */
    async edit(run: string, path: string, value: unknown) {
      const id = await viewer.ask('edit', { run, path, value });
      const { notes } = entry(feeds, run, () => testFeed(hub, run));
      const answer = () => notes.find((note) => note.type === 'tuned' && note.id === id);
      await expect.poll(answer, { interval: 5 }).toBeDefined();
      return { value: answer().value, refused: answer().refused };
    },
    /** The id of a run, once the hub has told of it. */
    async run(index = 0) {
      await expect.poll(() => viewer.state.runs[index]).toBeDefined();
      return viewer.state.runs[index].id;
    },
  };
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (message.type === 'state') viewer.state = message.state;
    else replies.get(message.id)(message);
  });
  await once(socket, 'message');
  return viewer;
}

/** A run's data socket, read into a real timeline. It stops asking for more while `reading` is false. */
export function testFeed(hub: Served, run: string, reading = true, budgetBytes?: number) {
  const socket = testSocket(`${viewerUrl(hub)}&run=${run}`);
  const prepare = createPreparer();
  const timeline = new Timeline((chunk) => socket.send(String(chunk)), budgetBytes);
  const feed = {
    socket,
    timeline,
    notes: [],
    received: [] as Prepared[],
    /** Those that it has, having asked for the rest. */
    frames: () => range(timeline.frameCount).flatMap((index) => timeline.frame(index) ?? []),
    async allFrames() {
      await expect.poll(() => timeline.caughtUp && feed.frames().length === timeline.frameCount).toBe(true);
      return feed.frames();
    },
    async caughtUp() {
      await expect.poll(() => timeline.caughtUp && timeline.analysis?.caughtUp).toBe(true);
      return feed;
    },
    resume() {
      reading = true;
      for (const _ of feed.received) socket.send('+');
    },
  };
  socket.on('message', (data: Buffer) => {
    const message = prepare(new Uint8Array(data));
    feed.received.push(message);
    if ('notes' in message) feed.notes.push(...message.notes);
    timeline.receive(message);
    if (reading) socket.send('+');
  });
  return feed;
}
