import { InputError } from '../../protocol/errors';
import type { GameMessage, Hello, LogMessage } from '../../protocol/messages';
import { checkLaterHello, isLogMessage, parseAsWritten, parseMessage, unknownTypeText } from '../../protocol/parse';
import { RunGuard } from '../model/guard';
import { TimeOrder } from '../model/order';
import { restartText } from '../model/stretches';
import type { InputFile, Source } from '../source';
import { atLine, type Line, readLines } from './lines';
import { logClock } from './log-clock';
import type { ImportOptions } from './options';
import { Reading } from './reading';

/** Reads a camera log: one JSON message a line. */
export function readLog(file: InputFile, options: ImportOptions = {}): Source {
  const reading = new Reading(file, options, 'camera log');
  return { report: reading.report, messages: messagesOf(reading) };
}

async function* messagesOf(reading: Reading): AsyncGenerator<LogMessage[]> {
  const run = new MessageRun(reading);
  const toSeconds = await logClock(reading);
  for await (const lines of readLines(reading.file)) {
    const group: LogMessage[] = [];
    for (const line of lines) {
      // A file that was being written when the power failed ends in zeros.
      if (/^[\s\0]*$/.test(line.text)) continue;
      try {
        run.add(toSeconds(parseMessage(line.text)), line.text, group);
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

function isCutOff(line: Line): boolean {
  if (!line.unfinished || !line.text.trimStart().startsWith('{')) return false;
  try {
    parseAsWritten(line.text);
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
    if (!message) this.reading.warn(unknownTypeText(json));
    if (!message || !isLogMessage(message)) return;
    if (!this.hello) {
      if (message.type === 'hello') this.reading.keepOwnSpace();
      this.hello = message.type === 'hello' ? message : this.reading.hello(this.reading.options.preset ?? 'threejs');
      group.push(this.hello);
    }
    if (message.type !== 'hello') {
      for (const each of this.admit(message)) group.push(each);
    } else checkLaterHello(this.hello, message);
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
