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
  return `${exactJson(Object.assign({ type: message.type }, message))}\n`;
}

/** `stringify` is much the fastest way, for all that holds no NaN, infinity or negative zero. */
function exactJson(value: unknown): string {
  if (isOrdinary(value)) return JSON.stringify(value);
  if (typeof value === 'number') return value === 0 ? '-0' : toJson(value);
  if (Array.isArray(value)) return `[${value.map(exactJson).join(',')}]`;
  const entries = Object.entries(value as object).filter(([, part]) => part !== undefined);
  return `{${entries.map(([name, part]) => `${JSON.stringify(name)}:${exactJson(part)}`).join(',')}}`;
}

function isOrdinary(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object' || value === null) return true;
  return (Array.isArray(value) ? value : Object.values(value)).every(isOrdinary);
}
