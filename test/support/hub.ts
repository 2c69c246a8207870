import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { type ConnectOptions, connect } from '../../agent/node';
import { decodeBlock } from '../../core/block/codec';
import { BLOCK_HEADER_BYTES, BlockKind, CAUGHT_UP, type HubState } from '../../core/viewer-protocol';
import { openFile } from '../../main/files/open';
import { type Hub, type HubOptions, startHub } from '../../main/hub/hub';
import type { Frame } from '../../protocol/frame';
import { parseMessage } from '../../protocol/parse';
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
    recorded: (index = 0) => read(runs()[index].settle() as string),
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

/** A run's data socket. It stops asking for more while `reading` is false. */
export function testFeed(hub: Served, run: string, reading = true) {
  const socket = testSocket(`${viewerUrl(hub)}&run=${run}`);
  const chunks = new Map<number, Frame[]>();
  const feed = {
    socket,
    notes: [],
    /** Notes and blocks, in the order in which they came. */
    received: [],
    isCaughtUp: false,
    frames: () => [...chunks.values()].flat(),
    caughtUp: () =>
      expect
        .poll(() => feed.isCaughtUp)
        .toBe(true)
        .then(() => feed),
    resume() {
      reading = true;
      for (const { bytes } of feed.received) if (bytes) socket.send('+');
    },
  };
  socket.on('message', (data: Buffer, binary) => {
    if (binary) {
      const [kind, chunk, bytes] = [data[0], data.readUInt32LE(1), data.subarray(BLOCK_HEADER_BYTES)];
      feed.received.push({ kind, chunk, bytes });
      if (bytes.length > 0 && kind !== BlockKind.fetched) chunks.set(chunk, decodeBlock(bytes).frames());
      if (reading) socket.send('+');
    } else if (String(data) === CAUGHT_UP) feed.isCaughtUp = true;
    else {
      feed.notes.push(parseMessage(String(data)));
      feed.received.push({ note: feed.notes.at(-1) });
    }
  });
  return feed;
}
