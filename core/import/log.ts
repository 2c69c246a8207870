import { InputError } from '../../protocol/errors';
import type { GameMessage, Hello, LogMessage } from '../../protocol/messages';
import { isLogMessage, parseMessage } from '../../protocol/parse';
import { RunGuard } from '../model/guard';
import { TimeOrder } from '../model/order';
import { restartText } from '../model/stretches';
import type { InputFile, Source } from '../source';
import { atLine, type Line, quoted, readLines } from './lines';
import type { ImportOptions } from './options';
import { describeSpace } from './presets';
import { Reading } from './reading';

/** Reads a camera log: one JSON message a line. */
export function readLog(file: InputFile, options: ImportOptions = {}): Source {
  const reading = new Reading(file, options, 'camera log');
  return { report: reading.report, messages: messagesOf(reading) };
}

async function* messagesOf(reading: Reading): AsyncGenerator<LogMessage[]> {
  const run = new MessageRun(reading);
  for await (const lines of readLines(reading.file)) {
    const group: LogMessage[] = [];
    for (const line of lines) {
      // A file that was being written when the power failed ends in zeros.
      if (/^[\s\0]*$/.test(line.text)) continue;
      try {
        const json = quoteNonFinite(line.text);
        run.add(parseMessage(json), json, group);
      } catch (error) {
        if (run.started && isCutOff(line)) reading.cutOff(`in line ${line.number}`);
        else throw atLine(line.number, error);
      }
    }
    if (group.length > 0) yield group;
  }
  if (!run.started) throw new InputError('not a camera log: no line is a hello, a frame or any other known message');
  yield run.rest();
}

const BARE_NON_FINITE = /[:,[]\s*-?(nan|inf|infinity)\s*[,\]}]/i;

/** Python's `json` and C's `printf` write these bare, which is not JSON, and on the very line that shows the bug. */
function quoteNonFinite(text: string): string {
  if (!BARE_NON_FINITE.test(text)) return text;
  let inString = false;
  return text.replace(/\\.|"|-?\b(?:nan|infinity|inf)\b/gi, (token) => {
    if (token === '"') inString = !inString;
    if (inString || /^["\\]/.test(token)) return token;
    return /nan/i.test(token) ? '"NaN"' : token.startsWith('-') ? '"-Infinity"' : '"Infinity"';
  });
}

function isCutOff(line: Line): boolean {
  if (!line.unfinished || !line.text.trimStart().startsWith('{')) return false;
  try {
    JSON.parse(quoteNonFinite(line.text));
    return false;
  } catch {
    return true;
  }
}

/** Makes one run of what a game sent: exactly one hello, first, and nothing that only steers a connection. */
export class MessageRun {
  private hello?: Hello;
  private readonly order = new TimeOrder();

  constructor(
    private readonly reading: Reading,
    private readonly guard = new RunGuard(),
  ) {}

  get started(): boolean {
    return this.hello !== undefined;
  }

  /** `message` is undefined when `json` has a type that this version does not know. */
  add(message: GameMessage | undefined, json: string, group: LogMessage[]): void {
    if (!message) this.reading.warn(`skipped messages of the unknown type ${quoted(JSON.parse(json).type)}`);
    if (!message || !isLogMessage(message)) return;
    if (!this.hello) {
      if (message.type === 'hello') this.reading.keepOwnSpace();
      this.hello = message.type === 'hello' ? message : this.reading.hello(this.reading.options.preset ?? 'threejs');
      group.push(this.hello);
    }
    if (message.type !== 'hello') {
      for (const each of this.admit(message)) group.push(each);
    } else if (spaceKey(message) !== spaceKey(this.hello)) {
      throw new InputError('this hello changes the space of the lines before it: a log has one hello, at its start');
    }
  }

  rest(): LogMessage[] {
    const { guard, order } = this;
    return [...order.merge(guard.stretches.takeHeld(), []), ...order.rest()];
  }

  private admit(message: LogMessage): LogMessage[] {
    const { guard, order } = this;
    if (message.type !== 'frame') {
      const note = guard.admitNote(message);
      return note ? order.merge([note], []) : [];
    }
    const frame = guard.admitFrame(message);
    if (frame.clockRestart !== undefined) this.reading.warn(restartText(frame));
    return order.merge(guard.stretches.takeHeld(), [frame]);
  }
}

function spaceKey({ space }: Hello): string {
  return `${describeSpace(space)} ${space.cameraUp ?? space.up}`;
}
