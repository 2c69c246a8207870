import { toJson } from '../../protocol/json';
import type { LogMessage } from '../../protocol/messages';
import type { Source } from '../source';

/** Writes a camera log, which holds everything that a source does. */
export async function* writeLog(source: Source): AsyncGenerator<string> {
  for await (const group of source.messages) {
    // A whole level in one string could pass the longest that the engine allows.
    if (group.some(({ type }) => type === 'mesh')) for (const message of group) yield lineOf(message);
    else yield group.map(lineOf).join('');
  }
}

function lineOf(message: LogMessage): string {
  // Plain `stringify` is much faster, and writes `null` wherever it met a number that needs the slower way.
  const typeFirst = Object.assign({ type: message.type }, message);
  const plain = JSON.stringify(typeFirst);
  return `${plain.includes('null') ? toJson(typeFirst) : plain}\n`;
}
