import type { ZodType } from 'zod';
import { InputError, messageOf, overLimit } from './errors';
import { readFrame } from './frame-reader';
import { isObject } from './json';
import { LIMITS } from './limits';
import type { GameMessage, Hello, LogMessage } from './messages';
import { GAME_SCHEMAS } from './schemas';
import { quoteNonFinite, withoutNulls } from './spellings';
import { PROTOCOL_VERSION } from './versions';

/** Characters of a type that a notice quotes. */
const LONGEST_TYPE = 60;

/** The other side speaks another version of the protocol, or a file is of a newer one. */
export class VersionError extends InputError {}

/** Parses and checks one message or log line. A `type` that this version does not know gives `undefined`. */
export function parseMessage(text: string): GameMessage | undefined {
  const json = parseAsWritten(text);
  if (!isObject(json) || typeof json.type !== 'string') throw new InputError('expected an object with a "type"');
  const { type } = json;
  if (type === 'frame') return readFrame(json);
  if (type === 'replayed') return { type, frame: readFrame(json) };
  if (!Object.hasOwn(GAME_SCHEMAS, type)) return undefined;
  if (type === 'hello') checkVersion(json.protocol);
  const schema: ZodType<object> = GAME_SCHEMAS[type as keyof typeof GAME_SCHEMAS];
  // In a tunable's value, `null` is the NaN of JSON.stringify. An edit that was refused has no value to give.
  const fields = withoutNulls(json, (field) => field !== 'value' || typeof json.refused === 'string');
  return { type, ...validate(schema, fields, type) } as GameMessage;
}

/** JSON as games write it: perhaps with a byte-order mark, bare NaNs, or the zero that ends a C string. */
export function parseAsWritten(text: string): unknown {
  let end = text.length;
  while (text[end - 1] === '\0') end--;
  const json = text.slice(0, end).trim();
  checkDepth(json);
  try {
    return JSON.parse(json);
  } catch {
    return parseJson(quoteNonFinite(json));
  }
}

/** The `type` of a message, even of one that is broken further on. */
export function typeNamedIn(text: string): string | undefined {
  let type: unknown;
  try {
    type = (parseAsWritten(text) as { type?: unknown }).type;
  } catch {
    type = /"type"\s*:\s*"(\w+)"/.exec(text)?.[1];
  }
  return typeof type === 'string' ? type.slice(0, LONGEST_TYPE) : undefined;
}

/** For a message that `parseMessage` gave nothing for. */
export function unknownTypeText(text: string): string {
  return `skipped messages of the unknown type ${JSON.stringify(typeNamedIn(text))}`;
}

/** A game may greet again, as when a level loads, but what it has sent cannot be put into another space. */
export function checkLaterHello(first: Hello, later: Hello): void {
  const keyOf = ({ space: { up, handedness, forward, cameraUp = up, unitsPerMeter } }: Hello): string =>
    [up, handedness, forward, cameraUp, unitsPerMeter].join();
  if (keyOf(first) === keyOf(later)) return;
  throw new InputError('this hello changes the space of what came before it: a run has one hello, at its start');
}

/** Whether a log keeps this message. The others only steer a live connection. */
export function isLogMessage(message: GameMessage): message is LogMessage {
  return !['status', 'ran', 'sync', 'replayed'].includes(message.type);
}

export function parseJson(text: string): unknown {
  checkDepth(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON (${messageOf(error)})`);
  }
}

export function validate<T>(schema: ZodType<T>, json: unknown, what: string): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${[what, ...path].join('.')}: ${message.replace(/^Invalid input: /, '')}`);
}

function checkVersion(version: unknown): void {
  if (typeof version !== 'number' || version === PROTOCOL_VERSION) return;
  const remedy = version > PROTOCOL_VERSION ? 'upgrade Camscope' : "upgrade the game's agent";
  throw new VersionError(`the game uses protocol ${version} and this Camscope uses ${PROTOCOL_VERSION}: ${remedy}`);
}

const QUOTE = 34;
const BACKSLASH = 92;

/** Runs before parsing, so that deep nesting is refused before anything is built from it. */
function checkDepth(text: string): void {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    // Setting this bit turns square brackets into braces.
    const brace = code | 32;
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) i += code === BACKSLASH ? 1 : 0;
    else if (brace === 125) depth--;
    else if (brace === 123 && ++depth > LIMITS.jsonDepth) throw overLimit('levels of JSON nesting', LIMITS.jsonDepth);
  }
}
