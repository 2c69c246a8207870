import * as z from 'zod';
import { InputError } from '../../protocol/errors';
import { LIMITS } from '../../protocol/limits';
import type { LogMessage, TapeMessage } from '../../protocol/messages';
import { TAPE_VERSION, type TapeHead } from '../../protocol/tape/format';
import { damagedTape, TapeReader } from '../../protocol/tape/reader';

/** The largest window that a replay opens, in pixels a side. */
export const MAX_WINDOW = 16_384;

const side = z.number().min(0).max(MAX_WINDOW);
const headSchema: z.ZodType<TapeHead> = z.object({
  url: z.string(),
  seed: z.int(),
  width: side,
  height: side,
  pixelRatio: z.number().positive().max(16),
  hasTouch: z.boolean(),
  userAgent: z.string(),
  locale: z.string(),
  timeZone: z.string(),
  epochMs: z.int(),
  storage: z.record(z.string(), z.string()),
});

/** A whole tape that has been checked. */
export interface Tape {
  text: string;
  head: TapeHead;
  /** Those besides its own that the page loaded from. */
  origins: string[];
  /** It reached its limit, and the game played on. */
  isFull: boolean;
}

export const NO_TAPE = 'it has no tape. Only a game with the script tag or the Vite plugin records one';

/** Puts a run's tape together from its parts. */
export class TapeParts {
  private text = '';
  private version: number | undefined;
  private isFull = false;
  private failure: InputError | undefined;

  take(message: LogMessage): void {
    if (message.type === 'tape' && !this.failure) this.add(message);
  }

  /** It throws unless all of it can be played. */
  finish(): Tape {
    const { text, version, isFull, failure } = this;
    if (Number(version) > TAPE_VERSION)
      throw new InputError(
        `its tape is of version ${version}, and this Camscope plays version ${TAPE_VERSION}: upgrade Camscope`,
      );
    if (failure) throw failure;
    if (!text) throw new InputError(NO_TAPE);
    const reader = new TapeReader(text);
    const { data: head } = headSchema.safeParse(reader.head);
    if (!head || version !== TAPE_VERSION) throw damagedTape('its start does not describe a page');
    const origins = new Set<string>();
    for (const { states } of reader.turns())
      for (const [name, [value]] of states) if (name === 'origin') origins.add(String(value));
    return { text, head, origins: [...origins], isFull };
  }

  private add({ at, text, version, full = false }: TapeMessage): void {
    const { length } = this.text;
    this.version ??= version;
    this.isFull ||= full;
    if (at > length) this.failure = damagedTape(length > 0 ? 'a part of it is missing' : 'its start is missing');
    else if (at + text.length > LIMITS.tapeLength)
      this.failure = new InputError(`its tape is over the limit of ${LIMITS.tapeLength / 2 ** 20} MiB`);
    else this.text += text.slice(length - at);
  }
}
