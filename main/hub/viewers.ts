import type { WebSocket } from 'ws';
import * as z from 'zod';
import type { HubState, ToViewer } from '../../core/viewer-protocol';
import { messageOf } from '../../protocol/errors';
import { toJson } from '../../protocol/json';
import { parseJson } from '../../protocol/parse';
import { handleRequest } from './requests';
import type { Workspace } from './workspace';

/** A viewer that misses a whole round of these has gone without a word, and must not keep a game paused. */
const PING_MS = 10_000;
const MAX_BUFFERED_BYTES = 8 * 2 ** 20;
const STATE_MS = 10;

const envelope = z.looseObject({ id: z.number(), type: z.string() });

/** The viewers' control sockets: the hub's state goes out, and requests come in. */
export class Viewers {
  /** Whether each has answered the last ping. */
  private readonly sockets = new Map<WebSocket, boolean>();
  private readonly pingTimer = setInterval(() => this.ping(), PING_MS).unref();
  private stateTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly state: () => HubState,
  ) {
    workspace.on('change', () => {
      this.stateTimer ??= setTimeout(() => this.sendState(), STATE_MS).unref();
    });
  }

  accept(socket: WebSocket): void {
    this.sockets.set(socket, true);
    socket.on('pong', () => this.sockets.has(socket) && this.sockets.set(socket, true));
    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => this.answer(socket, data.toString()).catch(() => socket.close(1007)));
    socket.on('close', () => {
      this.sockets.delete(socket);
      if (this.sockets.size > 0) return;
      for (const run of this.workspace.games.connected) run.connection?.send({ type: 'release' });
    });
    send(socket, { type: 'state', state: this.state() });
  }

  close(): void {
    clearInterval(this.pingTimer);
    clearTimeout(this.stateTimer);
  }

  private async answer(socket: WebSocket, text: string): Promise<void> {
    const { id, type, ...fields } = envelope.parse(parseJson(text));
    const outcome = await handleRequest(type, fields, this.workspace).then(
      (result) => ({ result }),
      (error) => ({ error: messageOf(error) }),
    );
    // A reply can name a run that only the new state has.
    if (this.stateTimer) this.sendState();
    send(socket, { type: 'reply', id, ...outcome });
  }

  private sendState(): void {
    clearTimeout(this.stateTimer);
    this.stateTimer = undefined;
    if (this.sockets.size === 0) return;
    const state = this.state();
    for (const socket of this.sockets.keys()) send(socket, { type: 'state', state });
  }

  private ping(): void {
    for (const [socket, alive] of this.sockets) {
      this.sockets.set(socket, false);
      if (alive) socket.ping();
      else socket.terminate();
    }
  }
}

function send(socket: WebSocket, message: ToViewer): void {
  if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate();
  else socket.send(toJson(message));
}
