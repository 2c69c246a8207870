import type { WebSocket } from 'ws';
import { batchToBlock } from '../../core/block/batch';
import type { Block } from '../../core/block/block';
import type { Answer } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import { toJson } from '../../protocol/json';
import type { GameMessage, Hello, HubMessage, StatusMessage } from '../../protocol/messages';
import { parseMessage, VersionError } from '../../protocol/parse';
import { BATCH_MARK, REPLAY_MARK } from '../../protocol/records';
import { DEFAULT_SPACE } from '../../protocol/space';
import { CloseCode, PROTOCOL_VERSION } from '../../protocol/versions';
import type { GameLink, GameRun, Question } from './game-run';
import { TOO_LARGE } from './server';

/** Long enough for a game that is loading a level, short enough that a person still waits for it. */
const ANSWER_MS = 3000;
/** A game that does not read gets no more orders. */
const MAX_BUFFERED_BYTES = 2 ** 20;
const MAX_REASON_BYTES = 123;

const NO_HELLO: Hello = { type: 'hello', protocol: PROTOCOL_VERSION, name: 'game', space: DEFAULT_SPACE };

/** Ids rise across connections, so that a run's answers can be told apart after a reconnect. */
let questionCount = 1;

export class HubFullError extends InputError {}

export interface GameHost {
  /** The run that this hello starts or continues. It throws if there is no room. */
  join(hello: Hello, connection: GameLink): GameRun;
  /** `problem` is why the hub closed the connection, if it did. */
  left(run: GameRun | undefined, problem: string | undefined): void;
  heard(run: GameRun, message: GameMessage): void;
}

/** One game's socket. Whatever is wrong with what comes over it closes this socket, and touches nothing else. */
export class GameConnection implements GameLink {
  status: StatusMessage | undefined;
  onReplayed: ((block: Block) => void) | undefined;
  private run: GameRun | undefined;
  private readonly questions = new Map<number, (answer: Answer) => void>();
  private ended = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly host: GameHost,
  ) {
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        if (this.ended) return;
        if (isBinary && data[0] === REPLAY_MARK) this.onReplayed?.(batchToBlock(data.fill(BATCH_MARK, 0, 1)));
        else if (isBinary) this.takeBlock(batchToBlock(data));
        else this.take(parseMessage(data.toString()));
      } catch (error) {
        this.refuse(codeFor(error), messageOf(error));
      }
    });
    // `ws` has already closed the socket, with a code of its own.
    socket.on('error', (error: NodeJS.ErrnoException) => {
      const tooLarge = error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
      this.end(tooLarge ? TOO_LARGE : error.message);
    });
    socket.on('close', () => this.end());
  }

  send(message: HubMessage): void {
    if (this.socket.bufferedAmount < MAX_BUFFERED_BYTES) this.socket.send(toJson(message));
  }

  ask(question: Question): Promise<Answer & { id: number }> {
    const id = questionCount++;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.questions.delete(id);
        reject(new InputError('the game did not answer'));
      }, ANSWER_MS).unref();
      this.questions.set(id, (answer) => {
        clearTimeout(timer);
        this.questions.delete(id);
        resolve({ ...answer, id });
      });
      this.send({ ...question, id });
    });
  }

  refuse(code: number, reason: string): void {
    this.send({ type: 'refused', reason });
    const bytes = new Uint8Array(MAX_REASON_BYTES);
    this.socket.close(code, reason.slice(0, new TextEncoder().encodeInto(reason, bytes).read));
    this.end(code === CloseCode.replaced ? undefined : reason);
  }

  drop(): void {
    this.end();
    this.socket.terminate();
  }

  private join(hello: Hello): GameRun {
    this.run = this.host.join(hello, this);
    this.send({ type: 'welcome', protocol: PROTOCOL_VERSION });
    return this.run;
  }

  private take(message: GameMessage | undefined): void {
    if (!message) return;
    if (message.type === 'hello') {
      if (this.run) throw new InputError('hello must be the first message, and be sent once');
      this.join(message);
      return;
    }
    const run = this.run ?? this.join(NO_HELLO);
    if (message.type === 'sync') {
      run.keepHeld();
      this.send({ type: 'synced', id: message.id });
    } else if (message.type === 'ran') this.questions.get(message.id)?.({ refused: message.error, more: message.more });
    else if (message.type === 'status') {
      this.status = message;
      run.emit('change');
    } else if (message.type === 'frame') run.addFrame(message);
    else if (run.addNote(message)) {
      if (message.type === 'tuned' && message.id !== undefined) {
        this.questions.get(message.id)?.({ refused: message.refused });
      }
      this.host.heard(run, message);
    }
  }

  private takeBlock(block: Block): void {
    (this.run ?? this.join(NO_HELLO)).addBlock(block);
  }

  private end(problem?: string): void {
    if (this.ended) return;
    this.ended = true;
    this.host.left(this.run, problem);
  }
}

function codeFor(error: unknown): number {
  if (error instanceof VersionError) return CloseCode.wrongVersion;
  return error instanceof HubFullError ? CloseCode.full : CloseCode.badMessage;
}
