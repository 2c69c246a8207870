import type { WebSocket } from 'ws';
import { batchToBlock } from '../../core/block/batch';
import type { Answer } from '../../core/viewer-protocol';
import { InputError, messageOf } from '../../protocol/errors';
import { isObject, toJson } from '../../protocol/json';
import type {
  GameMessage,
  Hello,
  HubMessage,
  PoseArgument,
  SkippedMessage,
  StatusMessage,
} from '../../protocol/messages';
import { checkLaterHello, parseMessage, typeNamedIn, unknownTypeText, VersionError } from '../../protocol/parse';
import { BATCH_MARK, REPLAY_MARK } from '../../protocol/records';
import { DEFAULT_SPACE } from '../../protocol/space';
import { CloseCode, PROTOCOL_VERSION } from '../../protocol/versions';
import type { GameLink, GameRun, Question } from './game-run';
import { TOO_LARGE } from './server';
import { type Skip, Skips, skippedBatch, skippedText } from './skips';

/** Long enough for a game that is loading a level, short enough that a person still waits for it. */
const ANSWER_MS = 3000;
/** A game that does not read gets no more orders. */
const MAX_BUFFERED_BYTES = 2 ** 20;
const MAX_REASON_BYTES = 123;

/** Between two lines of a log. No one JSON object has this in it, however it is laid out. */
const BETWEEN_LINES = /(?<=\})\s*\n(?=\{)/;

const NO_HELLO: Hello = { type: 'hello', protocol: PROTOCOL_VERSION, name: 'game', space: DEFAULT_SPACE };

/** Ids rise across connections, so that a run's answers can be told apart after a reconnect. */
let questionCount = 1;

export class HubFullError extends InputError {}

export interface GameHost {
  /** The run that this hello starts or continues. It throws if there is no room. */
  join(hello: Hello, connection: GameLink): GameRun;
  /** `refusal` is why the hub closed the connection, if it did. */
  left(run: GameRun | undefined, refusal: string | undefined): void;
  heard(run: GameRun, message: GameMessage): void;
  /** A message was skipped that came before any run. */
  skipped(text: string): void;
}

/** One game's socket. A bad message costs that message. Only a `hello` that cannot be taken closes the socket. */
export class GameConnection implements GameLink {
  status: StatusMessage | undefined;
  onReplayed: GameLink['onReplayed'];
  private run: GameRun | undefined;
  private readonly questions = new Map<number, (answer: Answer) => void>();
  /** Those that came before there was a run to keep them. */
  private readonly early = { skips: new Skips(), told: [] as Skip[] };
  private ended = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly host: GameHost,
  ) {
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        // Some engines send all that they have as binary, and no JSON starts as a batch does.
        if (isBinary && (data[0] === BATCH_MARK || data[0] === REPLAY_MARK)) this.readBatch(data);
        else for (const text of data.toString().split(BETWEEN_LINES)) this.readText(text);
      } catch (error) {
        this.refuse(codeFor(error), messageOf(error));
      }
    });
    // `ws` has already closed the socket, with a code of its own.
    socket.on('error', (error: NodeJS.ErrnoException) => {
      const tooLarge = error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
      this.end(tooLarge ? TOO_LARGE : error.message);
    });
    socket.on('close', () => this.end(this.run ? undefined : this.early.told[0]?.text));
  }

  send(message: HubMessage | SkippedMessage): void {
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
      this.send({ ...onGameClock(question, this.run?.stretch.offset ?? 0), id });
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
    for (const skip of this.early.told) this.run.addSkip(skip);
    return this.run;
  }

  private readBatch(data: Buffer): void {
    if (this.ended) return;
    const isOfReplay = data[0] === REPLAY_MARK;
    try {
      const block = batchToBlock(data.fill(BATCH_MARK, 0, 1));
      if (isOfReplay) this.onReplayed?.(block);
      else (this.run ?? this.join(NO_HELLO)).addBlock(block);
    } catch (error) {
      if (!costsOneMessage(error)) throw error;
      this.skip(skippedBatch(error.message, isOfReplay), isOfReplay);
    }
  }

  private readText(text: string): void {
    if (this.ended || /^[\s\0]*$/.test(text)) return;
    try {
      const message = parseMessage(text);
      if (message) this.take(message);
      else this.skip({ text: unknownTypeText(text), isLoss: false });
    } catch (error) {
      const type = typeNamedIn(text);
      // Without its hello, all that a game sends would be read in the wrong space.
      if (!costsOneMessage(error) || type === 'hello') throw error;
      this.skip(skippedText(text, error.message), type === 'replayed');
    }
  }

  private skip(skip: Skip, isOfReplay = false): void {
    const { run, early } = this;
    if (isOfReplay) this.onReplayed?.(skip);
    if (!(run ? run.addSkip(skip) : early.skips.add(skip))) return;
    this.send({ type: 'skipped', reason: skip.text });
    if (run) return;
    early.told.push(skip);
    this.host.skipped(skip.text);
  }

  private take(message: GameMessage): void {
    if (message.type === 'hello') {
      if (this.run) checkLaterHello(this.run.hello, message);
      else this.join(message);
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
    else if (message.type === 'replayed') this.onReplayed?.(message.frame);
    else if (run.addNote(message)) {
      if (message.type === 'tuned' && message.id !== undefined) {
        this.questions.get(message.id)?.({ refused: message.refused });
      }
      this.host.heard(run, message);
    }
  }

  private end(refusal?: string): void {
    if (this.ended) return;
    this.ended = true;
    this.host.left(this.run, refusal);
  }
}

function costsOneMessage(error: unknown): error is InputError {
  return error instanceof InputError && !(error instanceof HubFullError);
}

/** Seconds. A time that goes to the game's clock and back is rounded twice, which must not cost a range its ends. */
const ROUNDING = 1e-6;

function onGameClock(question: Question, offset: number): Question {
  if (offset === 0) return question;
  if (question.type === 'replay' && question.range) {
    const { from, to } = question.range;
    return { ...question, range: { ...question.range, from: from - offset - ROUNDING, to: to - offset + ROUNDING } };
  }
  if (question.type !== 'run' || !isObject(question.argument)) return question;
  const pose = question.argument as PoseArgument;
  return { ...question, argument: { ...pose, time: pose.time - offset } };
}

function codeFor(error: unknown): number {
  if (error instanceof VersionError) return CloseCode.wrongVersion;
  return error instanceof HubFullError ? CloseCode.full : CloseCode.badMessage;
}
