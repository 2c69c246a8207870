import { InputError, overLimit } from '../../protocol/errors';
import { unpackFlight } from '../../protocol/flight';
import { LIMITS } from '../../protocol/limits';
import type { LogMessage } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { decodeBatch } from '../block/batch';
import { RunGuard } from '../model/guard';
import type { InputFile, Source } from '../source';
import { MessageRun } from './log';
import type { ImportOptions } from './options';
import { Reading } from './reading';

/** Reads the bytes that a game took from its agent's flight recorder. */
export async function readFlight(file: InputFile, options: ImportOptions = {}): Promise<Source> {
  const reading = new Reading(file, options, 'flight recording');
  const { messages, truncated } = unpackFlight(await file.read(0, file.size));
  if (truncated) reading.cutOff(`in message ${messages.length + 1}`);
  return { report: reading.report, messages: messagesOf(messages, reading) };
}

async function* messagesOf(parts: (string | Uint8Array)[], reading: Reading): AsyncGenerator<LogMessage[]> {
  const run = new MessageRun(reading, new RunGuard(undefined, (text) => reading.warn(text)));
  for (const [index, part] of parts.entries()) {
    const group: LogMessage[] = [];
    try {
      if (part.length > LIMITS.messageBytes) throw overLimit('bytes in a message', LIMITS.messageBytes);
      if (typeof part === 'string') run.add(parseMessage(part), part, group);
      else for (const frame of decodeBatch(part)) run.add(frame, '', group);
    } catch (error) {
      throw error instanceof InputError ? error.at(`message ${index + 1}`) : error;
    }
    if (group.length > 0) yield group;
  }
  if (!run.started) throw new InputError('the flight recording ends before its first message');
  yield run.rest();
}
